package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import org.choreogate.checker.lts.Graph;

/**
 * A network compiled for packed states. Each action is listed under the places of one participant, its leader. If all
 * participants lie in one word and none can err, the action becomes rules of the form "where these bits have this value,
 * flip those bits"; any other action is listed as general.
 */
final class Rules {
    /** Longs in a rule: mask, value, flip and action. */
    static final int STRIDE = 4;

    private static final int MOST_RULES_FOR_AN_EDGE = 8;

    /** The components that lead a rule, and those that lead a general action. */
    final int[] leaders;

    final int[] generalLeaders;

    /** By place, into {@link #rules}. */
    final int[] first;

    final long[] rules;

    /** From each place to itself, by its general actions. */
    final Graph general;

    private final Tables tables;
    private final Layout layout;

    /** For each action, pairs of place and edge, in ascending order. */
    private final IntArrayList[] uses;

    Rules(Tables tables, Layout layout) {
        this.tables = tables;
        this.layout = layout;
        Graph edges = tables.edges;
        uses = new IntArrayList[tables.actions()];
        Arrays.setAll(uses, action -> new IntArrayList());
        for (int place = 0; place < tables.places(); place++) {
            for (int edge = edges.first(place); edge < edges.first(place + 1); edge++) {
                uses[edges.action(edge)].add(place);
                uses[edges.action(edge)].add(edge);
            }
        }
        int[] leaderOf = new int[uses.length];
        Arrays.setAll(leaderOf, this::leader);
        long[][] partners = new long[uses.length][];
        Arrays.setAll(partners, action -> partners(action, leaderOf[action]));
        first = new int[tables.places() + 1];
        LongArrayList all = new LongArrayList();
        Graph.Builder others = new Graph.Builder();
        BitSet leading = new BitSet();
        BitSet leadingOthers = new BitSet();
        for (int component = 0; component < tables.size(); component++) {
            for (int place = tables.firstPlace[component]; place < tables.firstPlace[component + 1]; place++) {
                for (int edge = edges.first(place); edge < edges.first(place + 1); edge++) {
                    int action = edges.action(edge);
                    if (leaderOf[action] == component && partners[action].length == 0) {
                        others.add(place, action, place);
                        leadingOthers.set(component);
                    } else if (leaderOf[action] == component) {
                        extend(partners[action], component, place, edge, all);
                        leading.set(component);
                    }
                }
                if (all.size() == first[place]) {
                    // A rule that never applies keeps the number of rounds of the loop over rules predictable.
                    all.addElements(all.size(), new long[] {0, 1, 0, 0});
                }
                first[place + 1] = all.size();
            }
        }
        rules = all.toLongArray();
        general = others.build(tables.places());
        leaders = leading.stream().toArray();
        generalLeaders = leadingOthers.stream().toArray();
    }

    /** The participant with the most places, since it offers the action in the fewest states as a rule. */
    private int leader(int action) {
        int leader = -1;
        int most = 0;
        for (int component : tables.participants[action]) {
            int places = tables.firstPlace[component + 1] - tables.firstPlace[component];
            if (places > most) {
                most = places;
                leader = component;
            }
        }
        return leader;
    }

    /** Rules for what all but the leader do, or none if the action is general. */
    private long[] partners(int action, int leader) {
        long[] combined = {0, 0, 0, action};
        IntArrayList used = uses[action];
        int index = 0;
        for (int component : tables.participants[action]) {
            LongArrayList extended = new LongArrayList();
            for (; index < used.size() && used.getInt(index) < tables.firstPlace[component + 1]; index += 2) {
                if (tables.edges.target(used.getInt(index + 1)) < 0) {
                    return new long[0];
                }
                if (component != leader) {
                    extend(combined, component, used.getInt(index), used.getInt(index + 1), extended);
                }
            }
            if (layout.word(component) != layout.word(leader) || extended.size() > MOST_RULES_FOR_AN_EDGE * STRIDE) {
                return new long[0];
            }
            combined = component == leader ? combined : extended.toLongArray();
        }
        return combined;
    }

    /** Appends each of the rules, with one more component that takes the edge. */
    private void extend(long[] partial, int component, int place, int edge, LongArrayList result) {
        long from = layout.field(component, place);
        for (int rule = 0; rule < partial.length; rule += STRIDE) {
            result.add(partial[rule] | layout.mask(component));
            result.add(partial[rule + 1] | from);
            result.add(partial[rule + 2] | (from ^ layout.field(component, tables.edges.target(edge))));
            result.add(partial[rule + 3]);
        }
    }
}
