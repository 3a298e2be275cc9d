package org.choreogate.conformance.automata;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.choreogate.conformance.model.Automaton;
import org.choreogate.conformance.model.Automaton.Act;
import org.choreogate.conformance.model.Automaton.Symbol;

/** A process's automaton as arrays, with the knowledge about it that conversations share. */
final class Machine {
    static final int NONE = -1;

    /** Knowledge with larger counts is seldom met twice, and would fill the table. */
    private static final int MOST_SHARED_COUNT = 8;

    /** Its place among the machines of its model. */
    final int number;

    final int process;

    final Automaton automaton;
    /** The symbols that can happen unseen, any number of times. */
    final BitSet free = new BitSet();

    final BitSet starts = new BitSet();
    final BitSet ends = new BitSet();
    final BitSet overflows = new BitSet();
    /** The symbols that an instance can do once it exists. */
    final BitSet later = new BitSet();
    /** The requests that an open client sends. */
    final BitSet fromClients = new BitSet();

    final int[][] edges;
    /** Of a process that the model cannot follow. */
    final Knowledge unknown;
    /** Of a process whose instance may be older than the monitor. As little is known, but no bound is at fault. */
    final Knowledge older;

    private final Map<Symbol, Integer> symbols = new HashMap<>();
    private final Map<List<Object>, Knowledge> shared = new HashMap<>();
    private final Room room;

    /** How many more situations the machines of one model may keep for sharing. */
    static final class Room {
        private int left = 100_000;
    }

    Machine(int number, int process, Automaton automaton, Room room) {
        this.number = number;
        this.process = process;
        this.automaton = automaton;
        this.room = room;
        automaton.symbols().forEach(symbol -> symbols.put(symbol, symbols.size()));
        automaton.starts().forEach(starts::set);
        automaton.ends().forEach(ends::set);
        automaton.overflows().forEach(overflows::set);
        edges = automaton.edges().stream()
                .map(pairs -> pairs.stream().mapToInt(Integer::intValue).toArray())
                .toArray(int[][]::new);
        for (int state = 1; state < edges.length; state++) {
            for (int edge = 0; edge < edges[state].length; edge += 2) {
                later.set(edges[state][edge]);
                if (edges[state][edge + 1] == 0) {
                    later.or(starts);
                }
            }
        }
        free.set(0, symbols.size());
        unknown = new Knowledge(this, Set.of(), false, true);
        older = new Knowledge(this, Set.of(), true, true);
    }

    int symbol(Act act, String link, String operation, String fault) {
        return symbols.getOrDefault(new Symbol(act, link, operation, fault), NONE);
    }

    int symbols() {
        return symbols.size();
    }

    int target(int state, int symbol) {
        for (int edge = 0; edge < edges[state].length; edge += 2) {
            if (edges[state][edge] == symbol) {
                return edges[state][edge + 1];
            }
        }
        return NONE;
    }

    boolean isOver(int state) {
        return edges[state].length == 0 && !overflows.get(state);
    }

    /** Whether an instance has outgrown the model, so that anything may follow. */
    boolean isBeyond(Situation situation) {
        return IntStream.range(0, situation.instances().size())
                .anyMatch(i -> overflows.get(situation.instances().member(i)));
    }

    /** The one situation that stands for all that {@linkplain #isBeyond are beyond} the model. */
    Situation beyond() {
        return new Situation(Bag.EMPTY.plus(overflows.nextSetBit(0), 1), Bag.EMPTY);
    }

    /** Whether an instance can come into being with no message that the monitor could place. */
    boolean startsUnseen() {
        return starts.isEmpty() || starts.intersects(free);
    }

    /** @param sealed whether it is known that no instance starts unseen */
    Knowledge nothing(boolean sealed) {
        return overflows.get(0) ? unknown : know(Set.of(Situation.NOTHING), sealed);
    }

    /** The one object for these situations, while there is room to share it. */
    Knowledge know(Set<Situation> situations, boolean sealed) {
        if (situations.size() > Knowledge.MOST_SITUATIONS) {
            return unknown;
        }
        List<Object> key = List.of(situations, sealed);
        Knowledge known = shared.get(key);
        if (known != null) {
            return known;
        }
        boolean shares = room.left > 0
                && situations.stream()
                        .allMatch(one -> Math.max(
                                        one.instances().largestCount(),
                                        one.pending().largestCount())
                                <= MOST_SHARED_COUNT);
        Knowledge knowledge = new Knowledge(this, situations, sealed, shares);
        if (shares) {
            room.left -= situations.size() + symbols() / 16;
            shared.put(key, knowledge);
        }
        return knowledge;
    }
}
