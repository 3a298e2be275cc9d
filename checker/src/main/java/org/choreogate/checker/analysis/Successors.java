package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.choreogate.checker.lts.Graph;

/** Collects all the successors of packed states. Each thread needs its own. */
final class Successors {
    /** The successors so far, one after the other, and the action that leads to each. */
    long[] states;

    int[] actions = new int[64];
    int count;

    /** The actions that can go into an error in the state that was expanded last. */
    final IntArrayList errors = new IntArrayList();

    private final Tables tables;
    private final Layout layout;
    private final Rules rules;
    private final Firing firing;
    private final int[] places;

    Successors(Tables tables, Layout layout, Rules rules) {
        this.tables = tables;
        this.layout = layout;
        this.rules = rules;
        firing = new Firing(tables);
        places = new int[tables.size()];
        states = new long[actions.length * layout.width];
    }

    /** Forgets the earlier successors, and collects those of one state. */
    void of(VectorSet set, int number) {
        count = 0;
        add(set.page(number), set.offset(number));
    }

    void add(long[] page, int offset) {
        if (layout.width == 1) {
            applyRules(page[offset]);
        } else {
            applyRules(page, offset);
        }
        if (rules.generalLeaders.length > 0) {
            fireGeneral(page, offset);
        }
    }

    /** The common case, without a branch that depends on whether a rule applies. */
    private void applyRules(long state) {
        long[] table = rules.rules;
        int[] first = rules.first;
        int size = count;
        for (int leader : rules.leaders) {
            int place = layout.place(leader, state);
            int rule = first[place];
            int end = first[place + 1];
            do {
                reserve(size);
                states[size] = state ^ table[rule + 2];
                actions[size] = (int) table[rule + 3];
                long difference = (state & table[rule]) ^ table[rule + 1];
                size += (int) (((difference - 1) & ~difference) >>> 63);
                rule += Rules.STRIDE;
            } while (rule != end);
        }
        count = size;
    }

    private void applyRules(long[] page, int offset) {
        long[] table = rules.rules;
        for (int leader : rules.leaders) {
            long word = page[offset + layout.word(leader)];
            int place = layout.place(leader, word);
            for (int rule = rules.first[place]; rule < rules.first[place + 1]; rule += Rules.STRIDE) {
                if ((word & table[rule]) == table[rule + 1]) {
                    int successor = append(page, offset, (int) table[rule + 3]);
                    states[successor + layout.word(leader)] ^= table[rule + 2];
                }
            }
        }
    }

    private void fireGeneral(long[] page, int offset) {
        errors.clear();
        layout.unpack(page, offset, places);
        Graph general = rules.general;
        for (int leader : rules.generalLeaders) {
            for (int edge = general.first(places[leader]); edge < general.first(places[leader] + 1); edge++) {
                int action = general.action(edge);
                if (!firing.start(action, places)) {
                    continue;
                }
                if (firing.errs()) {
                    errors.add(action);
                }
                int[] participants = tables.participants[action];
                while (firing.next()) {
                    int successor = append(page, offset, action);
                    for (int index = 0; index < participants.length; index++) {
                        int word = successor + layout.word(participants[index]);
                        states[word] = layout.with(states[word], participants[index], firing.targets[index]);
                    }
                }
            }
        }
    }

    /** Appends a copy of the state, and returns where it starts. */
    private int append(long[] page, int offset, int action) {
        reserve(count);
        System.arraycopy(page, offset, states, count * layout.width, layout.width);
        actions[count] = action;
        return count++ * layout.width;
    }

    private void reserve(int size) {
        if (size == actions.length) {
            if (states.length > Integer.MAX_VALUE / 2) {
                throw new LimitReached(Limit.MEMORY);
            }
            states = Arrays.copyOf(states, states.length * 2);
            actions = Arrays.copyOf(actions, size * 2);
        }
    }

    /** The number that the set has, or now gives, to a successor. */
    int number(int successor, VectorSet set) {
        int offset = successor * layout.width;
        return set.add(states, offset, set.hash(states, offset));
    }
}
