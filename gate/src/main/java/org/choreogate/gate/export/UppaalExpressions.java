package org.choreogate.gate.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;

/** What a machine allows and does at one label, as expressions over the variable that holds its state. */
final class UppaalExpressions {
    private UppaalExpressions() {}

    /** @param states in ascending order */
    static String guard(String variable, Set<Integer> states) {
        List<String> ranges = new ArrayList<>();
        for (int low : states) {
            if (!states.contains(low - 1)) {
                int high = low;
                while (states.contains(high + 1)) {
                    high++;
                }
                String upper = variable + " <= " + high;
                ranges.add(
                        low == high
                                ? variable + " == " + low
                                : low == 0 ? upper : variable + " >= " + low + " && " + upper);
            }
        }
        return ranges.size() == 1 ? ranges.get(0) : "(" + String.join(" || ", ranges) + ")";
    }

    /** The guard has made sure that the variable is one of the keys. */
    static String update(String variable, NavigableMap<Integer, Integer> moves) {
        return variable + " = " + value(variable, List.copyOf(moves.entrySet()));
    }

    /** Halves the cases, so that the expression nests no deeper than a parser's stack allows. */
    private static String value(String variable, List<Map.Entry<Integer, Integer>> moves) {
        int target = moves.get(0).getValue();
        int change = target - moves.get(0).getKey();
        if (moves.stream().allMatch(move -> move.getValue() == target)) {
            return String.valueOf(target);
        } else if (moves.stream().allMatch(move -> move.getValue() - move.getKey() == change)) {
            return change == 0 ? variable : variable + (change > 0 ? " + " : " - ") + Math.abs(change);
        }
        int half = moves.size() / 2;
        return "(" + variable + " < " + moves.get(half).getKey() + " ? " + value(variable, moves.subList(0, half))
                + " : " + value(variable, moves.subList(half, moves.size())) + ")";
    }
}
