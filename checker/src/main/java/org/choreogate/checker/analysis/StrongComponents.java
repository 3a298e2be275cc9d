package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntUnaryOperator;

/**
 * A depth-first search that finds strongly connected components as it goes (the path-based algorithm, without
 * recursion). The graph is whatever a subclass says, and the search can be taken one step at a time.
 */
abstract class StrongComponents {
    private static final int UNSEEN = 0;
    private static final int CLOSED = -1;

    /** By node: {@link #UNSEEN}, {@link #CLOSED}, or one more than its position among the open nodes. */
    private int[] marks;

    private final IntArrayList open = new IntArrayList();

    /** Twice the position of each unfinished component's first node, plus one if an edge leaves the component. */
    private final IntArrayList roots = new IntArrayList();

    private final IntArrayList path = new IntArrayList();

    /** The edges still to follow, and where those of each node on the path begin. */
    private final IntArrayList pending = new IntArrayList();

    private final IntArrayList floors = new IntArrayList();

    StrongComponents(int expectedNodes) {
        marks = new int[expectedNodes];
    }

    /**
     * Each node's component. No edge leads to a higher number.
     *
     * @param first a node's first edge
     * @param target an edge's target, which is negative if the edge is to be left out
     */
    static int[] of(int nodes, IntUnaryOperator first, IntUnaryOperator target) {
        int[] numbers = new int[nodes];
        StrongComponents search = new StrongComponents(numbers.length) {
            private int count;

            @Override
            void expand(int node) {
                for (int edge = first.applyAsInt(node); edge < first.applyAsInt(node + 1); edge++) {
                    if (target.applyAsInt(edge) >= 0) {
                        follow(target.applyAsInt(edge));
                    }
                }
            }

            @Override
            void close(IntList members, boolean terminal) {
                for (int index = 0; index < members.size(); index++) {
                    numbers[members.getInt(index)] = count;
                }
                count++;
            }
        };
        for (int node = 0; node < numbers.length; node++) {
            search.search(node);
        }
        return numbers;
    }

    /** Calls {@link #follow} for the successors of a node that is seen for the first time. */
    abstract void expand(int node);

    /** The component is complete. Its first member is its root, and it is terminal if no edge leaves it. */
    abstract void close(IntList members, boolean terminal);

    /** A last chance to {@link #follow} more edges from the root of what would be a terminal component. */
    void extend(int root) {}

    /** The search has come back to this node. */
    void retreat(int node) {}

    final void follow(int node) {
        pending.add(node);
    }

    final boolean isSeen(int node) {
        return node < marks.length && marks[node] != UNSEEN;
    }

    /** Explores all that the node leads to. */
    final void search(int node) {
        follow(node);
        while (!isFinished()) {
            step();
        }
    }

    final boolean isFinished() {
        return path.isEmpty() && pending.isEmpty();
    }

    /** Abandons the search. The nodes are all that it has seen. */
    final void forget(IntArrayList nodes) {
        for (int index = 0; index < nodes.size(); index++) {
            marks[nodes.getInt(index)] = UNSEEN;
        }
        open.clear();
        roots.clear();
        path.clear();
        pending.clear();
        floors.clear();
    }

    final void step() {
        if (!path.isEmpty() && pending.size() == floors.topInt()) {
            leave(path.topInt());
            return;
        }
        int node = pending.popInt();
        if (!isSeen(node)) {
            enter(node);
        } else if (marks[node] == CLOSED) {
            leak();
        } else {
            int leaks = 0;
            while (roots.topInt() >> 1 >= marks[node]) {
                leaks |= roots.popInt() & 1;
            }
            roots.push(roots.popInt() | leaks);
        }
    }

    private void enter(int node) {
        marks = IntArrays.grow(marks, node + 1);
        roots.push(open.size() << 1);
        open.push(node);
        marks[node] = open.size();
        path.push(node);
        floors.push(pending.size());
        expand(node);
        IntArrays.reverse(pending.elements(), floors.topInt(), pending.size());
    }

    private void leave(int node) {
        int position = marks[node] - 1;
        if (roots.topInt() >> 1 == position) {
            boolean terminal = (roots.topInt() & 1) == 0;
            if (terminal) {
                extend(node);
                if (pending.size() > floors.topInt()) {
                    return;
                }
            }
            close(open.subList(position, open.size()), terminal);
            while (open.size() > position) {
                marks[open.popInt()] = CLOSED;
            }
            roots.popInt();
            leak();
        }
        path.popInt();
        floors.popInt();
        if (!path.isEmpty()) {
            retreat(path.topInt());
        }
    }

    private void leak() {
        if (!roots.isEmpty()) {
            roots.push(roots.popInt() | 1);
        }
    }
}
