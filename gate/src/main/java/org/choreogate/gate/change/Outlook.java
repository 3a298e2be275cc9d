package org.choreogate.gate.change;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Projection;
import org.choreogate.checker.lts.Lts;
import org.choreogate.gate.party.Protocols;
import org.choreogate.gate.party.Signal;

/** One version's protocol behind its ports: all that may be the case, for a partner that has done certain things. */
final class Outlook {
    /** The state of a run that has gone wrong by itself. */
    static final int FAILED = -1;

    /** A count of messages that stands for "any number". */
    private static final int MANY = 7;

    private static final int ROOM_IN_LOOPS = 2;

    /** @param ports for each signal, as a character, how many of its messages wait */
    record Situation(int state, String ports) {
        int waiting(int signal) {
            return ports.charAt(signal);
        }

        Situation with(int next, int signal, int change) {
            char[] counts = ports.toCharArray();
            counts[signal] = (char) (counts[signal] + change);
            return new Situation(next, new String(counts));
        }
    }

    /** @param signal its number, or -1 for a step that the partner does not see */
    private record Edge(int signal, int target) {}

    private final List<Signal> signals;
    private final List<List<Edge>> edges = new ArrayList<>();

    /** For each state, the messages of other partners that would take it further. */
    private final List<Set<String>> others = new ArrayList<>();

    private final BitSet ends = new BitSet();
    private final BitSet restless = new BitSet();
    private final BitSet cutOff = new BitSet();

    /** By state and signal, how often that can still happen. */
    private final int[][] remaining;

    private final int[] room;

    /** Whether some run was left out because a port, or the model, was full. */
    boolean isBounded;

    long situations;

    Outlook(Lts protocol, List<Signal> signals) {
        this.signals = signals;
        List<String> labels = signals.stream().map(Signal::label).toList();
        for (int state = 0; state < protocol.states(); state++) {
            edges.add(new ArrayList<>());
            others.add(new TreeSet<>());
            for (int edge = protocol.first(state); edge < protocol.first(state + 1); edge++) {
                int action = protocol.action(edge);
                String label = action == Lts.TAU ? "" : protocol.alphabet().get(action);
                add(state, label, labels.indexOf(label), protocol.target(edge));
            }
            if (edges.get(state).isEmpty() && !ends.get(state) && !cutOff.get(state)) {
                add(state, Projection.ERROR, -1, FAILED);
            }
        }
        remaining = countRemaining();
        room = Arrays.stream(remaining[0])
                .map(count -> count == MANY ? ROOM_IN_LOOPS : Math.max(1, count))
                .toArray();
    }

    private void add(int state, String label, int signal, int target) {
        if (label.equals(Protocols.COMPLETE)) {
            ends.set(state);
        } else if (label.equals(Protocols.BOUND)) {
            cutOff.set(state);
        } else if (label.equals(Projection.ERROR)) {
            restless.set(state);
            edges.get(state).add(new Edge(-1, FAILED));
        } else if (signal >= 0 || target != state) {
            edges.get(state).add(new Edge(signal, target));
            if (label.isEmpty()) {
                restless.set(state);
            } else if (signal < 0) {
                others.get(state).add(label);
            }
        }
    }

    private int[][] countRemaining() {
        int[][] counts = new int[edges.size()][signals.size()];
        for (boolean grew = true; grew; ) {
            grew = false;
            for (int state = edges.size() - 1; state >= 0; state--) {
                for (Edge edge : edges.get(state)) {
                    for (int signal = 0; edge.target() != FAILED && signal < signals.size(); signal++) {
                        int count = Math.min(MANY, counts[edge.target()][signal] + (signal == edge.signal() ? 1 : 0));
                        grew |= count > counts[state][signal];
                        counts[state][signal] = Math.max(count, counts[state][signal]);
                    }
                }
            }
        }
        return counts;
    }

    /** Gives both versions ports of the same size. */
    void shareRoom(Outlook other) {
        Arrays.setAll(room, signal -> Math.max(room[signal], other.room[signal]));
        System.arraycopy(room, 0, other.room, 0, room.length);
    }

    Set<Situation> start() {
        return closure(List.of(new Situation(0, "\0".repeat(signals.size()))));
    }

    /** An answer that the process no longer waits for is dropped, and so is a message too many for a final rest. */
    Set<Situation> afterSending(Set<Situation> known, int signal) {
        List<Situation> next = new ArrayList<>();
        for (Situation situation : known) {
            if (situation.state() == FAILED || (!signals.get(signal).isRequest() && !mayTake(situation, signal))) {
                next.add(situation);
            } else if (situation.waiting(signal) < room[signal]) {
                next.add(situation.with(situation.state(), signal, 1));
            } else if (!mayTake(situation, signal)) {
                next.add(situation);
            } else {
                isBounded = true;
            }
        }
        return closure(next);
    }

    Set<Situation> afterTaking(Set<Situation> known, int signal) {
        return closure(known.stream()
                .filter(situation -> situation.waiting(signal) > 0)
                .map(situation -> situation.with(situation.state(), signal, -1))
                .toList());
    }

    /** Whether the process could still take one more such message. */
    boolean mayTake(Situation situation, int signal) {
        return situation.state() != FAILED && remaining[situation.state()][signal] > situation.waiting(signal);
    }

    boolean everTakes(int signal) {
        return remaining[0][signal] > 0;
    }

    private Set<Situation> closure(List<Situation> first) {
        Set<Situation> all = new LinkedHashSet<>(first);
        Deque<Situation> open = new ArrayDeque<>(all);
        while (!open.isEmpty()) {
            Situation situation = open.remove();
            if (++situations > Substitution.MOST_SITUATIONS) {
                throw new LimitReached(Limit.STATES);
            }
            if (situation.state() == FAILED) {
                continue;
            }
            isBounded |= cutOff.get(situation.state());
            for (Edge edge : edges.get(situation.state())) {
                int signal = edge.signal();
                Situation next = null;
                if (signal < 0) {
                    next = new Situation(edge.target(), situation.ports());
                } else if (signals.get(signal).inbound()) {
                    next = situation.waiting(signal) > 0 ? situation.with(edge.target(), signal, -1) : null;
                } else if (situation.waiting(signal) < room[signal]) {
                    next = situation.with(edge.target(), signal, 1);
                } else {
                    isBounded = true;
                }
                if (next != null && all.add(next)) {
                    open.add(next);
                }
            }
        }
        return all;
    }

    /** The situations in which the process does nothing more unless a message comes. */
    List<Situation> resting(Set<Situation> known) {
        return known.stream()
                .filter(situation -> situation.state() != FAILED
                        && !restless.get(situation.state())
                        && !cutOff.get(situation.state())
                        && edges.get(situation.state()).stream()
                                .allMatch(edge -> edge.signal() < 0
                                        || (signals.get(edge.signal()).inbound()
                                                && situation.waiting(edge.signal()) == 0)))
                .toList();
    }

    boolean hasEnded(Situation situation) {
        return ends.get(situation.state());
    }

    Set<String> awaitedOfOthers(Situation situation) {
        return others.get(situation.state());
    }

    List<Signal> awaited(Situation resting) {
        return edges.get(resting.state()).stream()
                .filter(edge -> edge.signal() >= 0)
                .map(edge -> signals.get(edge.signal()))
                .distinct()
                .toList();
    }

    /** The signals that wait for the partner, or those that wait for the process. */
    BitSet waiting(Collection<Situation> known, boolean inbound) {
        BitSet waiting = new BitSet();
        for (Situation situation : known) {
            for (int signal = 0; signal < signals.size(); signal++) {
                if (situation.waiting(signal) > 0 && signals.get(signal).inbound() == inbound) {
                    waiting.set(signal);
                }
            }
        }
        return waiting;
    }
}
