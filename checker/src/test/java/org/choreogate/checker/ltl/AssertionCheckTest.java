package org.choreogate.checker.ltl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.Model;
import org.choreogate.checker.fsp.text.FspParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssertionCheckTest {
    private static final Set<String> EXCUSES = Set.of("full");
    private static final String FLUENTS = " fluent F = <a, b> fluent G = <c, {a, b}> initially 1 ";

    /** Checks in both ways, which must agree. The label {@code h} is not seen. */
    private static Optional<Violation> check(String processes, String formula) {
        FspCompiler compiler = new FspCompiler(FspParser.parse(processes + FLUENTS + "assert A = " + formula));
        Model model = compiler.compile("P");
        Map<String, String> actions = new LinkedHashMap<>();
        model.alphabet().forEach(label -> actions.put(label, label));
        actions.remove("h");
        Assertion assertion = compiler.assertions().get(0);
        Optional<Violation> whole =
                new AssertionCheck(model.network(), actions, EXCUSES, false, Limits.none()).check(assertion);
        assertThat(new AssertionCheck(model.network(), actions, EXCUSES, true, Limits.none())
                        .check(assertion)
                        .isPresent())
                .as(processes + formula)
                .isEqualTo(whole.isPresent());
        return whole;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
                    (a -> b -> P)                      ; a                      ; true
                    (a -> b -> P)                      ; F                      ; true
                    (a -> b -> P)                      ; G                      ; false
                    (a -> b -> P)                      ; [](a -> X b)           ; true
                    (a -> d -> b -> P)                 ; [](a -> X b)           ; false
                    (a -> h -> b -> P)                 ; [](a -> X b)           ; true
                    (a -> STOP)                        ; [](a -> X b)           ; true
                    (a -> d -> b -> P)                 ; [](d -> F)             ; true
                    (a -> STOP)                        ; !b W c                 ; true
                    (a -> STOP)                        ; !b U c                 ; false
                    (a -> END)                         ; [](a -> <>b)           ; false
                    (a -> b -> END)                    ; [](a -> <>b)           ; true
                    (a -> END)                         ; []<>a                  ; false
                    (a -> END)                         ; <>[]F                  ; true
                    (a -> Q), Q = (h -> Q)             ; []<>a                  ; false
                    (a -> P | b -> P)                  ; []<>a && []<>b         ; true
                    (a -> P | b -> P)                  ; <>(a && X a && X X b)  ; true
                    (a -> P | b -> P)                  ; <>[]a                  ; false
                    (a -> P | b -> Q), Q = (b -> Q)    ; <>[]b                  ; true
                    (a -> P | b -> Q), Q = (b -> Q)    ; []<>a                  ; false
                    (a -> P | b -> Q), Q = (b -> Q)    ; []<>a -> []<>c         ; true
                    (a -> P | b -> Q), Q = (b -> Q)    ; <>a || []b             ; true
                    (a -> P)                           ; []<>!a                 ; false
                    (a -> Q), Q = (full -> Q)          ; [](a -> <>b)           ; true
                    (a -> Q), Q = (full -> Q)          ; <>[]b                  ; true
                    (a -> ERROR)                       ; <>b                    ; true
                    (a -> b -> P)                      ; forall [i:0..1] rigid i ; false
                    (a -> b -> P)                      ; exists [i:0..1] rigid i ; true
                    """)
    void aFormulaHoldsUnderFairChoice(String body, String formula, boolean holds) {
        assertThat(check("P = " + body + ".", formula).isEmpty()).isEqualTo(holds);
    }

    @Test
    void aSafetyViolationIsAShortestTrace() {
        assertThat(check("P = (a -> (b -> P | d -> c -> P)).", "[](c -> !F)"))
                .contains(new Violation(List.of("a", "d", "c"), Optional.empty()));
    }

    @Test
    void aBrokenPromiseShowsWhatIsRepeatedInstead() {
        assertThat(check("P = (a -> (b -> P | d -> Q)), Q = (c -> Q).", "[](a -> <>b)"))
                .contains(new Violation(List.of("a", "d"), Optional.of(Set.of("c"))));
    }

    @Test
    void anAssertionThatOnlyNamesAConditionIsNotCheckedAlone() {
        String text = FLUENTS + "assert BOTH = (F && G) assert LIVE = []<>BOTH assert DEAD = !LIVE assert FIRST = a";
        assertThat(new FspCompiler(FspParser.parse(text)).assertions())
                .extracting(Assertion::name)
                .containsExactly("LIVE", "DEAD", "FIRST");
    }

    @Test
    void assertionsOverManyFluentsKeepTheReductions() {
        FspCompiler compiler = new FspCompiler(
                FspParser.parse(
                        """
                range R = 1..30
                CLIENT = (ask -> enter -> leave -> CLIENT).
                LOCK = (enter -> leave -> LOCK).
                ||P = (c[R]:CLIENT || c[R]::LOCK).
                fluent IN[i:R] = <c[i].enter, c[i].leave>
                assert ALONE = []!(IN[1] && IN[2..30])
                assert SERVED = forall [i:1..2] [](c[i].ask -> <>c[i].leave)
                """));
        Model model = compiler.compile("P");
        Map<String, String> actions =
                model.alphabet().stream().collect(Collectors.toMap(label -> label, label -> label));
        AssertionCheck check = new AssertionCheck(
                model.network(), actions, Set.of(), true, Limits.none().withStates(100_000));
        assertThat(compiler.assertions()).hasSize(2).allSatisfy(assertion -> assertThat(check.check(assertion))
                .isEmpty());
    }

    /** A formula's text, and its value at each position of a word that ends in a loop. */
    private record Sample(String text, IntPredicate holds) {}

    @Test
    void onASingleEndlessRunEveryFormulaMeansWhatItsDefinitionSays() {
        Random random = new Random(2);
        for (int round = 0; round < 3_000; round++) {
            String stem = word(random, random.nextInt(3));
            String loop = word(random, 1 + random.nextInt(3));
            Sample sample = sample(random, 3, stem + loop + loop, loop.length());
            String process = "P = " + (stem.isEmpty() ? "Q" : prefix(stem)) + ", Q = " + prefix(loop) + ".";
            assertThat(check(process, sample.text()).isEmpty())
                    .as(process + " " + sample.text())
                    .isEqualTo(sample.holds().test(0));
        }
    }

    private static String word(Random random, int length) {
        return random.ints(length, 'a', 'e').mapToObj(Character::toString).collect(Collectors.joining());
    }

    private static String prefix(String word) {
        return "(" + word.replaceAll("\\w", "$0 -> ") + "Q)";
    }

    /** The word holds its loop twice, since fluents repeat only from the second time on. */
    private static Sample sample(Random random, int depth, String word, int loop) {
        if (depth == 0) {
            char action = (char) random.nextInt('a', 'e');
            return action == 'd'
                    ? new Sample("F", at -> word.lastIndexOf('a', at) > word.lastIndexOf('b', at))
                    : new Sample(String.valueOf(action), at -> word.charAt(at) == action);
        }
        Sample left = sample(random, random.nextInt(depth), word, loop);
        Sample right = sample(random, depth - 1, word, loop);
        IntPredicate p = left.holds();
        IntPredicate q = right.holds();
        IntUnaryOperator next = at -> at + 1 < word.length() ? at + 1 : word.length() - loop;
        IntFunction<IntStream> future = at -> IntStream.iterate(at, next).limit(word.length());
        IntFunction<OptionalInt> decided =
                at -> future.apply(at).filter(q.or(p.negate())).findFirst();
        String binary = "(" + left.text() + " %s " + right.text() + ")";
        return switch (random.nextInt(10)) {
            case 0 -> new Sample("!" + right.text(), q.negate());
            case 1 -> new Sample("X " + right.text(), at -> q.test(next.applyAsInt(at)));
            case 2 -> new Sample("[]" + right.text(), at -> future.apply(at).allMatch(q));
            case 3 -> new Sample("<>" + right.text(), at -> future.apply(at).anyMatch(q));
            case 4 -> new Sample(binary.formatted("&&"), p.and(q));
            case 5 -> new Sample(binary.formatted("||"), p.or(q));
            case 6 -> new Sample(binary.formatted("->"), p.negate().or(q));
            case 7 -> new Sample(binary.formatted("<->"), at -> p.test(at) == q.test(at));
            case 8 ->
                new Sample(
                        binary.formatted("U"), at -> decided.apply(at).stream().anyMatch(q));
            default ->
                new Sample(
                        binary.formatted("W"), at -> decided.apply(at).stream().allMatch(q));
        };
    }
}
