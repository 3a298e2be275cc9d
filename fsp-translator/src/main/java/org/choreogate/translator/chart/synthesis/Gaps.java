package org.choreogate.translator.chart.synthesis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.chart.Message;

/**
 * Follows runs through charts in which no party waits for another at a chart's border. A message may be taken from far
 * down a path, if none before it shares a party with it. What it passes over stays behind as a gap, to be filled by any
 * path that avoids its parties. So all that is still to happen is a row of gaps, of which the last is open-ended.
 */
final class Gaps {
    private static final int OPEN = -1;

    /** @param parties those whose messages the path may hold; never changed */
    record Gap(int from, int to, BitSet parties) {}

    /** A message in a gap, and the gaps on its two sides. */
    private record Split(int action, Gap before, Gap after) {}

    private final Lts paths;
    /** The two parties of each message. */
    private final List<BitSet> pairs = new ArrayList<>();

    private final BitSet everyone = new BitSet();
    private final Map<Gap, Optional<Gap>> tightened = new HashMap<>();
    private final Map<Gap, List<Split>> splits = new HashMap<>();

    Gaps(Lts paths, Alphabet alphabet) {
        this.paths = paths;
        List<String> parties = alphabet.parties();
        everyone.set(0, parties.size());
        for (Message message : alphabet.messages()) {
            BitSet pair = new BitSet();
            pair.set(Collections.binarySearch(parties, message.from()));
            pair.set(Collections.binarySearch(parties, message.to()));
            pairs.add(pair);
        }
    }

    List<Gap> start() {
        return List.of(new Gap(0, OPEN, everyone));
    }

    boolean isEnd(List<Gap> row) {
        return row.stream().allMatch(gap -> gap.to() == OPEN ? paths.isEnd(gap.from()) : gap.from() == gap.to());
    }

    void successors(List<Gap> row, ObjIntConsumer<List<Gap>> rowAndAction) {
        for (int i = 0; i < row.size(); i++) {
            for (Split split : splits.computeIfAbsent(row.get(i), this::splitsOf)) {
                List<Gap> next = new ArrayList<>();
                boolean isFree = true;
                for (int earlier = 0; earlier < i && isFree; earlier++) {
                    Optional<Gap> passed = without(row.get(earlier), pairs.get(split.action()));
                    passed.ifPresent(gap -> append(next, gap));
                    isFree = passed.isPresent();
                }
                if (isFree) {
                    append(next, split.before());
                    append(next, split.after());
                    row.subList(i + 1, row.size()).forEach(gap -> append(next, gap));
                    rowAndAction.accept(next, split.action());
                }
            }
        }
    }

    /** Leaves out a gap that must stay empty, and a loop whose paths its neighbour has too. */
    private static void append(List<Gap> row, Gap gap) {
        while (!row.isEmpty() && absorbs(gap, gap.from(), row.get(row.size() - 1))) {
            row.remove(row.size() - 1);
        }
        boolean isAbsorbed = !row.isEmpty()
                && absorbs(row.get(row.size() - 1), row.get(row.size() - 1).to(), gap);
        if (gap.to() == OPEN || (!gap.parties().isEmpty() && !isAbsorbed)) {
            row.add(gap);
        }
    }

    private static boolean absorbs(Gap gap, int border, Gap loop) {
        return loop.from() == border && loop.to() == border && includes(gap.parties(), loop.parties());
    }

    private static boolean includes(BitSet all, BitSet some) {
        for (int party = some.nextSetBit(0); party >= 0; party = some.nextSetBit(party + 1)) {
            if (!all.get(party)) {
                return false;
            }
        }
        return true;
    }

    private List<Split> splitsOf(Gap gap) {
        List<Split> found = new ArrayList<>();
        Set<BitSet> tried = new HashSet<>();
        for (BitSet pair : pairs) {
            if (includes(gap.parties(), pair) && tried.add(pair)) {
                BitSet others = (BitSet) gap.parties().clone();
                others.andNot(pair);
                for (int state : reach(gap.from(), others).keySet()) {
                    Automata.forEachEdge(paths, state, (target, action) -> {
                        if (pairs.get(action).equals(pair)) {
                            tighten(new Gap(target, gap.to(), gap.parties()))
                                    .ifPresent(after -> found.add(new Split(
                                            action,
                                            tighten(new Gap(gap.from(), state, others))
                                                    .orElseThrow(),
                                            after)));
                        }
                    });
                }
            }
        }
        return found;
    }

    private Optional<Gap> without(Gap gap, BitSet pair) {
        if (!gap.parties().intersects(pair)) {
            return Optional.of(gap);
        }
        BitSet others = (BitSet) gap.parties().clone();
        others.andNot(pair);
        return tighten(new Gap(gap.from(), gap.to(), others));
    }

    /** The gap with just the parties that its paths have, so that equal gaps look alike; empty if it has no path. */
    private Optional<Gap> tighten(Gap loose) {
        if (loose.to() == OPEN) {
            return Optional.of(loose);
        }
        return tightened.computeIfAbsent(loose, gap -> {
            Map<Integer, List<int[]>> incoming = reach(gap.from(), gap.parties());
            if (!incoming.containsKey(gap.to())) {
                return Optional.empty();
            }
            BitSet used = new BitSet();
            Deque<Integer> work = new ArrayDeque<>(List.of(gap.to()));
            while (!work.isEmpty()) {
                for (int[] edge : Objects.requireNonNullElse(incoming.remove(work.remove()), List.<int[]>of())) {
                    work.add(edge[0]);
                    used.or(pairs.get(edge[1]));
                }
            }
            return Optional.of(new Gap(gap.from(), gap.to(), used));
        });
    }

    /** The states that messages among these parties lead to, each with the source and action of its incoming ones. */
    private Map<Integer, List<int[]>> reach(int from, BitSet parties) {
        Map<Integer, List<int[]>> incoming = new LinkedHashMap<>();
        incoming.put(from, new ArrayList<>());
        Deque<Integer> work = new ArrayDeque<>(List.of(from));
        while (!work.isEmpty()) {
            int state = work.remove();
            Automata.forEachEdge(paths, state, (target, action) -> {
                if (includes(parties, pairs.get(action))) {
                    if (!incoming.containsKey(target)) {
                        work.add(target);
                    }
                    incoming.computeIfAbsent(target, key -> new ArrayList<>(1)).add(new int[] {state, action});
                }
            });
        }
        return incoming;
    }
}
