package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import org.choreogate.checker.lts.Lts;

/**
 * One thread's share of a breadth-first search. It expands a range of states against a snapshot of the known ones,
 * which needs no lock, and keeps the successors that may be new until it is its turn to commit them.
 */
final class Batch {
    /** Successors that are hashed and looked up together. */
    private static final int BLOCK = 256;

    private static final int WORDS_IN_CACHE = 1 << 15;
    private static final int DEAD = -1;

    /** Every action that this thread has seen enabled. */
    final boolean[] seen;

    private final StateSpace space;
    private final Goal goal;
    private final int width;
    private final Successors successors;

    /** Recent successors, by hash. It starts full of the initial state, which is known. */
    private long[] cache;

    private int cacheMask;
    private long[] candidates;
    private int[] hashes = new int[BLOCK];
    private int[] parents = new int[BLOCK];
    private int count;
    private int transitions;

    /** Pairs of a state and an action, or {@link #DEAD}, that may be worth a witness. */
    private final IntArrayList events = new IntArrayList();

    private final LongSet knownErrors = new LongOpenHashSet();
    private final int[] places;

    /** Keeps the reads of {@link VectorSet#touch} from being optimised away. */
    int touched;

    Batch(StateSpace space, Goal goal) {
        this.space = space;
        this.goal = goal;
        width = space.layout.width;
        successors = space.newSuccessors();
        seen = new boolean[space.tables.actions()];
        places = new int[space.tables.size()];
        candidates = new long[BLOCK * width];
        cache = new long[width];
    }

    void expand(VectorSet known, int from, int to) {
        if (cacheMask == 0 && known.size() > BLOCK) {
            cacheMask = Integer.highestOneBit(Math.max(2, WORDS_IN_CACHE / width)) - 1;
            cache = new long[(cacheMask + 1) * width];
        }
        count = 0;
        transitions = 0;
        events.clear();
        for (int state = from; state < to; ) {
            int start = count;
            while (state < to && count - start < BLOCK) {
                expand(known, state++);
            }
            dropKnown(known, start);
        }
    }

    private void expand(VectorSet known, int state) {
        successors.of(known, state);
        int found = successors.count;
        transitions += found + successors.errors.size();
        if (!successors.errors.isEmpty()) {
            noteErrors(known, state);
        } else if (found == 0) {
            note(state, DEAD);
        }
        if (count + found > hashes.length) {
            hashes = IntArrays.grow(hashes, count + found);
            parents = Arrays.copyOf(parents, hashes.length);
            candidates = Arrays.copyOf(candidates, (int) Math.min((long) hashes.length * width, Integer.MAX_VALUE));
        }
        if (width == 1) {
            keepUncached(known, state);
            return;
        }
        for (int index = 0; index < found; index++) {
            see(state, successors.actions[index]);
            int hash = known.hash(successors.states, index * width);
            int slot = (hash & cacheMask) * width;
            if (!known.same(cache, slot, successors.states, index * width)) {
                known.copy(successors.states, index * width, cache, slot);
                known.copy(successors.states, index * width, candidates, count * width);
                hashes[count] = hash;
                parents[count++] = state;
            }
        }
    }

    /** For states of one word, without a branch that depends on the cache. */
    private void keepUncached(VectorSet known, int state) {
        long[] words = successors.states;
        int size = count;
        for (int index = 0; index < successors.count; index++) {
            see(state, successors.actions[index]);
            int hash = known.hash(words, index);
            long difference = cache[hash & cacheMask] ^ words[index];
            cache[hash & cacheMask] = words[index];
            candidates[size] = words[index];
            hashes[size] = hash;
            parents[size] = state;
            size += (int) ((difference | -difference) >>> 63);
        }
        count = size;
    }

    private void see(int state, int action) {
        if (!seen[action]) {
            seen[action] = true;
            note(state, action);
        }
    }

    private void noteErrors(VectorSet known, int state) {
        space.layout.unpack(known.page(state), known.offset(state), places);
        for (int index = 0; index < successors.errors.size(); index++) {
            int action = successors.errors.getInt(index);
            see(state, action);
            for (int component : space.tables.participants[action]) {
                if (goal.errors()
                        && space.tables.leads(places[component], action, Lts.ERROR)
                        && knownErrors.add((long) action << 32 | component)) {
                    note(state, action);
                }
            }
        }
    }

    private void note(int state, int action) {
        events.add(state);
        events.add(action);
    }

    private void dropKnown(VectorSet known, int start) {
        touch(known, start, count);
        int kept = start;
        for (int index = start; index < count; index++) {
            if (known.find(candidates, index * width, hashes[index]) < 0) {
                known.copy(candidates, index * width, candidates, kept * width);
                hashes[kept] = hashes[index];
                parents[kept++] = parents[index];
            }
        }
        count = kept;
    }

    private void touch(VectorSet set, int from, int to) {
        int sum = 0;
        for (int index = from; index < to; index++) {
            sum += set.touch(hashes[index]);
        }
        touched += sum;
    }

    /** Batches commit one at a time, in the order of their ranges. */
    void commit(Findings findings, Meter meter) {
        for (int index = 0; index < events.size(); index += 2) {
            int state = events.getInt(index);
            int action = events.getInt(index + 1);
            if (action != DEAD) {
                findings.enabled(action, space.places(state), () -> space.trail(state));
            } else {
                findings.dead(space.places(state), () -> space.trail(state));
            }
        }
        meter.addTransitions(transitions);
        for (int start = 0; start < count; start += BLOCK) {
            add(start, Math.min(count, start + BLOCK));
        }
    }

    private void add(int from, int to) {
        touch(space.states, from, to);
        for (int index = from; index < to; index++) {
            space.add(candidates, index * width, hashes[index], parents[index]);
        }
    }
}
