package org.choreogate.checker.ctl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.choreogate.checker.analysis.Branching;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;

/**
 * Answers a query about several subjects, of which each run takes one: an outermost "some run" may be of any of them,
 * and an outermost "every run" is about all.
 */
public final class CtlCheck {
    private static final long BASE_WORK = 40_000;
    private static final int WORK_FOR_AN_EDGE = 32;
    private static final int GROWTH = 4;

    /** The least work that exploring one state is taken for. */
    private static final int WORK_FOR_A_STATE = 16;

    private final List<Subject> subjects;
    private final boolean areAll;
    private final Limits limits;
    private final long firstWork;
    private final IdentityHashMap<Ctl, Answer> known = new IdentityHashMap<>();
    private final Set<Limit> stoppedBy = EnumSet.noneOf(Limit.class);
    private final Set<Integer> doubtful = new TreeSet<>();
    private long states;
    private long transitions;

    /** @param evidence a witness or a counterexample, where the answer rests on some run */
    public record Answer(Truth truth, Optional<Evidence> evidence) {
        private static Answer of(Truth truth) {
            return new Answer(truth, Optional.empty());
        }
    }

    /** @param areAll false if there are further subjects, of which nothing is known */
    public CtlCheck(List<Subject> subjects, boolean areAll, Limits limits) {
        this(subjects, areAll, limits, BASE_WORK);
    }

    /** @param firstWork how much is merged and explored before the first try; with little, the rounds all show */
    CtlCheck(List<Subject> subjects, boolean areAll, Limits limits, long firstWork) {
        this.subjects = subjects;
        this.areAll = areAll;
        this.limits = limits;
        this.firstWork = firstWork;
    }

    /** The limits that left some part of a query open. */
    public Set<Limit> stoppedBy() {
        return Collections.unmodifiableSet(stoppedBy);
    }

    /** The numbers of the subjects in which some part depends on a step whose effect is unknown. */
    public Set<Integer> doubtful() {
        return Collections.unmodifiableSet(doubtful);
    }

    /** Of every product that was explored. */
    public long states() {
        return states;
    }

    public long transitions() {
        return transitions;
    }

    public Answer answer(Ctl formula) {
        Answer answer = known.get(formula);
        if (answer == null) {
            answer = decide(formula);
            known.put(formula, answer);
        }
        return answer;
    }

    private Answer decide(Ctl formula) {
        if (formula instanceof Ctl.True) {
            return Answer.of(Truth.TRUE);
        } else if (formula instanceof Ctl.Written written) {
            return answer(written.formula());
        } else if (formula instanceof Ctl.Not not) {
            Answer opposite = answer(not.operand());
            return new Answer(opposite.truth().not(), opposite.evidence());
        } else if (formula instanceof Ctl.And and) {
            Answer left = answer(and.left());
            Answer right = left.truth() == Truth.FALSE ? left : answer(and.right());
            int order = left.truth().compareTo(right.truth());
            return order < 0 || (order == 0 && left.evidence().isPresent()) ? left : right;
        }
        Truth truth = areAll ? Truth.FALSE : Truth.UNKNOWN;
        for (int subject = 0; subject < subjects.size(); subject++) {
            Answer answer = within(subject, formula);
            if (answer.truth() == Truth.TRUE) {
                return formula instanceof Ctl.Atom ? Answer.of(Truth.TRUE) : answer;
            }
            truth = answer.truth() == Truth.UNKNOWN ? Truth.UNKNOWN : truth;
        }
        return Answer.of(truth);
    }

    private Answer within(int number, Ctl formula) {
        Set<String> atoms = formula.atoms();
        Subject subject = subjects.get(number).showing(atoms);
        List<Subject.Effect> effects = new ArrayList<>(Collections.nCopies(2, Subject.Effect.ending(Ctl.ERROR)));
        Map<Subject.Effect, Integer> numbers = new HashMap<>();
        Map<String, Integer> kinds = new HashMap<>();
        subject.effects()
                .forEach((label, effect) -> kinds.put(label, numbers.computeIfAbsent(effect, added -> {
                    effects.add(added);
                    return effects.size() - 1;
                })));
        try {
            Branching reduction = new Branching(subject.network(), kinds, limits);
            try {
                return inRounds(number, subject, formula, reduction, effects);
            } finally {
                states += reduction.states();
                transitions += reduction.transitions();
            }
        } catch (LimitReached reached) {
            stoppedBy.add(reached.limit());
        } catch (OutOfMemoryError error) {
            stoppedBy.add(Limit.MEMORY);
        }
        return Answer.of(Truth.UNKNOWN);
    }

    /** Merges and explores ever more. What part of the product shows for sure is true of the whole. */
    private Answer inRounds(
            int number, Subject subject, Ctl formula, Branching reduction, List<Subject.Effect> effects) {
        long edges = subject.network().components().stream()
                .mapToLong(Lts::transitions)
                .sum();
        for (long work = firstWork + firstWork * WORK_FOR_AN_EDGE * edges / BASE_WORK; ; work *= GROWTH) {
            Branching.Stage stage = reduction.reduce(work);
            long mostStates = stage.parts() < 2 ? Long.MAX_VALUE : work / (WORK_FOR_A_STATE + stage.parts());
            Kripke kripke = new Kripke(stage, effects, subject.watchers(), mostStates, limits);
            Valuation valuation = new Valuation(kripke);
            Truth truth = valuation.at(Kripke.START, formula);
            if (truth == Truth.TRUE) {
                return new Answer(truth, Optional.of(new Explainer(kripke, valuation).of(number, formula, stage)));
            } else if (truth == Truth.FALSE) {
                return Answer.of(truth);
            } else if (kripke.isWhole()) {
                doubtful.add(number);
                return Answer.of(truth);
            }
        }
    }
}
