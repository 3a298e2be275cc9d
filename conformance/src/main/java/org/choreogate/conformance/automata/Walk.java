package org.choreogate.conformance.automata;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.choreogate.conformance.model.Automaton;

/**
 * One bounded search through what instances can do silently. Silent steps only use up what is pending, so one instance
 * never needs another to move first, and each question is about one instance at a time.
 */
final class Walk {
    private static final int MOST_STEPS = 20_000;

    /** A client's messages beyond this many of one kind are taken to fit. */
    private static final int MOST_COUNTED = 64;

    private final Machine machine;
    private int steps;
    private boolean lost;
    private boolean beyond;

    /** An instance's state, and what is still pending for its process. */
    private record Spot(int state, Bag pending) {}

    Walk(Machine machine) {
        this.machine = machine;
    }

    /** Whether it ran out of steps. Its answers are then void. */
    boolean isLost() {
        return lost;
    }

    /** Whether it met a state beyond which the model knows nothing. What it found is possible, and so may more be. */
    boolean wentBeyond() {
        return beyond;
    }

    /** Adds the situations after an instance, old or new, has done the symbol, having taken no more than it must. */
    void emit(Situation situation, boolean sealed, int symbol, Set<Situation> results) {
        Bag instances = situation.instances();
        for (int i = 0; i < instances.size(); i++) {
            int state = instances.member(i);
            emit(List.of(new Spot(state, situation.pending())), instances.plus(state, -1), symbol, results);
        }
        emit(births(situation.pending(), sealed), instances, symbol, results);
    }

    private void emit(List<Spot> roots, Bag others, int symbol, Set<Situation> results) {
        Set<Spot> covered = new HashSet<>();
        for (Spot spot : closure(roots, new HashSet<>())) {
            int target = machine.target(spot.state(), symbol);
            Spot after = new Spot(target, spot.pending());
            if (target != Machine.NONE && !closure(List.of(after), covered).isEmpty()) {
                boolean addsNothing = machine.isOver(target) && others.count(target) > 0;
                results.add(new Situation(addsNothing ? others : others.plus(target, 1), spot.pending()));
            }
        }
    }

    private List<Spot> births(Bag pending, boolean sealed) {
        if (machine.starts.isEmpty()) {
            return List.of(new Spot(0, pending));
        }
        List<Spot> births = new ArrayList<>();
        for (int start : machine.automaton.starts()) {
            int target = machine.target(0, start);
            boolean unseen = !sealed && machine.free.get(start);
            if (target != Machine.NONE && (unseen || pending.count(start) > 0)) {
                births.add(new Spot(target, pending.plus(start, -1)));
            }
        }
        return births;
    }

    /** The spots that follow silently and are not among the seen ones yet, nearest first. */
    private List<Spot> closure(List<Spot> roots, Set<Spot> seen) {
        List<Spot> spots = new ArrayList<>();
        roots.stream().filter(seen::add).forEach(spots::add);
        for (int i = 0; i < spots.size() && goesOn(spots.get(i).state()); i++) {
            Bag pending = spots.get(i).pending();
            int[] edges = machine.edges[spots.get(i).state()];
            for (int edge = 0; edge < edges.length; edge += 2) {
                if (machine.free.get(edges[edge]) || pending.count(edges[edge]) > 0) {
                    Spot next = new Spot(edges[edge + 1], pending.plus(edges[edge], -1));
                    if (seen.add(next)) {
                        spots.add(next);
                    }
                }
            }
        }
        return spots;
    }

    private boolean goesOn(int state) {
        lost |= ++steps > MOST_STEPS;
        beyond |= machine.overflows.get(state);
        return !lost;
    }

    /** Whether every instance, also each that a pending message starts, can end with no further message. */
    boolean canEnd(Situation situation) {
        Bag pending = situation.pending();
        List<Spot> spots = new ArrayList<>();
        for (int i = 0; i < situation.instances().size(); i++) {
            spots.add(new Spot(situation.instances().member(i), pending));
        }
        boolean mayJoin = !spots.isEmpty();
        for (int start : machine.automaton.starts()) {
            int target = machine.target(0, start);
            if (pending.count(start) > 0 && target != Machine.NONE && !(mayJoin && machine.later.get(start))) {
                spots.add(new Spot(target, pending.plus(start, -1)));
            }
        }
        return spots.stream().allMatch(spot -> closure(List.of(spot), new HashSet<>()).stream()
                .anyMatch(reached -> machine.ends.get(reached.state())));
    }

    /**
     * Whether no instance, nor one that a pending message starts, can come to send or take a request.
     *
     * @param butPending whether taking one that has come already does not count
     */
    boolean isSpent(Situation situation, boolean butPending) {
        List<Spot> roots = new ArrayList<>(births(situation.pending(), true));
        for (int i = 0; i < situation.instances().size(); i++) {
            roots.add(new Spot(situation.instances().member(i), situation.pending()));
        }
        for (Spot spot : closure(roots, new HashSet<>())) {
            int[] edges = machine.edges[spot.state()];
            for (int edge = 0; edge < edges.length; edge += 2) {
                Automaton.Act act = machine.automaton.symbols().get(edges[edge]).act();
                boolean hasCome = butPending && spot.pending().count(edges[edge]) > 0;
                if (act == Automaton.Act.SEND || (act == Automaton.Act.TAKE && !hasCome)) {
                    return false;
                }
            }
        }
        return !lost && !beyond;
    }

    /**
     * Whether some future has room for one more of this symbol, whatever else the process is sent. A single instance
     * must have room for it beside the other messages of open clients that are waiting.
     */
    boolean hasRoom(Situation situation, int symbol) {
        List<Integer> states = new ArrayList<>();
        int instances = 0;
        for (int i = 0; i < situation.instances().size(); i++) {
            int state = situation.instances().member(i);
            states.add(state);
            instances += machine.isOver(state) ? 0 : situation.instances().countAt(i);
        }
        Bag waiting = Bag.EMPTY;
        for (int i = 0; i < situation.pending().size(); i++) {
            int pending = situation.pending().member(i);
            int count = situation.pending().countAt(i);
            if (machine.starts.get(pending)) {
                states.add(machine.target(0, pending));
                instances += count;
            } else if (machine.fromClients.get(pending)) {
                waiting = waiting.plus(pending, count);
            }
        }
        states.removeIf(state -> state == Machine.NONE);
        if (states.isEmpty()) {
            states.add(0);
        }
        Bag before = instances > 1 ? Bag.EMPTY : waiting;
        return before.largestCount() > MOST_COUNTED
                || states.stream()
                        .anyMatch(state -> fewestLeft(state, before.plus(symbol, 1)) == fewestLeft(state, before));
    }

    /** How many of the symbols remain, at least, on any way on from the state. */
    private int fewestLeft(int state, Bag symbols) {
        int fewest = Integer.MAX_VALUE;
        Deque<Spot> work = new ArrayDeque<>(List.of(new Spot(state, symbols)));
        Set<Spot> seen = new HashSet<>(work);
        while (fewest > 0 && !work.isEmpty() && goesOn(work.getFirst().state())) {
            Spot spot = work.removeFirst();
            Bag left = spot.pending();
            fewest = Math.min(
                    fewest, IntStream.range(0, left.size()).map(left::countAt).sum());
            int[] edges = machine.edges[spot.state()];
            for (int edge = 0; edge < edges.length; edge += 2) {
                Spot next = new Spot(edges[edge + 1], left.plus(edges[edge], -1));
                if (seen.add(next)) {
                    work.addFirst(next);
                }
            }
        }
        return fewest;
    }
}
