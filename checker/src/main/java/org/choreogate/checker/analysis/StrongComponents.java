package org.choreogate.checker.analysis;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Tarjan's algorithm, without recursion. */
final class StrongComponents {
    private StrongComponents() {}

    /** Each node's component. No edge leads to a component with a higher number. */
    static int[] of(int[][] successors) {
        int[] first = new int[successors.length + 1];
        for (int node = 0; node < successors.length; node++) {
            first[node + 1] = first[node] + successors[node].length;
        }
        int[] targets = new int[first[successors.length]];
        for (int node = 0; node < successors.length; node++) {
            System.arraycopy(successors[node], 0, targets, first[node], successors[node].length);
        }
        return of(successors.length, first, edge -> targets[edge]);
    }

    /** The edges of a node start at {@code first[node]}. An edge with a negative target is left out. */
    static int[] of(int nodes, int[] first, IntUnaryOperator target) {
        int[] component = new int[nodes];
        Arrays.fill(component, -1);
        int[] order = new int[nodes];
        int[] low = new int[nodes];
        int[] next = Arrays.copyOf(first, nodes);
        int[] path = new int[nodes];
        int[] open = new int[nodes];
        int visited = 0;
        int openSize = 0;
        int count = 0;
        for (int root = 0; root < nodes; root++) {
            int depth = order[root] == 0 ? 0 : -1;
            path[0] = root;
            while (depth >= 0) {
                int node = path[depth];
                if (order[node] == 0) {
                    order[node] = ++visited;
                    low[node] = visited;
                    open[openSize++] = node;
                }
                if (next[node] < first[node + 1]) {
                    int successor = target.applyAsInt(next[node]++);
                    if (successor >= 0 && order[successor] == 0) {
                        path[++depth] = successor;
                    } else if (successor >= 0 && component[successor] < 0) {
                        low[node] = Math.min(low[node], order[successor]);
                    }
                    continue;
                }
                if (--depth >= 0) {
                    low[path[depth]] = Math.min(low[path[depth]], low[node]);
                }
                if (low[node] == order[node]) {
                    while (component[node] < 0) {
                        component[open[--openSize]] = count;
                    }
                    count++;
                }
            }
        }
        return component;
    }
}
