package org.choreogate.integration.oracle;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.choreogate.integration.builder.Composition;

/**
 * Every order in which a composition can send to its log, as a deterministic automaton. Written as FSP properties, it
 * lets a test hold the product to exactly these orders, which says far more than a verdict does.
 */
public final class Traces {
    private static final int MAX_LENGTH = 8;

    /** @param mark null for a step that sends nothing to the log */
    record Edge(String mark, int target) {}

    private final List<Map<String, Integer>> moves = new ArrayList<>();

    Traces(List<List<Edge>> edges) {
        List<BitSet> subsets = new ArrayList<>(List.of(new BitSet()));
        close(0, subsets.get(0), edges);
        for (int i = 0; i < subsets.size(); i++) {
            Map<String, BitSet> successors = new TreeMap<>();
            subsets.get(i).stream()
                    .boxed()
                    .flatMap(state -> edges.get(state).stream())
                    .filter(edge -> edge.mark() != null)
                    .forEach(edge ->
                            close(edge.target(), successors.computeIfAbsent(edge.mark(), mark -> new BitSet()), edges));
            Map<String, Integer> row = new TreeMap<>();
            successors.forEach((mark, subset) -> {
                if (!subsets.contains(subset)) {
                    subsets.add(subset);
                }
                row.put(mark, subsets.indexOf(subset));
            });
            moves.add(row);
        }
    }

    /** The action of each send to the log that the composition has, whether or not it can run. */
    public static List<String> alphabet(Composition composition) {
        return composition.processes().keySet().stream()
                .flatMap(process -> composition.contracts().operations(process, World.LOG).keySet().stream()
                        .map(operation -> "invoke_" + World.port(process, World.LOG, operation)))
                .toList();
    }

    /** A property that every trace keeps, and nothing else does. */
    public String allowingAll(List<String> alphabet) {
        StringJoiner states = new StringJoiner(",\n", "property ALLOWED = S0,\n", "");
        for (int i = 0; i < moves.size(); i++) {
            StringJoiner choices = new StringJoiner(" | ", "(", ")").setEmptyValue("STOP");
            moves.get(i).forEach((mark, target) -> choices.add(mark + " -> S" + target));
            states.add("S" + i + " = " + choices);
        }
        return states + " + {" + String.join(", ", alphabet) + "}.\n";
    }

    /** A property that only this one trace breaks, with its last action. */
    public static String forbidding(String name, List<String> trace, List<String> alphabet) {
        StringBuilder text = new StringBuilder("property " + name + " = S0,\n");
        for (int i = 0; i < trace.size(); i++) {
            StringJoiner choices = new StringJoiner(" | ", "(", ")").setEmptyValue("STOP");
            for (String mark : alphabet) {
                if (!mark.equals(trace.get(i))) {
                    choices.add(mark + " -> FREE");
                } else if (i + 1 < trace.size()) {
                    choices.add(mark + " -> S" + (i + 1));
                }
            }
            text.append("S" + i + " = " + choices + ",\n");
        }
        return text + "FREE = ({%1$s} -> FREE) + {%1$s}.\n".formatted(String.join(", ", alphabet));
    }

    /** A trace that is as long as it can be, up to a bound. So none is a proper prefix of another. */
    public List<String> sample(Random random) {
        List<String> trace = new ArrayList<>();
        for (Map<String, Integer> row = moves.get(0); !row.isEmpty() && trace.size() < MAX_LENGTH; ) {
            String mark = List.copyOf(row.keySet()).get(random.nextInt(row.size()));
            trace.add(mark);
            row = moves.get(row.get(mark));
        }
        return trace;
    }

    private static void close(int state, BitSet subset, List<List<Edge>> edges) {
        Deque<Integer> todo = new ArrayDeque<>(List.of(state));
        while (!todo.isEmpty()) {
            int next = todo.pop();
            if (!subset.get(next)) {
                subset.set(next);
                edges.get(next).stream().filter(edge -> edge.mark() == null).forEach(edge -> todo.push(edge.target()));
            }
        }
    }
}
