package org.choreogate.gate.behaviour;

import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.analysis.Question;
import org.choreogate.checker.analysis.Search;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.translator.Translator;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.ModelTooLarge;

/** Searches one conversation in ever larger models, until none of its queues and pools overflows. */
final class Growth {
    /** The states that a model may take which is larger only in what can grow without end anyway. */
    private static final long SPECULATIVE_STATES = 300_000;

    private final Translator translator;
    private final Effort effort;
    private final BiFunction<Composed, Limits, Outcome> search;

    /** One model, and what its search has shown. */
    record Round(Bounds bounds, Composed model, Outcome outcome, Map<Resource, Witness> overflows) {
        /** The processes of which an instance may start. */
        Set<BpelProcess> started() {
            Set<BpelProcess> started = new HashSet<>();
            model.map().starts().forEach((process, labels) -> {
                if (mayHappen(labels)) {
                    started.add(process);
                }
            });
            return started;
        }

        /** The activities that may run. */
        Set<Activity> reached() {
            Set<Activity> reached = Collections.newSetFromMap(new IdentityHashMap<>());
            model.map().forEachArrival((activity, labels) -> {
                if (mayHappen(labels)) {
                    reached.add(activity);
                }
            });
            return reached;
        }

        private boolean mayHappen(List<String> labels) {
            return outcome.possible().isPresent()
                    ? !Collections.disjoint(outcome.possible().get(), labels)
                    : labels.stream().anyMatch(model.conversation().mayHappen());
        }
    }

    /** @param search must show each overflow that can happen */
    Growth(Translator translator, Effort effort, BiFunction<Composed, Limits, Outcome> search) {
        this.translator = translator;
        this.effort = effort;
        this.search = search;
    }

    /** Looks for nothing but the sizes that the model needs. */
    static Growth ofSizes(Translator translator, Effort effort) {
        return new Growth(translator, effort, Growth::searchOverflows);
    }

    /** Empty if not even the smallest model can be built. */
    Optional<Round> largest() {
        Round round;
        try {
            round = explore(Bounds.SMALLEST, effort.limits());
        } catch (ModelTooLarge e) {
            effort.tooLarge(e);
            return Optional.empty();
        }
        round.outcome().stoppedBy().ifPresent(effort::stop);
        for (Optional<Round> larger = enlarge(round); larger.isPresent(); larger = enlarge(round)) {
            round = larger.get();
        }
        return Optional.of(round);
    }

    /** The round with more of what has overflowed, unless that is pointless or does not fit the limits. */
    private Optional<Round> enlarge(Round round) {
        Bounds bounds = round.bounds().grow(round.overflows().keySet());
        if (!effort.isWhole() || bounds.equals(round.bounds())) {
            return Optional.empty();
        }
        boolean isNeeded = round.overflows().keySet().stream()
                .anyMatch(resource -> resource.isFinite()
                        && bounds.of(resource) > round.bounds().of(resource));
        try {
            Round larger = isNeeded ? explore(bounds, effort.limits()) : speculate(bounds);
            larger.outcome()
                    .stoppedBy()
                    .filter(limit -> isNeeded || limit == Limit.TIME)
                    .ifPresent(effort::stop);
            return Optional.of(larger).filter(found -> found.outcome().isComplete());
        } catch (ModelTooLarge e) {
            if (isNeeded) {
                effort.tooLarge(e);
            }
            return Optional.empty();
        }
    }

    /** A round that the verdict can do without, and that gets only so many states. */
    Round speculate(Bounds bounds) {
        return explore(bounds, effort.limits().withStates(SPECULATIVE_STATES));
    }

    private Round explore(Bounds bounds, Limits budget) {
        Composed model = new Composed(translator.translate(effort.entries(), bounds));
        Outcome outcome = search.apply(model, budget);
        effort.count(outcome.states(), outcome.transitions());
        Map<Resource, Witness> overflows = new LinkedHashMap<>();
        for (Witness witness : outcome.witnesses()) {
            if (witness instanceof Witness.Occurrence) {
                model.lastMeanings(witness.run(), Meaning.Overflow.class)
                        .forEach(overflow -> overflows.putIfAbsent(overflow.resource(), witness));
            }
        }
        return new Round(bounds, model, outcome, overflows);
    }

    private static Outcome searchOverflows(Composed model, Limits budget) {
        Set<String> overflows = model.conversation().overflows();
        return overflows.isEmpty()
                ? new Outcome(List.of(), Optional.empty(), 0, 0, Optional.empty())
                : Search.reduced(model.network(), new Question(overflows, Map.of(), false), budget);
    }
}
