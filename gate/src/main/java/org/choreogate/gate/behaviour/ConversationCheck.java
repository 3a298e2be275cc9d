package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.model.Host;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.analysis.Question;
import org.choreogate.checker.analysis.Search;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.rules.Severity;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.Translator;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.ModelTooLarge;
import org.choreogate.translator.plan.Outline;

/** Checks one conversation, in ever larger models until none of its queues and pools overflows. */
final class ConversationCheck {
    /** The states that a model may take which is larger only in what can grow without end anyway. */
    private static final long SPECULATIVE_STATES = 300_000;

    private final Translator translator;
    private final Entries entries;
    private final UserRules rules;
    private final List<Diagnostic> diagnostics;
    private final Map<String, Host> placement;
    private final Limits limits;
    private final List<ThreadHolds.Hold> holds = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Set<String> unfinished = new LinkedHashSet<>();
    private long states;
    private long transitions;
    private boolean ranOutOfTime;
    private boolean isSizing;

    /**
     * @param bounds the sizes of the model that the verdict is about, if one could be built
     * @param started the processes of which an instance may start
     * @param reached the activities that may run
     * @param isExhaustive whether nothing but their conditions keeps the other activities from running
     */
    record Summary(
            Entries entries,
            Optional<Bounds> bounds,
            List<Finding> findings,
            List<String> unfinished,
            long states,
            long transitions,
            Set<BpelProcess> started,
            Set<Activity> reached,
            boolean isExhaustive,
            List<ThreadHolds.Hold> holds) {}

    private record Round(Bounds bounds, Composed model, Outcome outcome, Map<Resource, Witness> overflows) {}

    ConversationCheck(
            Translator translator,
            Entries entries,
            UserRules rules,
            List<Diagnostic> diagnostics,
            Map<String, Host> placement,
            Limits limits) {
        this.placement = placement;
        this.translator = translator;
        this.entries = entries;
        this.rules = rules;
        this.diagnostics = diagnostics;
        this.limits = limits;
    }

    boolean ranOutOfTime() {
        return ranOutOfTime;
    }

    Summary skip() {
        stop(Limit.TIME);
        return unbuilt();
    }

    /** Looks for nothing but the sizes that the model needs, and hands that over if it can be built. */
    Summary size(Consumer<Models.Model> result) {
        isSizing = true;
        Optional<Round> largest = largest();
        largest.ifPresent(round -> result.accept(new Models.Model(
                round.model().conversation(),
                round.model().network(),
                round.bounds(),
                List.copyOf(round.overflows().keySet()))));
        return largest.map(this::summarise).orElseGet(this::unbuilt);
    }

    Summary run() {
        return largest().map(this::check).orElseGet(this::unbuilt);
    }

    private Optional<Round> largest() {
        Round round;
        try {
            round = explore(Bounds.SMALLEST, limits);
        } catch (ModelTooLarge e) {
            tooLarge(e);
            return Optional.empty();
        }
        round.outcome().stoppedBy().ifPresent(this::stop);
        for (Optional<Round> larger = enlarge(round); larger.isPresent(); larger = enlarge(round)) {
            round = larger.get();
        }
        return Optional.of(round);
    }

    private Summary check(Round last) {
        List<UserRules.Rule> applicable = rules.about(last.model().conversation(), translator);
        Optional<RecursionCheck> recursion = recursion(last);
        boolean holdsAtAnyDepth = recursion.isPresent()
                && placement.isEmpty()
                && applicable.stream().allMatch(SafetyRule.class::isInstance);
        last.overflows().forEach((resource, witness) -> {
            if (!holdsAtAnyDepth || resource.kind() != Resource.Kind.NESTED_INSTANCES) {
                findings.add(Alerts.bounded(
                        resource,
                        last.bounds().of(resource),
                        last.model().story(witness.run()).ofLastStep()));
            }
        });
        for (UserRules.Rule rule : applicable) {
            if (recursion.isPresent() && rule instanceof SafetyRule safety) {
                recursion.get().check(safety).ifPresent(findings::add);
            } else {
                findings.addAll(rule.check(last.model(), this::search));
            }
        }
        try {
            if (!placement.isEmpty() && !isBlocked()) {
                holds.addAll(new ThreadHolds(last.model(), placement).search(this::search));
            }
        } catch (ModelTooLarge e) {
            tooLarge(e);
        }
        findings.addAll(ServiceOrder.search(last.model()));
        return summarise(last);
    }

    /**
     * The check at any depth, if the calls nest. It tells which faults there are, and a model that is just deep enough
     * explains those that the round has not shown.
     */
    private Optional<RecursionCheck> recursion(Round round) {
        List<Resource> depths = round.overflows().keySet().stream()
                .filter(resource -> resource.kind() == Resource.Kind.NESTED_INSTANCES)
                .toList();
        Optional<Set<Outline>> recursive =
                depths.isEmpty() || !unfinished.isEmpty() ? Optional.empty() : translator.recursion(entries);
        Optional<Schemes> schemes = recursive.flatMap(
                outlines -> Schemes.of(translator, entries, outlines, round.bounds(), rules.labels(), limits));
        if (schemes.isEmpty()) {
            return Optional.empty();
        }
        states += schemes.get().states();
        RecursionCheck check = new RecursionCheck(schemes.get(), recursive.orElseThrow());
        Optional<Integer> depth =
                check.depthOfUnseenProblem(round.model(), round.outcome().witnesses());
        if (depth.isPresent()) {
            try {
                Round deep =
                        explore(round.bounds().with(depths, depth.get() + 1), limits.withStates(SPECULATIVE_STATES));
                depth = check.depthOfUnseenProblem(deep.model(), deep.outcome().witnesses());
            } catch (ModelTooLarge e) {
                tooLarge(e);
            }
        }
        if (depth.isPresent()) {
            unfinished.add("the conversation of " + entries.name() + " has a fault " + depth.get()
                    + " recursive calls deep that is too large to explain");
        } else if (!isBlocked()) {
            check.endless().ifPresent(findings::add);
        }
        return Optional.of(check);
    }

    /** The round with more of what has overflowed, unless that is pointless or does not fit the limits. */
    private Optional<Round> enlarge(Round round) {
        Bounds bounds = round.bounds().grow(round.overflows().keySet());
        if (!unfinished.isEmpty() || bounds.equals(round.bounds())) {
            return Optional.empty();
        }
        boolean isNeeded = round.overflows().keySet().stream()
                .anyMatch(resource -> resource.isFinite()
                        && bounds.of(resource) > round.bounds().of(resource));
        try {
            Round larger = explore(bounds, isNeeded ? limits : limits.withStates(SPECULATIVE_STATES));
            larger.outcome()
                    .stoppedBy()
                    .filter(limit -> isNeeded || limit == Limit.TIME)
                    .ifPresent(this::stop);
            return Optional.of(larger).filter(found -> found.outcome().isComplete());
        } catch (ModelTooLarge e) {
            if (isNeeded) {
                tooLarge(e);
            }
            return Optional.empty();
        }
    }

    /** Whatever a model shows is real, however small it is, so the findings of every round count. */
    private Round explore(Bounds bounds, Limits budget) {
        Composed model = new Composed(translator.translate(entries, bounds));
        Outcome outcome = isSizing ? searchOverflows(model, budget) : searchFaults(model, budget);
        Map<Resource, Witness> overflows = new LinkedHashMap<>();
        for (Witness witness : outcome.witnesses()) {
            if (witness instanceof Witness.Occurrence) {
                model.lastMeanings(witness.run(), Meaning.Overflow.class)
                        .forEach(overflow -> overflows.putIfAbsent(overflow.resource(), witness));
            }
        }
        return new Round(bounds, model, outcome, overflows);
    }

    private Outcome searchFaults(Composed model, Limits budget) {
        Question question = new Question(
                model.conversation().labels(Alerts::isWatched),
                Map.of("completion", model.conversation().settling()));
        Outcome outcome = count(Search.reduced(model.network(), question, budget));
        findings.addAll(new Explanation(model, diagnostics).of(outcome.witnesses()));
        return outcome;
    }

    private static Outcome searchOverflows(Composed model, Limits budget) {
        Set<String> overflows = model.conversation().labels(Meaning.Overflow.class::isInstance);
        return overflows.isEmpty()
                ? new Outcome(List.of(), Optional.empty(), 0, 0, Optional.empty())
                : Search.reduced(model.network(), new Question(overflows, Map.of(), false), budget);
    }

    private Outcome search(Function<Limits, Outcome> search) {
        Outcome outcome = count(search.apply(limits));
        outcome.stoppedBy().ifPresent(this::stop);
        return outcome;
    }

    private boolean isBlocked() {
        return findings.stream().anyMatch(finding -> finding.severity() == Severity.ERROR);
    }

    private Outcome count(Outcome outcome) {
        states += outcome.states();
        transitions += outcome.transitions();
        return outcome;
    }

    private void stop(Limit limit) {
        ranOutOfTime |= limit == Limit.TIME;
        unfinished.add(
                switch (limit) {
                    case TIME -> "the time limit was reached; --time-limit raises it";
                    case STATES ->
                        "the conversation of " + entries.name()
                                + " has more states than allowed; --max-states raises the limit";
                    case FINDINGS ->
                        "the search of the conversation of " + entries.name()
                                + " stopped after its first errors; mend them and check again";
                    case MEMORY ->
                        "the memory ran out in the conversation of " + entries.name()
                                + "; CHOREOGATE_OPTS=-Xmx8g, for example, allows more";
                });
    }

    private void tooLarge(ModelTooLarge e) {
        unfinished.add("the conversation of " + entries.name() + " is too large to model: " + e.getMessage());
    }

    private Summary unbuilt() {
        Set<BpelProcess> started =
                entries.outlines().stream().map(Outline::process).collect(Collectors.toSet());
        return new Summary(
                entries,
                Optional.empty(),
                findings,
                List.copyOf(unfinished),
                states,
                transitions,
                started,
                Set.of(),
                false,
                holds);
    }

    private Summary summarise(Round round) {
        Conversation conversation = round.model().conversation();
        Predicate<String> mayHappen = round.outcome()
                .possible()
                .<Predicate<String>>map(labels -> labels::contains)
                .orElse(conversation.mayHappen());
        Set<BpelProcess> started = new HashSet<>();
        conversation.map().starts().forEach((process, labels) -> {
            if (labels.stream().anyMatch(mayHappen)) {
                started.add(process);
            }
        });
        Set<Activity> reached = Collections.newSetFromMap(new IdentityHashMap<>());
        conversation.map().forEachArrival((activity, labels) -> {
            if (labels.stream().anyMatch(mayHappen)) {
                reached.add(activity);
            }
        });
        boolean isExhaustive = unfinished.isEmpty()
                && round.overflows().isEmpty()
                && round.outcome().witnesses().stream().noneMatch(witness -> witness instanceof Witness.Failure)
                && !isBlocked();
        return new Summary(
                entries,
                Optional.of(round.bounds()),
                findings,
                List.copyOf(unfinished),
                states,
                transitions,
                started,
                reached,
                isExhaustive,
                holds);
    }
}
