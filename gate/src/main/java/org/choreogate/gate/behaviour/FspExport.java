package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Spelling;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Specification;
import org.choreogate.checker.fsp.text.FspPrinter;
import org.choreogate.connector.Assembly;
import org.choreogate.connector.Identifiers;
import org.choreogate.gate.adaptation.Aspect;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.Translator;
import org.choreogate.translator.plan.Entries;

/**
 * The FSP of all conversations as one file: a composite for each, and one more for each of its users' rules.
 *
 * @param unfinished why it is not complete, one sentence for each reason
 */
public record FspExport(String text, List<String> unfinished) {
    public static FspExport of(Deployment deployment, boolean failures, Limits limits) throws UnusableInputException {
        return of(Models.of(deployment, failures, limits), Optional.empty());
    }

    /** The same FSP, with the parties that an adaptation does not touch as one minimised machine. */
    public static FspExport around(String adaptation, Deployment deployment, boolean failures, Limits limits)
            throws UnusableInputException {
        Models models = Models.of(deployment, failures, limits);
        Set<String> touched =
                models.weaving().map(found -> found.touchedBy(adaptation)).orElse(Set.of());
        if (touched.isEmpty()) {
            List<String> others = models.weaving().stream()
                    .flatMap(found -> found.aspects().stream())
                    .map(Aspect::name)
                    .filter(name -> !name.equals(adaptation))
                    .toList();
            throw new UnusableInputException("no adaptation named " + adaptation + " applies in this deployment"
                    + Spelling.nearest(adaptation, others)
                            .map("; the nearest is "::concat)
                            .orElse(""));
        }
        return of(models, Optional.of(new Focus(touched)));
    }

    private static FspExport of(Models models, Optional<Focus> focus) {
        Models.Sized sized = models.sized();
        Translator translator = models.translator();
        UserRules rules = models.rules();
        List<Definition> definitions = new ArrayList<>();
        Set<String> settling = new LinkedHashSet<>();
        for (int i = 0; i < sized.models().size(); i++) {
            Models.Model model = sized.models().get(i);
            Entries entries = model.conversation().entries();
            String suffix = sized.models().size() == 1 ? "" : "_C" + (i + 1);
            Conversation conversation =
                    suffix.isEmpty() ? model.conversation() : translator.translate(entries, model.bounds(), suffix);
            String name = Identifiers.upper(entries.outlines().get(0).process() + "_CONVERSATION") + suffix;
            definitions.addAll(conversation.processes());
            String comment = entries.alone()
                    ? entries.name() + " alone, since no conversation starts it."
                    : "The conversation of " + entries.name() + ".";
            List<String> members = focus.isEmpty()
                    ? conversation.processes().stream().map(Definition::name).toList()
                    : focus.get()
                            .group(
                                    conversation,
                                    conversation.labelsFor(rules.labels()).keySet(),
                                    "OTHERS" + suffix,
                                    definitions);
            definitions.add(Definition.Composite.of(name, comment, members));
            settling.addAll(conversation.settling());
            int number = 0;
            for (UserRules.Rule rule : rules.about(conversation, translator)) {
                String ruleSuffix = suffix + "_R" + ++number;
                List<Definition.Primitive> observers = rule.observers(conversation, new Assembly(ruleSuffix));
                definitions.addAll(observers);
                List<String> parts = Stream.concat(
                                Stream.of(name), observers.stream().map(Definition::name))
                        .toList();
                definitions.add(Definition.Composite.of(
                        Identifiers.upper("CHECK_" + rule.name()) + ruleSuffix,
                        "That conversation, held to " + rule.name() + ".",
                        parts));
            }
        }
        definitions.add(Definition.Progress.of("COMPLETION", settling));
        return new FspExport(FspPrinter.print(new Specification(definitions)), sized.unfinished());
    }
}
