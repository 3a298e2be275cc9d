package org.choreogate.checker.ctl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CtlParserTest {
    private static String core(String text) {
        return CtlParser.parse(text, name -> name).parts().stream()
                .filter(part -> !(part instanceof Ctl.Written))
                .map(part -> part instanceof Ctl.Atom atom
                        ? atom.name()
                        : part.getClass().getSimpleName())
                .sorted()
                .toList()
                .toString();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "A[] a imply not b; AG (a -> !b)",
                "E<> a and b; EF (a && b)",
                "a --> b; AG (a -> AF b)",
                "A(a U b); A[a U b]",
                "EF a & EF b; (EF a) & (EF b)",
                "EF (Check-Stock->b); EF (\"Check-Stock\" -> b)"
            })
    void notationsAgree(String one, String other) {
        assertThat(core(one)).isEqualTo(core(other));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "AG a -> AF b; column 6: brackets must show",
                "AG !a | b; brackets must show",
                "AG (a; column 6: expected ), and found the end",
                "A[a b]; expected U, and found b",
                "EF; expected a name or a formula",
                "a b; expected an operator or the end",
                "EF a = 1; column 6: = has no meaning",
                "EF \"a; the quote is not closed"
            })
    void aMistakeIsPointedTo(String text, String message) {
        assertThatThrownBy(() -> core(text)).isInstanceOf(CtlException.class).hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop.Check-Stock", "AG", "or", "Room Handler@is \"idle\"", "a-", "Bücher", "a-->b"})
    void aQuotedNameReadsBackAsItself(String name) {
        assertThat(CtlParser.parse(CtlParser.quote(name), same -> same).atoms()).containsExactly(name);
    }

    @Test
    void anEndlessQueryIsRefused() {
        assertThatThrownBy(() -> core("!".repeat(100_000) + "a")).hasMessageContaining("more than 2000");
    }
}
