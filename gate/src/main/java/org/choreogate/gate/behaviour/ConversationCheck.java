package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
import org.choreogate.gate.behaviour.Growth.Round;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.rules.Severity;
import org.choreogate.translator.Translator;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.ModelTooLarge;
import org.choreogate.translator.plan.Outline;

/** Checks one conversation: for faults, against its users' rules, and at any depth where its calls nest. */
final class ConversationCheck {
    private final Translator translator;
    private final Entries entries;
    private final UserRules rules;
    private final List<Diagnostic> diagnostics;
    private final Map<String, Host> placement;

    private final List<ThreadHolds.Hold> holds = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Effort effort;
    private final Growth growth;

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
        effort = new Effort(entries, limits);
        growth = new Growth(translator, effort, this::searchFaults);
    }

    boolean ranOutOfTime() {
        return effort.ranOutOfTime();
    }

    Summary skip() {
        effort.stop(Limit.TIME);
        return summarise(Optional.empty());
    }

    Summary run() {
        Optional<Round> last = growth.largest();
        last.ifPresent(this::check);
        return summarise(last);
    }

    private void check(Round last) {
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
                findings.addAll(rule.check(last.model(), effort));
            }
        }
        try {
            if (!placement.isEmpty() && !isBlocked()) {
                holds.addAll(new ThreadHolds(last.model(), placement).search(effort));
            }
        } catch (ModelTooLarge e) {
            effort.tooLarge(e);
        }
        findings.addAll(ServiceOrder.search(last.model()));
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
                depths.isEmpty() || !effort.isWhole() ? Optional.empty() : translator.recursion(entries);
        Optional<Schemes> schemes = recursive.flatMap(
                outlines -> Schemes.of(translator, entries, outlines, round.bounds(), rules.labels(), effort.limits()));
        if (schemes.isEmpty()) {
            return Optional.empty();
        }
        effort.count(schemes.get().states(), 0);
        RecursionCheck check = new RecursionCheck(schemes.get(), recursive.orElseThrow());
        Optional<Integer> depth =
                check.depthOfUnseenProblem(round.model(), round.outcome().witnesses());
        if (depth.isPresent()) {
            try {
                Round deep = growth.speculate(round.bounds().with(depths, depth.get() + 1));
                depth = check.depthOfUnseenProblem(deep.model(), deep.outcome().witnesses());
            } catch (ModelTooLarge e) {
                effort.tooLarge(e);
            }
        }
        if (depth.isPresent()) {
            effort.giveUp("has a fault " + depth.get() + " recursive calls deep that is too large to explain");
        } else if (!isBlocked()) {
            check.endless().ifPresent(findings::add);
        }
        return Optional.of(check);
    }

    /** Whatever a model shows is real, however small it is, so the findings of every round count. */
    private Outcome searchFaults(Composed model, Limits budget) {
        Question question = new Question(
                model.conversation().labels(Alerts::isWatched),
                Map.of("completion", model.conversation().settling()));
        Outcome outcome = Search.reduced(model.network(), question, budget);
        findings.addAll(new Explanation(model, diagnostics).of(outcome.witnesses()));
        return outcome;
    }

    private boolean isBlocked() {
        return findings.stream().anyMatch(finding -> finding.severity() == Severity.ERROR);
    }

    private Summary summarise(Optional<Round> last) {
        boolean isExhaustive = last.isPresent()
                && effort.isWhole()
                && last.get().overflows().isEmpty()
                && last.get().outcome().witnesses().stream().noneMatch(Witness.Failure.class::isInstance)
                && !isBlocked();
        return new Summary(
                entries,
                last.map(Round::bounds),
                findings,
                effort.unfinished(),
                effort.states(),
                effort.transitions(),
                last.map(Round::started).orElseGet(entries::processes),
                last.map(Round::reached).orElse(Set.of()),
                isExhaustive,
                holds);
    }
}
