package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Specification;
import org.choreogate.checker.fsp.text.FspPrinter;
import org.choreogate.connector.Assembly;
import org.choreogate.connector.Identifiers;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.Translator;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.Entries;

/** The FSP of all conversations as one file: a composite for each, and one more for each of its users' rules. */
final class FspExport {
    private FspExport() {}

    static Specification of(List<ConversationCheck.Summary> summaries, Translator translator, UserRules rules) {
        return of(summaries, translator, rules, Optional.empty());
    }

    static Specification of(
            List<ConversationCheck.Summary> summaries, Translator translator, UserRules rules, Optional<Focus> focus) {
        List<Definition> definitions = new ArrayList<>();
        Set<String> settling = new LinkedHashSet<>();
        for (int i = 0; i < summaries.size(); i++) {
            ConversationCheck.Summary summary = summaries.get(i);
            Entries entries = summary.entries();
            String suffix = summaries.size() == 1 ? "" : "_C" + (i + 1);
            Conversation conversation =
                    translator.translate(entries, summary.bounds().orElse(Bounds.SMALLEST), suffix);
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
        return new Specification(definitions);
    }

    static String print(List<ConversationCheck.Summary> summaries, Translator translator, UserRules rules) {
        return FspPrinter.print(of(summaries, translator, rules));
    }
}
