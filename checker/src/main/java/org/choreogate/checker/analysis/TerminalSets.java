package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;

/** Finds the starving terminal sets of a complete state space. It computes successors again instead of storing them. */
final class TerminalSets extends StrongComponents {
    private final StateSpace space;
    private final Findings findings;
    private final Meter meter;
    private final Successors successors;

    /** The recurring actions, by the state of the set that is nearest to the initial one. */
    private final Map<Integer, IntList> starving = new TreeMap<>();

    TerminalSets(StateSpace space, Findings findings, Meter meter) {
        super(space.states.size());
        this.space = space;
        this.findings = findings;
        this.meter = meter;
        successors = space.newSuccessors();
    }

    void report() {
        search(0);
        starving.forEach(
                (state, recurring) -> findings.terminal(recurring, space.places(state), () -> space.trail(state)));
    }

    @Override
    void expand(int state) {
        successors.of(space.states, state);
        meter.addWork(successors.count);
        for (int index = 0; index < successors.count; index++) {
            follow(successors.number(index, space.states));
        }
    }

    @Override
    void close(IntList members, boolean terminal) {
        if (!terminal) {
            return;
        }
        BitSet actions = new BitSet();
        int nearest = Integer.MAX_VALUE;
        for (int member = 0; member < members.size(); member++) {
            successors.of(space.states, members.getInt(member));
            meter.addWork(successors.count);
            if (!successors.errors.isEmpty() || successors.count == 0) {
                return;
            }
            for (int index = 0; index < successors.count; index++) {
                actions.set(successors.actions[index]);
            }
            nearest = Math.min(nearest, members.getInt(member));
        }
        IntList recurring = IntArrayList.toList(actions.stream());
        if (findings.starves(recurring)) {
            starving.put(nearest, recurring);
        }
    }
}
