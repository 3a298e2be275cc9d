package org.choreogate.checker.fsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.checker.fsp.Fsp.last;
import static org.choreogate.checker.fsp.Fsp.size;
import static org.choreogate.checker.fsp.Fsp.transitions;

import java.util.List;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Question;
import org.choreogate.checker.analysis.Search;
import org.choreogate.checker.lts.Lts;
import org.junit.jupiter.api.Test;

class CompositeProcessTest {
    private static final String PARTS = "A = (a -> s -> A). B = (b -> s -> B). ||AB = (A || B). ";

    private static List<Lts> components(String text) {
        return Fsp.compiler(text).compile("C").network().components();
    }

    private static boolean deadlocks(String text) {
        return !Search.unreduced(Fsp.compiler(text).compile("C").settled(), Question.DEADLOCKS, Limits.none())
                .witnesses()
                .isEmpty();
    }

    @Test
    void labellingCopiesAndSharingDoesNot() {
        assertThat(components(PARTS + "||C = (p[i:1..2]:A || {x, y}::z:B)."))
                .extracting(Lts::alphabet)
                .containsExactly(
                        List.of("p.1.a", "p.1.s"),
                        List.of("p.2.a", "p.2.s"),
                        List.of("x.z.b", "y.z.b", "x.z.s", "y.z.s"));
    }

    @Test
    void relabellingSeesThePrefix() {
        assertThat(last(PARTS + "||C = p:A / {q/p.a, r/s}.").alphabet()).containsExactlyInAnyOrder("q", "p.s");
    }

    @Test
    void processesInParenthesesAreRelabelledBeforeTheyAreComposed() {
        assertThat(size(PARTS + "||C = (A || B) / {a/b}.")).isEqualTo("2/2");
    }

    @Test
    void aNamedCompositeIsRelabelledAfterItIsComposed() {
        assertThat(size(PARTS + "||C = AB / {a/b}.")).isEqualTo("4/5");
        assertThat(components(PARTS + "||C = AB / {c/b}.")).hasSize(2);
    }

    @Test
    void hidingStaysFlatAndKeepsCopiesApart() {
        String text = PARTS + "||H = AB \\ {s}. S = STOP + {s}. ||C = (H || H / {c/a, d/b} || S).";
        assertThat(components(text)).hasSize(5);
        assertThat(size(text)).isEqualTo("16/40");
        assertThat(last(text).alphabet()).containsExactlyInAnyOrder("a", "b", "c", "d", "s");
    }

    @Test
    void sharingLeavesHiddenActionsAlone() {
        assertThat(size(PARTS + "||H = A \\ {s}. ||C = {x, y}::H.")).isEqualTo("2/3");
    }

    @Test
    void anInterfaceKeepsWhatItsPrefixesMatch() {
        assertThat(last(PARTS + "||C = (p:A || q:B) @ {p}.").alphabet()).containsExactlyInAnyOrder("p.a", "p.s");
    }

    @Test
    void priorityTreatsHiddenActionsAsTau() {
        String text = "P = (h -> P | v -> P). ||H = P \\ {h}. ";
        assertThat(transitions(last(text + "||C = H >> {v, h}."))).containsExactly("0 tau 0");
        assertThat(transitions(last(text + "||C = H << {v, h}."))).containsExactly("0 v 0");
    }

    @Test
    void aCompositeMayUseItselfWithOtherArguments() {
        assertThat(components("P = (a -> P). ||C(N=3) = if N > 0 then ([N]:P || C(N - 1))."))
                .extracting(Lts::name)
                .containsExactly("3:P", "2:P", "1:P");
    }

    @Test
    void minimalPassesOverStatesWithOnlySilentSteps() {
        assertThat(size("P = (a -> (h -> b -> P | k -> c -> P)). minimal ||C = P \\ {h, k}."))
                .isEqualTo("3/4");
    }

    @Test
    void aCompositePropertyIsMadeDeterministic() {
        assertThat(transitions(last("P = (a -> h -> b -> P). property ||C = P \\ {h}.")))
                .containsExactlyInAnyOrder("0 a 1", "0 b ERROR", "1 a ERROR", "1 b 0");
    }

    @Test
    void aProcessWithoutAnEndNeedNotEnd() {
        assertThat(deadlocks("P = (get -> END). L = (get -> L). ||C = (P || L)."))
                .isFalse();
        assertThat(deadlocks("P = (get -> END). property L = (get -> END). ||C = (P || L)."))
                .isFalse();
    }

    @Test
    void oneThatHasActionsOfItsOwnIsLeftInADeadlock() {
        assertThat(deadlocks("P = (get -> END). L = (get -> work -> L). ||C = (P || L)."))
                .isTrue();
    }

    @Test
    void stopBesideEndIsADeadlock() {
        assertThat(deadlocks("P = (a -> END). Q = (a -> STOP). ||C = (P || Q)."))
                .isTrue();
    }

    @Test
    void theEndsOfACompositeAreOneState() {
        assertThat(size("P = ({a, b} -> END). L = (a -> M | b -> L), M = (a -> M). ||C = (P || L)."))
                .isEqualTo("2/2");
    }
}
