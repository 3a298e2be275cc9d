package org.choreogate.bpel.rules.process;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What must happen before what. Each node of the process has two points in it: its start and its end. */
final class Precedence {
    private final List<List<Integer>> successors = new ArrayList<>();
    private final List<List<Integer>> predecessors = new ArrayList<>();

    /** @param opaque the nodes whose insides are not tied to their own start and end */
    Precedence(List<Node> nodes, Predicate<Node> opaque) {
        for (int point = 0; point < 2 * nodes.size(); point++) {
            successors.add(new ArrayList<>(2));
            predecessors.add(new ArrayList<>(2));
        }
        for (Node node : nodes) {
            add(start(node), end(node));
            Node previous = null;
            for (Node child : node.children) {
                if (!opaque.test(node)) {
                    add(start(node), start(child));
                    add(end(child), end(node));
                }
                if (node.is("sequence") && previous != null) {
                    addLink(previous, child);
                }
                previous = child;
            }
        }
    }

    static int start(Node node) {
        return 2 * node.index;
    }

    static int end(Node node) {
        return 2 * node.index + 1;
    }

    void addLink(Node source, Node target) {
        add(end(source), start(target));
    }

    /** The starts of the nodes in two lists, and all points that come after one of them. */
    BitSet after(List<Node> some, List<Node> more) {
        BitSet seen = new BitSet();
        Stream.concat(some.stream(), more.stream()).forEach(node -> visit(start(node), successors, seen, unused -> {}));
        return seen;
    }

    /** For each point, a number that it shares with just those that lie on a cycle with it. */
    int[] components() {
        Deque<Integer> finished = new ArrayDeque<>();
        BitSet seen = new BitSet();
        for (int point = 0; point < successors.size(); point++) {
            visit(point, successors, seen, finished::push);
        }
        int[] components = new int[successors.size()];
        seen.clear();
        for (int root : finished) {
            visit(root, predecessors, seen, point -> components[point] = root);
        }
        return components;
    }

    private void add(int from, int to) {
        successors.get(from).add(to);
        predecessors.get(to).add(from);
    }

    /** Depth first, without recursion. A point is reported when all after it are done. */
    private static void visit(int root, List<List<Integer>> edges, BitSet seen, IntConsumer done) {
        Deque<Integer> stack = new ArrayDeque<>(List.of(root));
        while (!stack.isEmpty()) {
            int point = stack.pop();
            if (point < 0) {
                done.accept(~point);
            } else if (!seen.get(point)) {
                seen.set(point);
                stack.push(~point);
                edges.get(point).forEach(stack::push);
            }
        }
    }
}
