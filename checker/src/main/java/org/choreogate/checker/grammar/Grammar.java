package org.choreogate.checker.grammar;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A context-free grammar in the shape of procedures. Each nonterminal is a place in one, and derives what can happen
 * from there until the procedure returns. A return gives an answer, on which the caller's next place depends.
 *
 * @param <T> the terminals
 */
public final class Grammar<T> {
    private final List<List<Rule<T>>> rules = new ArrayList<>();

    sealed interface Rule<T> {}

    record Step<T>(T terminal, int weight, int next) implements Rule<T> {}

    record Call<T>(int callee, Map<Object, Integer> nextByAnswer) implements Rule<T> {}

    record Return<T>(Object answer) implements Rule<T> {}

    /** Adds so many nonterminals, and returns the number of the first. */
    public int addNonterminals(int count) {
        int first = rules.size();
        for (int i = 0; i < count; i++) {
            rules.add(new ArrayList<>(2));
        }
        return first;
    }

    /** @param weight what the terminal adds to the length of a word */
    public void addStep(int from, T terminal, int weight, int next) {
        rules.get(from).add(new Step<>(terminal, weight, next));
    }

    public void addCall(int from, int callee, Map<?, Integer> nextByAnswer) {
        rules.get(from).add(new Call<>(callee, new LinkedHashMap<>(nextByAnswer)));
    }

    public void addReturn(int from, Object answer) {
        rules.get(from).add(new Return<>(answer));
    }

    List<Rule<T>> rules(int nonterminal) {
        return rules.get(nonterminal);
    }
}
