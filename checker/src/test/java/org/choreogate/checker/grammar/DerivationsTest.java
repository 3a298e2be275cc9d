package org.choreogate.checker.grammar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.choreogate.checker.lts.Lts;
import org.junit.jupiter.api.Test;

class DerivationsTest {
    private static final String DONE = "done";

    /** P = open P close | nothing, or without the second choice. */
    private static Grammar<String> brackets(boolean canStop) {
        Grammar<String> grammar = new Grammar<>();
        grammar.addNonterminals(4);
        grammar.addStep(0, "open", 1, 1);
        grammar.addCall(1, 0, Map.of(DONE, 2));
        grammar.addStep(2, "close", 1, 3);
        grammar.addReturn(3, DONE);
        if (canStop) {
            grammar.addReturn(0, DONE);
        }
        return grammar;
    }

    private static ToIntBiFunction<Integer, String> atMostOpen(int most) {
        return (open, letter) ->
                letter.equals("open") ? open == most ? Lts.ERROR : open + 1 : open == 0 ? Lts.ERROR : open - 1;
    }

    @Test
    void aViolationAtDepthFiveHundredIsFoundWithItsNesting() {
        List<Derivations.Letter<String>> run = new Derivations<>(brackets(true), 0, atMostOpen(500))
                .violation()
                .orElseThrow();
        assertThat(run).hasSize(501).endsWith(new Derivations.Letter<>("open", 500));
    }

    @Test
    void bracketsNeverOpenAfterTheyClose() {
        ToIntBiFunction<Integer, String> automaton =
                (closed, letter) -> letter.equals("close") ? 1 : closed == 1 ? Lts.ERROR : 0;
        assertThat(new Derivations<>(brackets(true), 0, automaton).violation()).isEmpty();
    }

    @Test
    void aRunThatNeverReturnsCountsToo() {
        Derivations<String> endless = new Derivations<>(brackets(false), 0, atMostOpen(3));
        assertThat(endless.violation().orElseThrow()).hasSize(4);
        assertThat(endless.callWithoutReturn()).isPresent();
        assertThat(new Derivations<>(brackets(true), 0, (state, letter) -> 0).callWithoutReturn())
                .isEmpty();
    }

    private record Configuration(List<Integer> stack, int place, int state) {}

    @Property(seed = "11", tries = 400)
    void theShortestViolationIsThatOfASearchWithAStack(@ForAll long seed) {
        Random random = new Random(seed);
        Grammar<Integer> grammar = new Grammar<>();
        int places = 6;
        grammar.addNonterminals(places);
        for (int place = 0; place < places; place++) {
            grammar.addStep(place, random.nextInt(3), 1, random.nextInt(places));
            if (random.nextInt(3) == 0) {
                grammar.addReturn(place, DONE);
            } else if (place > 0 && random.nextBoolean()) {
                grammar.addCall(place, 0, Map.of(DONE, random.nextInt(places)));
            }
        }
        int[] table = random.ints(12, 0, 4).toArray();
        table[3 + random.nextInt(9)] = Lts.ERROR;
        ToIntBiFunction<Integer, Integer> automaton = (state, letter) -> table[3 * state + letter];
        int longest = 7;
        Optional<Integer> found =
                new Derivations<>(grammar, 0, automaton).violation().map(List::size);
        assertThat(found.filter(size -> size <= longest)).isEqualTo(search(grammar, automaton, longest));
    }

    /** Every call goes to place 0, which makes no call, so the stack is no deeper than the word is long. */
    private static Optional<Integer> search(
            Grammar<Integer> grammar, ToIntBiFunction<Integer, Integer> automaton, int longest) {
        Set<Configuration> layer = Set.of(new Configuration(List.of(), 0, 0));
        for (int length = 1; length <= longest; length++) {
            Set<Configuration> next = new HashSet<>();
            Set<Configuration> seen = new HashSet<>(layer);
            Deque<Configuration> work = new ArrayDeque<>(layer);
            while (!work.isEmpty()) {
                Configuration now = work.remove();
                List<Integer> stack = now.stack();
                for (Grammar.Rule<Integer> rule : grammar.rules(now.place())) {
                    Configuration silent = now;
                    if (rule instanceof Grammar.Step<Integer> step) {
                        next.add(new Configuration(
                                stack, step.next(), automaton.applyAsInt(now.state(), step.terminal())));
                    } else if (rule instanceof Grammar.Call<Integer> call) {
                        silent = new Configuration(
                                Stream.concat(Stream.of(call.nextByAnswer().get(DONE)), stack.stream())
                                        .toList(),
                                call.callee(),
                                now.state());
                    } else if (!stack.isEmpty()) {
                        silent = new Configuration(stack.subList(1, stack.size()), stack.get(0), now.state());
                    }
                    if (seen.add(silent)) {
                        work.add(silent);
                    }
                }
            }
            if (next.stream().anyMatch(configuration -> configuration.state() == Lts.ERROR)) {
                return Optional.of(length);
            }
            layer = next;
        }
        return Optional.empty();
    }
}
