package org.choreogate.checker.fsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.choreogate.checker.fsp.syntax.Body;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Specification;
import org.choreogate.checker.fsp.text.FspParser;
import org.choreogate.checker.fsp.text.FspPrinter;
import org.junit.jupiter.api.Test;

class PrinterTest {
    private static String reprinted(String text) {
        return FspPrinter.print(FspParser.parse(text)).strip();
    }

    @Test
    void aBuiltProcessPrintsWithItsCommentsAndWithNumbersAsIndices() {
        Body choice = Body.choice(
                List.of(Body.Branch.of("pay.12.-1.x", Body.local("S1")), Body.Branch.of("fail", Body.ERROR)));
        List<Definition.Local> locals = List.of(
                Definition.Local.of("S0", "shop.bpel:12", choice),
                Definition.Local.of("S1", "", Body.choice(List.of())));
        Specification built = new Specification(List.of(
                Definition.Primitive.of("SHOP", "The shop", locals, List.of("idle.0")),
                Definition.Composite.of("ALL", "", List.of("SHOP", "SHOP"))));

        assertThat(FspPrinter.print(built))
                .isEqualTo(
                        """
                        // The shop
                        SHOP = S0,
                        // shop.bpel:12
                        S0 = (pay[12][-1].x -> S1 | fail -> ERROR),
                        S1 = STOP
                            + {idle[0]}.

                        ||ALL = (SHOP || SHOP).
                        """);
    }

    @Test
    void noCommentCanBreakOut() {
        String comment = "a */ B = STOP.\nC = STOP.\rD = STOP.\u0000E = STOP.\u2028F = STOP. /*";
        Definition process =
                Definition.Primitive.of("P", comment, List.of(Definition.Local.of("S", comment, Body.END)), List.of());

        String text = FspPrinter.print(new Specification(List.of(process)));

        assertThat(text).doesNotContain("\r", "\u0000", "\u2028");
        assertThat(reprinted(text)).isEqualTo("P = S,\nS = END.");
    }

    @Test
    void expressionsKeepOnlyTheParenthesesThatLtsaNeeds() {
        assertThat(reprinted("const N = ((1 + 2) * (3 * 4)) - (-(-5)) + (6 * 7)"))
                .isEqualTo("const N = (1 + 2) * (3 * 4) - -(-5) + 6 * 7");
        assertThat(reprinted("const N = 1 < 2")).isEqualTo("const N = (1 < 2)");
    }

    @Test
    void formulasHaveThePrecedenceOfLtsa() {
        assertThat(reprinted("assert A = (a || b && c -> []d && !e || f U g)"))
                .isEqualTo("assert A = ((a || ((b && c) -> ([]d && !e))) || (f U g))");
    }

    @Test
    void aDefinitionEndsWhereACompositeStarts() {
        assertThat(FspParser.parse("const N = 1 ||C = (). assert A = a ||D(I=1) = C. assert B = b U = STOP.")
                        .definitions())
                .extracting(Definition::name)
                .containsExactly("N", "C", "A", "D", "B", "U");
    }
}
