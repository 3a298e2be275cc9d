package org.choreogate.gate.fsp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.analysis.Product;
import org.choreogate.checker.analysis.Question;
import org.choreogate.checker.analysis.Search;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.fsp.Model;
import org.choreogate.checker.fsp.ProgressSet;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.checker.ltl.Assertion;
import org.choreogate.checker.ltl.AssertionCheck;
import org.choreogate.checker.lts.Idler;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;

/** The check of one process of an FSP file. */
final class TargetCheck {
    /** The states times the components that the note on default progress may cost. */
    private static final int NOTE_BUDGET = 100_000;

    private final FspCheck options;
    private final FspFile file;
    private final Definition.Behaviour process;
    private final Limits limits;
    private final Wording wording;
    private final List<Finding> findings = new ArrayList<>();
    private final Set<String> unfinished = new LinkedHashSet<>();
    private final List<Assertion> skipped = new ArrayList<>();
    private Optional<String> error = Optional.empty();
    private int components;
    private long states;
    private long transitions;

    TargetCheck(FspCheck options, FspFile file, Definition.Behaviour process, Limits limits) {
        this.options = options;
        this.file = file;
        this.process = process;
        this.limits = limits;
        this.wording = new Wording(file, process);
    }

    void run(Requirements requirements) {
        try {
            Model model = file.compiler().compile(process.name());
            components = model.parts().size();
            if (components == 0) {
                throw new FspException(process.at(), process.name() + " composes no process");
            }
            search(model, requirements.progress());
            checkAssertions(model, requirements);
            if (requirements.progress().isEmpty()
                    && !options.onlyDeadlock()
                    && findings.isEmpty()
                    && unfinished.isEmpty()) {
                noteDefaultProgress(model);
            }
        } catch (FspException e) {
            error = Optional.of(e.describe(file.input()));
        } catch (LimitReached e) {
            stopped(e.limit());
        }
    }

    boolean isCompiled() {
        return components > 0;
    }

    /** An assertion that is about no target is most likely misspelt, and must not pass for checked. */
    void reportUnchecked(Requirements requirements) {
        for (Assertion assertion : requirements.assertions()) {
            if (!requirements.applied().contains(assertion.name())) {
                skipped.remove(assertion);
                findings.add(wording.aboutNothing(assertion));
            }
        }
    }

    Result result() {
        List<Finding> all = new ArrayList<>(findings);
        if (!skipped.isEmpty()) {
            all.add(wording.notAbout(skipped));
        }
        return new Result(
                file.input(),
                Optional.of(process.name()),
                all,
                List.copyOf(unfinished),
                error,
                List.of(),
                new Stats(components, 0, states, transitions));
    }

    private void search(Model model, List<ProgressSet> progress) {
        Map<String, Set<String>> sets = new LinkedHashMap<>();
        progress.forEach(set -> sets.put(set.name(), set.actions()));
        boolean endsStarve = !sets.isEmpty() && model.canEnd();
        Network network = model.settled();
        Outcome outcome = ask(
                network,
                options.onlyDeadlock() ? Question.DEADLOCKS : new Question(Set.of(), endsStarve ? Map.of() : sets));
        states = outcome.states();
        transitions = outcome.transitions();
        Optional<Witness.Deadlock> deadlock =
                witnesses(outcome, Witness.Deadlock.class).stream().findFirst();
        deadlock.ifPresent(witness -> findings.add(wording.deadlock(network, witness.run())));
        Set<String> subjects = new HashSet<>();
        for (Witness.Failure failure : witnesses(outcome, Witness.Failure.class)) {
            Finding finding = wording.failure(model.culprit(failure), failure.run());
            if (subjects.add(finding.subject())) {
                findings.add(finding);
            }
        }
        if (!options.reduces()
                && outcome.isComplete()
                && model.withTauNamed().alphabet().stream().anyMatch(model::isSilent)) {
            // Silent steps between the same two states are one transition to LTSA.
            Lts whole = file.compiler().compose(process.name());
            states = whole.states();
            transitions = whole.transitions();
        }
        if (endsStarve) {
            List<Lts> idling = new ArrayList<>(network.components());
            idling.add(Idler.LTS);
            outcome = ask(new Network(idling), new Question(Set.of(), sets, false));
            count(outcome.states(), outcome.transitions());
        }
        Map<String, Witness.Starvation> starved = new HashMap<>();
        witnesses(outcome, Witness.Starvation.class)
                .forEach(witness -> starved.putIfAbsent(witness.progress(), witness));
        for (ProgressSet set : progress) {
            // A deadlock violates every progress property that has no condition, and is the one cause to report.
            Optional.ofNullable(starved.get(set.name()))
                    .filter(starvation -> deadlock.isEmpty() || set.condition().isPresent())
                    .flatMap(starvation -> violation(network, set, starvation))
                    .ifPresent(end -> findings.add(wording.starvation(set, end, model.alphabet())));
        }
    }

    private Outcome ask(Network network, Question question) {
        Outcome outcome = options.reduces()
                ? Search.reduced(network, question, limits)
                : Search.unreduced(network, question, limits);
        outcome.stoppedBy().ifPresent(this::stopped);
        return outcome;
    }

    /** The shortest first. */
    private static <W extends Witness> List<W> witnesses(Outcome outcome, Class<W> kind) {
        return outcome.witnesses().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .sorted(Comparator.comparingInt(
                        witness -> witness.run().labels().size()))
                .toList();
    }

    /** The search shows one terminal set without the actions. If it lacks the condition too, another may have it. */
    private Optional<TerminalSet> violation(Network network, ProgressSet set, Witness.Starvation starvation) {
        Predicate<TerminalSet> violates = end -> Collections.disjoint(end.recurring(), set.actions())
                && set.condition()
                        .map(labels -> !Collections.disjoint(end.recurring(), labels))
                        .orElse(true);
        TerminalSet shown = new TerminalSet(starvation.run().labels(), starvation.recurring());
        return violates.test(shown)
                ? Optional.of(shown)
                : terminalSets(network, limits).stream().filter(violates).findFirst();
    }

    private void checkAssertions(Model model, Requirements requirements) {
        if (requirements.assertions().isEmpty()) {
            return;
        }
        Model named = model.withTauNamed();
        Map<String, String> actions = new LinkedHashMap<>();
        named.alphabet().forEach(label -> actions.put(label, label));
        AssertionCheck check = new AssertionCheck(named.network(), actions, Set.of(), options.reduces(), limits);
        for (Assertion assertion : requirements.assertions()) {
            if (!assertion.actions().isEmpty() && Collections.disjoint(actions.keySet(), assertion.actions())) {
                skipped.add(assertion);
                continue;
            }
            requirements.applied().add(assertion.name());
            try {
                check.check(assertion).ifPresent(violation -> findings.add(wording.violation(assertion, violation)));
            } catch (LimitReached e) {
                stopped(e.limit());
            }
        }
        count(check.states(), check.transitions());
    }

    /** Without a progress property of its own, LTSA asks that every action stays possible for ever. */
    private void noteDefaultProgress(Model model) {
        List<String> visible = model.alphabet().stream()
                .filter(label -> !model.isSilent(label))
                .toList();
        try {
            Limits budget = limits.withStates(NOTE_BUDGET / Math.max(10, components));
            terminalSets(model.network(), budget).stream()
                    .filter(end ->
                            !end.recurring().isEmpty() && !end.recurring().containsAll(visible))
                    .findFirst()
                    .ifPresent(end -> findings.add(wording.defaultProgress(end, visible)));
        } catch (LimitReached e) {
            // A note never costs a verdict.
        }
    }

    private List<TerminalSet> terminalSets(Network network, Limits budget) {
        Lts whole = Product.of(process.name(), network, budget);
        count(whole.states(), whole.transitions());
        return TerminalSet.of(whole, limits);
    }

    /** Without reduction, the figures are those of the one graph. */
    private void count(long moreStates, long moreTransitions) {
        if (options.reduces()) {
            states += moreStates;
            transitions += moreTransitions;
        }
    }

    private void stopped(Limit limit) {
        unfinished.add(FspCheck.describe(limit));
    }
}
