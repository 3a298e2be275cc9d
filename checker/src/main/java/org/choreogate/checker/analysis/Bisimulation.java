package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.checker.lts.Graph;
import org.choreogate.checker.lts.Lts;

/**
 * The coarsest branching bisimulation of a graph, by signature refinement. A state's signature is the set of pairs of
 * action and block that it can do after silent steps within its own block. Each round recomputes only the signatures
 * that the previous round can have changed. Negative targets are blocks of their own. Without {@code tau}, this is
 * strong bisimulation.
 */
final class Bisimulation {
    /** By state, numbered in the order of their first states. */
    final int[] blocks;

    final Graph quotient;

    /** The graph with each silent cycle as one node. Silent edges lead to lower numbers. */
    private final Graph nodes;

    private final Graph reversed;
    private final int[] blockOfNode;
    private final Signature[] signatures;
    private final IntArrayList blockSizes = new IntArrayList();
    private final LongArrayList scratch = new LongArrayList();
    private final boolean[] stale;

    private static final class Signature {
        final int block;
        final long[] moves;

        Signature(int block, long[] moves) {
            this.block = block;
            this.moves = moves;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Signature signature
                    && block == signature.block
                    && Arrays.equals(moves, signature.moves);
        }

        @Override
        public int hashCode() {
            long hash = block;
            for (long move : moves) {
                hash = HashCommon.mix(hash + move);
            }
            return (int) hash;
        }
    }

    Bisimulation(Graph graph, boolean keepDivergence, Meter meter) {
        int[] nodeOf = StrongComponents.of(
                graph.states(), graph::first, edge -> graph.action(edge) == Lts.TAU ? graph.target(edge) : -1);
        int count = 0;
        for (int node : nodeOf) {
            count = Math.max(count, node + 1);
        }
        nodes = Quotient.collapse(graph, nodeOf, count, keepDivergence);
        reversed = reverse(nodes);
        blockOfNode = new int[count];
        signatures = new Signature[count];
        stale = new boolean[count];
        blockSizes.add(count);
        IntArrayList changed = new IntArrayList(count);
        for (int node = 0; node < count; node++) {
            changed.add(node);
        }
        while (!changed.isEmpty()) {
            changed = refine(affectedBy(changed), meter);
        }
        blocks = new int[nodeOf.length];
        int[] numbers = new int[blockSizes.size()];
        int numbered = 0;
        for (int state = 0; state < blocks.length; state++) {
            int block = blockOfNode[nodeOf[state]];
            numbers[block] = numbers[block] == 0 ? ++numbered : numbers[block];
            blocks[state] = numbers[block] - 1;
        }
        Arrays.setAll(blockOfNode, node -> numbers[blockOfNode[node]] - 1);
        quotient = Quotient.collapse(nodes, blockOfNode, numbered, false);
    }

    private static Graph reverse(Graph graph) {
        Graph.Builder result = new Graph.Builder();
        for (int state = 0; state < graph.states(); state++) {
            for (int edge = graph.first(state); edge < graph.first(state + 1); edge++) {
                if (graph.target(edge) >= 0) {
                    result.add(graph.target(edge), graph.action(edge) == Lts.TAU ? Lts.TAU : 0, state);
                }
            }
        }
        return result.build(graph.states());
    }

    /** The nodes that changed their block, their predecessors, and all that inherit from those; in ascending order. */
    private IntArrayList affectedBy(IntArrayList changed) {
        IntArrayList affected = new IntArrayList();
        for (int index = 0; index < changed.size(); index++) {
            int node = changed.getInt(index);
            markStale(node, affected);
            for (int edge = reversed.first(node); edge < reversed.first(node + 1); edge++) {
                markStale(reversed.target(edge), affected);
            }
        }
        for (int index = 0; index < affected.size(); index++) {
            int node = affected.getInt(index);
            for (int edge = reversed.first(node);
                    edge < reversed.first(node + 1) && reversed.action(edge) == Lts.TAU;
                    edge++) {
                if (blockOfNode[reversed.target(edge)] == blockOfNode[node]) {
                    markStale(reversed.target(edge), affected);
                }
            }
        }
        Arrays.sort(affected.elements(), 0, affected.size());
        return affected;
    }

    private void markStale(int node, IntArrayList affected) {
        if (!stale[node]) {
            stale[node] = true;
            affected.add(node);
        }
    }

    /** Splits blocks by the new signatures, and returns the nodes that got another block. */
    private IntArrayList refine(IntArrayList affected, Meter meter) {
        Map<Signature, IntArrayList> groups = new LinkedHashMap<>();
        for (int index = 0; index < affected.size(); index++) {
            int node = affected.getInt(index);
            stale[node] = false;
            Signature before = signatures[node];
            signatures[node] = sign(node);
            meter.addWork(1 + scratch.size() / 8);
            // Until now all nodes of a block had the same moves. Those that still have them stay together.
            if (before == null || !Arrays.equals(before.moves, signatures[node].moves)) {
                groups.computeIfAbsent(signatures[node], signature -> new IntArrayList())
                        .add(node);
                blockSizes.elements()[blockOfNode[node]]--;
            }
        }
        List<IntArrayList> largestFirst = new ArrayList<>(groups.values());
        largestFirst.sort((one, other) -> other.size() - one.size());
        IntArrayList changed = new IntArrayList();
        for (IntArrayList group : largestFirst) {
            int block = blockOfNode[group.getInt(0)];
            if (blockSizes.getInt(block) == 0) {
                blockSizes.set(block, group.size());
                continue;
            }
            for (int index = 0; index < group.size(); index++) {
                blockOfNode[group.getInt(index)] = blockSizes.size();
            }
            blockSizes.add(group.size());
            changed.addAll(group);
        }
        return changed;
    }

    private Signature sign(int node) {
        scratch.clear();
        for (int edge = nodes.first(node); edge < nodes.first(node + 1); edge++) {
            int target = nodes.target(edge);
            int block = target < 0 ? target : blockOfNode[target];
            if (nodes.action(edge) == Lts.TAU && block == blockOfNode[node]) {
                scratch.addElements(scratch.size(), signatures[target].moves);
            } else {
                scratch.add((long) nodes.action(edge) << 32 | Integer.toUnsignedLong(block));
            }
        }
        long[] moves = scratch.elements();
        Arrays.sort(moves, 0, scratch.size());
        int distinct = 0;
        for (int index = 0; index < scratch.size(); index++) {
            if (index == 0 || moves[index] != moves[distinct - 1]) {
                moves[distinct++] = moves[index];
            }
        }
        return new Signature(blockOfNode[node], Arrays.copyOf(moves, distinct));
    }
}
