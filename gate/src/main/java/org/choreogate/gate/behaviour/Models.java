package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Network;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.Translator;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.Entries;

/**
 * The model of a deployment as it runs: its adaptations are woven in, and parties that have only charts follow those.
 * Whatever checks, simulates, queries or exports a deployment starts here.
 */
public final class Models {
    private final Optional<Weaving> weaving;
    private final Deployment woven;
    private final UserRules rules;
    private final boolean failures;
    private final Limits limits;
    private final Translator translator;

    /**
     * One conversation, with queues and pools as large as a check makes them.
     *
     * @param network the conversation's processes, compiled, in their order
     * @param overflowing what is still too small, because it can grow without end; if nothing is, the model is exact
     */
    public record Model(Conversation conversation, Network network, Bounds bounds, List<Resource> overflowing) {
        public String name() {
            return conversation.entries().name();
        }
    }

    /** @param unfinished why a model is missing or may be too small, one sentence for each reason */
    public record Sized(List<Model> models, List<String> unfinished) {}

    private Models(
            Optional<Weaving> weaving,
            Deployment woven,
            UserRules rules,
            Set<String> observed,
            boolean failures,
            Limits limits) {
        this.weaving = weaving;
        this.woven = woven;
        this.rules = rules;
        this.failures = failures;
        this.limits = limits;
        Translator plain = new Translator(woven, failures, observed);
        translator = rules.charts().isPresent() ? rules.charts().get().withPlayers(plain) : plain;
    }

    /**
     * Translates nothing yet.
     *
     * @param failures whether one invoke or assign of a run may fail
     * @throws UnusableInputException if a property file, a chart or an adaptation has a mistake
     */
    public static Models of(Deployment deployment, boolean failures, Limits limits) throws UnusableInputException {
        Optional<Weaving> weaving = Weaving.of(deployment);
        Deployment woven = weaving.isPresent() ? weaving.get().woven() : deployment;
        UserRules rules = UserRules.read(woven, limits);
        return new Models(weaving, woven, rules, rules.labels(), failures, limits);
    }

    /** The translation drops orders of messages that nothing can tell apart. This one keeps those of these actions. */
    public Models observing(Set<String> actions) {
        Set<String> observed = new HashSet<>(rules.labels());
        observed.addAll(actions);
        return new Models(weaving, woven, rules, observed, failures, limits);
    }

    /** Keeps every order of all messages. */
    public Models observingAll() {
        return observing(translator.actions().keySet());
    }

    public Optional<Weaving> weaving() {
        return weaving;
    }

    public Deployment woven() {
        return woven;
    }

    public Translator translator() {
        return translator;
    }

    UserRules rules() {
        return rules;
    }

    /** Each conversation, and then each process that none of them can start, alone. */
    public Sized sized() {
        return sized(entries -> true);
    }

    /** The wanted ones of those. A model is searched only if one of its queues or pools might overflow. */
    public Sized sized(Predicate<Entries> wanted) {
        List<Model> models = new ArrayList<>();
        Set<String> unfinished = new LinkedHashSet<>();
        Set<BpelProcess> started = new HashSet<>();
        for (Entries entries : translator.conversations()) {
            if (wanted.test(entries)) {
                started.addAll(size(entries, models, unfinished));
            } else {
                entries.outlines().stream()
                        .flatMap(entry -> translator.wiring().startedBy(entry).stream())
                        .forEach(outline -> started.add(outline.process()));
            }
        }
        translator.outlines().stream()
                .filter(outline -> !started.contains(outline.process()))
                .map(outline -> new Entries(List.of(outline), true))
                .filter(wanted)
                .forEach(entries -> size(entries, models, unfinished));
        return new Sized(List.copyOf(models), List.copyOf(unfinished));
    }

    /** Returns the processes that the conversation may start. */
    private Set<BpelProcess> size(Entries entries, List<Model> models, Set<String> unfinished) {
        ConversationCheck.Summary summary =
                new ConversationCheck(translator, entries, rules, List.of(), Map.of(), limits).size(models::add);
        unfinished.addAll(summary.unfinished());
        return summary.started();
    }
}
