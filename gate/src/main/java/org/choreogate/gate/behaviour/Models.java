package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Spelling;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.choreogate.gate.Gate;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Remark;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.Translator;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.ModelTooLarge;

/**
 * The model of a deployment as it runs: its adaptations are woven in, and parties that have only charts follow those.
 * Whatever checks, simulates, queries or exports a deployment starts here.
 */
public final class Models {
    private static final long STATES_FOR_MORE_ORDERS = 20_000;

    private final Optional<Weaving> weaving;
    private final Deployment woven;
    private final UserRules rules;
    private final boolean failures;
    private final Limits limits;
    private final Set<String> observed;
    private final Predicate<Activity> marked;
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

        /** As in "more than 4 messages item can wait for depot". */
        public String bound(Resource resource) {
            return Alerts.excess(resource, bounds.of(resource));
        }

        /** The network in which no step with such a meaning can happen. */
        public Network without(Predicate<Meaning> kind) {
            return new Network(
                    Stream.concat(network.components().stream(), Stream.of(Lts.blocking(conversation.labels(kind))))
                            .toList());
        }

        /** The finding with the messages and decisions of these steps, at the place of the last. */
        public Finding tell(List<String> labels, Finding bare) {
            Story story = new Story(new Composed(conversation, network).meanings(labels, Meaning.class));
            List<Remark> course = story.finding(bare.rule(), "", bare.position(), "", List.of())
                    .course();
            Position last = course.isEmpty()
                    ? bare.position()
                    : course.get(course.size() - 1).position();
            return story.finding(bare.rule(), bare.message(), last, bare.subject(), bare.parties());
        }
    }

    /** @param unfinished why a model is missing or may be too small, one sentence for each reason */
    public record Sized(List<Model> models, List<String> unfinished) {
        /** With the parts of the deployment that could not be read as the first reasons. */
        public Sized of(Deployment deployment) {
            return new Sized(
                    models,
                    Stream.concat(Gate.unchecked(deployment).stream(), unfinished.stream())
                            .toList());
        }
    }

    private Models(
            Optional<Weaving> weaving,
            Deployment woven,
            UserRules rules,
            Set<String> observed,
            Predicate<Activity> marked,
            boolean failures,
            Limits limits) {
        this.weaving = weaving;
        this.woven = woven;
        this.rules = rules;
        this.failures = failures;
        this.limits = limits;
        this.observed = observed;
        this.marked = marked;
        Translator plain = new Translator(woven, failures, observed).marking(marked);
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
        return new Models(weaving, woven, rules, rules.labels(), activity -> false, failures, limits);
    }

    /** The translation drops orders of messages that nothing can tell apart. This one keeps those of these actions. */
    public Models observing(Set<String> actions) {
        Set<String> all = new HashSet<>(observed);
        all.addAll(actions);
        return new Models(weaving, woven, rules, all, marked, failures, limits);
    }

    /** Its maps also tell at which labels these activities of the woven processes run. */
    public Models marking(Predicate<Activity> activities) {
        return new Models(weaving, woven, rules, observed, activities, failures, limits);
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

    /**
     * The one of those that starts at a process, or all if none is named.
     *
     * @throws UnusableInputException if none starts there
     */
    public Sized startingAt(Optional<String> process) throws UnusableInputException {
        Sized sized = sized(entries -> process.isEmpty()
                || entries.outlines().stream()
                        .anyMatch(entry -> entry.process().toString().equals(process.get())));
        if (process.isPresent()
                && sized.models().isEmpty()
                && sized.unfinished().isEmpty()) {
            List<String> known = translator.conversations().stream()
                    .flatMap(entries -> entries.outlines().stream())
                    .map(entry -> entry.process().toString())
                    .toList();
            throw new UnusableInputException("no conversation starts at " + process.get()
                    + Spelling.nearest(process.get(), known)
                            .map("; the nearest is "::concat)
                            .orElse(""));
        }
        return sized;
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
        translator.alone(started).stream().filter(wanted).forEach(entries -> size(entries, models, unfinished));
        return new Sized(List.copyOf(models), List.copyOf(unfinished));
    }

    /**
     * Returns the processes that the conversation may start. More orders can make the search far longer than a check's,
     * and the model then takes the check's sizes. Wherever those are too small, it still has a step that says so.
     */
    private Set<BpelProcess> size(Entries entries, List<Model> models, Set<String> unfinished) {
        boolean isAsChecked = observed.equals(rules.labels());
        Effort effort = new Effort(entries, isAsChecked ? limits : limits.withStates(STATES_FOR_MORE_ORDERS));
        Optional<Growth.Round> last = Growth.ofSizes(translator, effort).largest();
        if (isAsChecked || last.isEmpty() || effort.isWhole()) {
            last.ifPresent(round -> models.add(new Model(
                    round.model().conversation(),
                    round.model().network(),
                    round.bounds(),
                    List.copyOf(round.overflows().keySet()))));
            unfinished.addAll(effort.unfinished());
            return last.map(Growth.Round::started).orElseGet(entries::processes);
        }
        List<Model> checked = new ArrayList<>();
        Models asChecked = new Models(weaving, woven, rules, rules.labels(), activity -> false, failures, limits);
        Set<BpelProcess> started = asChecked.size(entries, checked, unfinished);
        try {
            for (Model model : checked) {
                Conversation conversation = translator.translate(entries, model.bounds());
                models.add(new Model(conversation, conversation.network(), model.bounds(), model.overflowing()));
            }
        } catch (ModelTooLarge e) {
            unfinished.add("the conversation of " + entries.name() + " is too large to model: " + e.getMessage());
        }
        return started;
    }
}
