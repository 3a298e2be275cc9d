package org.choreogate.checker.fsp;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.checker.fsp.syntax.Specification;
import org.choreogate.checker.fsp.text.FspParser;
import org.choreogate.checker.fsp.text.FspPrinter;
import org.choreogate.checker.lts.Lts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
    /** Uses every construct, so that damage to it reaches every part of the parser and the compiler. */
    private static final String EVERYTHING =
            """
            const N = 2 range R = 0..N - 1 set S = {x, y.z, w[R]} set T = S \\ {x}
            P(I=1, L='x) = Q[0], // the start
            Q[i:R] = (when (i < N && !(i == 5)) up[j:0..i].{a, b} -> [L] -> Q[j] | S -> if I then END else STOP
                     | pick[@(S, #T - 1)] -> R2; Q[(i + 1) % N]) + {extra} / {forall [k:R] {u[k]/up[k]}} \\ {extra}.
            R2 = (r -> END). /* a step */
            property SAFE = (r -> SAFE | x -> ERROR).
            minimal ||C(M=2) = (forall [i:1..M] p[i]:P(i, 'w) || {a, b}::c:R2 || if M > 1 then SAFE) / {n/r} << {n} @ {p}.
            deterministic ||D = (C(1) || ()) >> S.
            progress G[i:R] = if {u[i]} then S
            fluent F[i:R] = <u[i], {r, x}> initially i
            assert A(K=1) = forall [i:R] ([](F[i] -> <>r) && (X x U !F[0..K]) || exists [j:R] (rigid (i < j) W u[j]))
            assert B = (A(0) <-> A) + {r}
            menu M = {r} animation V = "v.xml" target C actions {a/b} controls {c/d}
            """;

    private static final Pattern TOKEN = Pattern.compile("\\w+|->|\\|\\||\\.\\.|::|<>|\\[]|\\S|\\s+");

    private static void compileAll(Specification specification) {
        FspCompiler compiler = new FspCompiler(specification, Limits.none().withStates(2_000));
        compiler.processes().forEach(process -> compiler.compile(process.name()));
        compiler.progress();
        compiler.assertions();
    }

    private static String error(String text) {
        FspException error = catchThrowableOfType(FspException.class, () -> compileAll(FspParser.parse(text)));
        assertThat(error).as(text).isNotNull();
        return error.at().line() + ":" + error.at().column() + " " + error.getMessage();
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = " => ",
            quoteCharacter = '`',
            textBlock =
                    """
                    P = (a -> P) => 1:13 expected '.' at the end of P but found the end of the file
                    P = (a -> p). => 1:12 expected '->' but found ')'
                    P = (A -> P). => 1:6 expected an action label
                    P = (a -> P || b -> P). => 1:13 expected '|' or ')' but found '||'
                    p = STOP. => 1:1 expected a definition but found 'p'
                    P = (tau -> P). => 1:6 tau is the silent action
                    P = (a -> P) ? => 1:14 the character '?' has no meaning in FSP
                    P = STOP. /* open => 1:11 this comment is never closed
                    const N = 99999999999 => 1:11 99999999999 is not an integer of 32 bits
                    const N = 1 / 0 => 1:13 division by zero
                    const N = M => 1:11 M is not defined
                    const N = 'a + 1 => 1:12 a number is needed here
                    range R = 2..1 => 1:7 the range 2..1 is empty
                    range R = 0..1 P = Q[R]. => 1:22 R has several values
                    P = STOP. P = END. => 1:11 P is defined twice
                    P = Q[0], Q[0..1] = STOP, Q[1] = END. => 1:27 Q.1 is defined twice
                    P = Q, Q = P. => 1:12 P leads back to itself with no action
                    P = Q, END = STOP. => 1:8 END is built in
                    ||C = (P). => 1:8 the process P is not defined
                    P = STOP. ||C = P(1). => 1:17 P takes 0 arguments, not 1
                    Q = (a -> Q). P = Q; END. => 1:19 Q never reaches END
                    property P = (a -> P | a -> STOP). => 1:10 the property P must be deterministic
                    fluent F = <a, a> => 1:8 a both initiates and terminates F
                    assert A = []F => 1:14 there is no fluent or assertion F
                    import P = "p.aut" => 1:1 'import' is an extension of LTSA that is not supported
                    ||C = (C). => 1:8 definitions use each other too deeply
                    P = P; END. => 1:5 definitions use each other too deeply
                    assert A = []A => 1:8 definitions use each other too deeply
                    P = (a[0..2000000000] -> P). => 1:8 this expands to more than 5000000
                    P = (a[0..9999][0..9999] -> P). => 1:17 this expands to more than 5000000
                    ||C(L='a) = C('[L][L]). => 1:16 a label grows longer than 2000 characters
                    """)
    void anErrorNamesItsLineColumnAndCause(String text, String expected) {
        assertThat(error(text)).startsWith(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = " => ",
            quoteCharacter = '`',
            value = {
                "const N = => (", "const N = => -", "const N = 1 => +1", "P = => (a->", "P = => `if 1 then `",
                "set S = => {", "const N = => '[", "||C = => (", "||C = => a:", "assert A = => !",
                "assert A = a => &&a", "||C = P/{ => forall[1]{", "const N = => ((1+1+1)+"
            })
    void endlessNestingIsRefused(String start, String repeated) {
        assertThat(error(start + repeated.repeat(100_000))).endsWith("this is nested more than 400 deep");
    }

    @Test
    void aDoublingRecursionIsRefused() {
        assertThat(error("P = END. ||C(N=60) = if N then (C(N-1) || C(N-1)) else P."))
                .contains("expands to more");
        assertThat(
                        error(
                                "assert A = B(60) assert B(N=0) = C(N) assert C(N=0) = forall [i:1..3000] forall [j:1..3000] a"))
                .contains("expands to more");
    }

    @Test
    void lineEndsAndAByteOrderMarkMakeNoDifference() {
        for (String end : List.of("\n", "\r\n", "\r")) {
            assertThat(error("\uFEFF// one" + end + "/* two" + end + "*/ P = ?"))
                    .startsWith("3:8 ");
        }
    }

    @Test
    void textInAnotherEncodingIsSaidToBe() {
        assertThat(error(new String("P = STOP.".getBytes(UTF_16), UTF_8))).contains("UTF-8");
    }

    @Test
    void damagedTextGivesAClearErrorOrSurvivesPrinting() {
        List<String> tokens =
                TOKEN.matcher(EVERYTHING).results().map(MatchResult::group).toList();
        Random random = new Random(1);
        int accepted = 0;
        for (int round = 0; round < 10_000; round++) {
            List<String> damaged = new ArrayList<>(tokens);
            for (int edits = round == 0 ? 0 : 1 + random.nextInt(2); edits > 0; edits--) {
                int at = random.nextInt(damaged.size());
                String other = tokens.get(random.nextInt(tokens.size()));
                damaged.set(at, List.of("", other, damaged.get(at) + other).get(random.nextInt(3)));
            }
            String text = String.join("", damaged);
            Specification specification;
            try {
                specification = FspParser.parse(text);
                compileAll(specification);
            } catch (FspException e) {
                assertThat(round).as(e.getMessage()).isPositive();
                assertThat(e.at().line())
                        .as(text)
                        .isBetween(1, (int) text.lines().count() + 1);
                continue;
            } catch (LimitReached e) {
                continue;
            }
            accepted++;
            Specification reread = FspParser.parse(FspPrinter.print(specification));
            assertThat(meaning(reread)).as(text).isEqualTo(meaning(specification));
        }
        assertThat(accepted).isGreaterThan(500);
    }

    private static List<Object> meaning(Specification specification) {
        FspCompiler compiler = new FspCompiler(specification);
        List<Object> meaning = new ArrayList<>();
        for (Definition.Behaviour process : compiler.processes()) {
            for (Lts lts : compiler.compile(process.name()).network().components()) {
                meaning.add(List.of(lts.name(), lts.alphabet(), Fsp.transitions(lts)));
            }
        }
        compiler.progress().forEach(set -> meaning.add(List.of(set.name(), set.actions(), set.condition())));
        compiler.assertions().forEach(assertion -> meaning.add(List.of(assertion.name(), assertion.fluents())));
        return meaning;
    }
}
