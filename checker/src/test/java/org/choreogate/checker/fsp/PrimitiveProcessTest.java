package org.choreogate.checker.fsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.checker.fsp.Fsp.last;
import static org.choreogate.checker.fsp.Fsp.size;
import static org.choreogate.checker.fsp.Fsp.transitions;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.choreogate.checker.fsp.syntax.Body;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Place;
import org.choreogate.checker.fsp.syntax.Specification;
import org.choreogate.checker.lts.Lts;
import org.junit.jupiter.api.Test;

class PrimitiveProcessTest {
    @Test
    void eachActionOfASetGetsItsOwnCopyOfWhatFollows() {
        assertThat(transitions(last("P = ({a, b} -> c -> P)."))).containsExactly("0 a 1", "0 b 2", "1 c 0", "2 c 0");
    }

    @Test
    void allStopsAreOneStateAndAllEndsAnother() {
        assertThat(size("P = (a -> STOP | b -> Q | c -> END | d -> END), Q = STOP."))
                .isEqualTo("3/4");
    }

    @Test
    void anIndexPastItsRangeIsAnErrorThatIsRemembered() {
        FspCompiler compiler = Fsp.compiler("P = C[0],\nC[i:0..1] = (up -> C[i+1]).");
        assertThat(transitions(compiler.compose("P"))).containsExactly("0 up 1", "1 up ERROR");
        assertThat(compiler.undefinedIn("P")).contains(new Undefined("C.2", new Place(2, 20)));
    }

    @Test
    void aProcessThatIsErrorFailsSilentlyAtOnce() {
        assertThat(transitions(last("P = ERROR."))).containsExactly("0 tau ERROR");
    }

    @Test
    void unreachableLocalsAddToTheAlphabetButFalseGuardsDoNot() {
        Lts lts = last("P = (a -> P | when (0) b -> P), Q = (c -> END) + {d[1..2]}.");
        assertThat(lts.alphabet()).containsExactly("a", "c", "d.1", "d.2");
        assertThat(lts.states()).isOne();
    }

    @Test
    void expressionsFollowJava() {
        assertThat(last("const N = 7 P = (a[1 + 2 * 3][-N / 2][-N % 2][1 << 2 | 1][!N][3 > 2 == 1][0x10] -> P).")
                        .alphabet())
                .containsExactly("a.7.-3.-1.5.0.1.16");
    }

    @Test
    void setsCanBeCountedIndexedAndSubtracted() {
        assertThat(last("set S = {x, y, z} P = (a[#S][@(S, 1)] -> b.S\\{y} -> c[v:{[1], w}][v] -> P).")
                        .alphabet())
                .containsExactly("a.3.y", "b.x", "b.z", "c.1.1", "c.w.w");
    }

    @Test
    void labelsAreValuesOfParametersAndIndices() {
        assertThat(transitions(last("P(L='go.on) = Q[L], Q[l:{go.on, off}] = (when (l != 'off) [l] -> Q['off]).")))
                .containsExactly("0 go.on 1");
    }

    @Test
    void anIfWithoutElseStops() {
        assertThat(transitions(last("P = (a[i:0..1] -> if i then P)."))).containsExactly("0 a.0 1", "0 a.1 0");
    }

    @Test
    void aSequenceSkipsTheEndsOfItsSteps() {
        String steps = "S(I=0) = (a[I] -> END). SKIP = END. ";
        assertThat(transitions(last(steps + "P = S(1); SKIP; S(2); P."))).containsExactly("0 a.1 1", "1 a.2 0");
        assertThat(size(steps + "||BOTH = (S(1) || S(2)). P = (go -> BOTH; END)."))
                .isEqualTo("5/5");
    }

    @Test
    void relabellingReplacesTheLongestPrefixAndComesBeforeHiding() {
        assertThat(last("P = (a.b.c -> a.d -> ab -> e -> P) / {x/a, {y, z}/a.b, h/e} \\ {h}.")
                        .alphabet())
                .containsExactly("y.c", "z.c", "x.d", "ab");
    }

    @Test
    void aPropertyFailsOnWhatItDoesNotOfferAndNeverEnds() {
        Lts lts = last("property P = (a -> END) + {b}.");
        assertThat(transitions(lts)).containsExactly("0 a 1", "0 b ERROR", "1 a ERROR", "1 b ERROR");
        assertThat(lts.isEnd(1)).isFalse();
    }

    @Test
    void minimalAndDeterministicShrinkAProcess() {
        assertThat(size("minimal P = (a -> h -> a -> P) \\ {h}.")).isEqualTo("1/1");
        assertThat(size("deterministic P = (a -> b -> P | a -> c -> P).")).isEqualTo("2/3");
        assertThat(size("deterministic P = (a -> a -> P).")).isEqualTo("2/2");
        assertThat(size("deterministic P = (a -> P | a -> END).")).isEqualTo("1/1");
    }

    @Test
    void deterministicKeepsAnEndButHidesNoStopBehindIt() {
        assertThat(last("deterministic P = (a -> h -> END) \\ {h}.").isEnd(1)).isTrue();
        assertThat(last("deterministic P = (a -> END | a -> STOP).").isEnd(1)).isFalse();
        assertThat(last("deterministic P = (a -> (h -> END | h -> STOP)) \\ {h}.")
                        .isEnd(1))
                .isFalse();
        assertThat(size("deterministic P = (a -> END | a -> STOP | b -> STOP)."))
                .isEqualTo("2/2");
    }

    @Test
    void deterministicKeepsAnErrorThatNeedsNoVisibleAction() {
        assertThat(transitions(last("deterministic P = (h -> ERROR | a -> P) \\ {h}.")))
                .containsExactly("0 tau ERROR");
    }

    @Test
    void aBuiltTreeKeepsItsOrderNamesAndSpelling() {
        int count = 200_000;
        List<Definition.Local> locals = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Body next = Body.local("S" + (i + 1));
            locals.add(Definition.Local.of(
                    "S" + i, "", i % 2 == 0 ? Body.choice(List.of(Body.Branch.of("pay.12." + i, next))) : next));
        }
        locals.add(Definition.Local.of("S" + count, "", Body.choice(List.of())));
        Specification built = new Specification(List.of(
                Definition.Primitive.of("LONG", "", locals, List.of("extra.0")),
                Definition.Primitive.of("SHORT", "", List.of(Definition.Local.of("DONE", "", Body.END)), List.of()),
                Definition.Composite.of("ALL", "", List.of("SHORT", "LONG"))));

        List<Lts> components = new FspCompiler(built).compile("ALL").network().components();

        assertThat(components).extracting(Lts::name).containsExactly("SHORT", "LONG");
        assertThat(components.get(0).stateName(0)).isEqualTo("DONE");
        assertThat(components.get(1).states()).isEqualTo(count / 2 + 1);
        assertThat(components.get(1).stateName(count / 2)).isEqualTo("S" + count);
        assertThat(components.get(1).alphabet()).startsWith("pay.12.0").endsWith("extra.0");
    }

    @Test
    void propertiesProgressAndLabelsKnowWhereTheyAreWritten() {
        FspCompiler compiler =
                Fsp.compiler("property P = (a -> b -> P).\nprogress G[i:1..2] = if {a} then {c[i]}\nQ = STOP.");
        assertThat(compiler.properties()).extracting(FspCompiler.Property::at).containsExactly(new Place(1, 10));
        assertThat(compiler.progress())
                .last()
                .isEqualTo(new ProgressSet("G.2", Set.of("c.2"), Optional.of(Set.of("a")), new Place(2, 10)));
        assertThat(compiler.placeOf("b")).contains(new Place(1, 20));
        assertThat(compiler.placeOf("c.2")).contains(new Place(2, 35));
    }
}
