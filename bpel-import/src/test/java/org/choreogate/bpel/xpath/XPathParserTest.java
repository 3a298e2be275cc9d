package org.choreogate.bpel.xpath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import javax.xml.xpath.XPathFactory;
import org.choreogate.bpel.model.Term;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XPathParserTest {
    private static final List<String> TOKENS = List.of(
            "$a",
            "$a.b-c",
            "1",
            ".5",
            "'x'",
            "\"'\"",
            "a",
            "p:a",
            "p:*",
            "*",
            "div",
            "or",
            "and",
            "-",
            "+",
            "=",
            "<=",
            "|",
            "/",
            "//",
            ".",
            "..",
            "@",
            "(",
            ")",
            "[",
            "]",
            ",",
            "f(",
            "text()",
            "parent::",
            "'",
            "\u00e9");

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '`',
            textBlock =
                    """
            div div div           # ((div) div div)
            * * *                 # ((*) * *)
            $a-1 - 1              # ($a-1 - 1)
            order or  origin      # ((order) or origin)
            child::a / @p:b [ 1 ] # a/@p:b[1]
            $m.part//a/..         # $m.part/descendant-or-self::node()/a/parent::node()
            p:f( 1.50, "it's" )   # p:f(1.5,"it's")
            """)
    void namesAndOperatorsAreToldApartByWhereTheyStand(String written, String spelling) throws XPathException {
        assertThat(XPathParser.parse(written).text()).isEqualTo(spelling);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "1 +", "f(1", "'open", "$", "a b", "a[", "1 orange"})
    void otherTextIsRefused(String text) {
        assertThatThrownBy(() -> XPathParser.parse(text)).isInstanceOf(XPathException.class);
    }

    @Test
    void deepNestingAndLongChainsAreRefusedWithoutOverflowingTheStack() {
        for (String text : List.of(
                "(".repeat(100_000),
                "-".repeat(100_000),
                "/a".repeat(100_000),
                "1+".repeat(100_000) + "1",
                "a|".repeat(100_000) + "a")) {
            assertThatThrownBy(() -> XPathParser.parse(text)).hasMessageContaining("too deeply");
        }
    }

    @Test
    void whateverParsesIsPrintedSoThatItParsesTheSame() throws XPathException {
        Random random = new Random(1);
        int parsed = 0;
        for (int round = 0; round < 50_000; round++) {
            String text = random.ints(1 + random.nextInt(7), 0, TOKENS.size())
                    .mapToObj(TOKENS::get)
                    .collect(Collectors.joining(random.nextBoolean() ? " " : ""));
            Optional<XPath> expression = XPathParser.tryParse(text);
            if (expression.isPresent()) {
                assertThat(XPathParser.parse(expression.get().text())).as(text).isEqualTo(expression.get());
                parsed++;
            }
        }
        assertThat(parsed).isGreaterThan(2_000);
    }

    @Test
    void theJdkGivesAnExpressionAndItsFullyBracketedSpellingTheSameValue() throws Exception {
        Random random = new Random(2);
        List<Term.Operator> operators = List.of(Term.Operator.values());
        var judge = XPathFactory.newDefaultInstance().newXPath();
        for (int round = 0; round < 500; round++) {
            StringBuilder text = new StringBuilder("3");
            for (int operand = 0; operand < 4; operand++) {
                Term.Operator operator = operators.get(random.nextInt(operators.size()));
                text.append(' ')
                        .append(operator.symbol())
                        .append(random.nextInt(5) == 0 ? " -" : " ")
                        .append(1 + random.nextInt(4));
            }
            assertThat(judge.evaluate(XPathParser.parse(text.toString()).text(), (Object) null))
                    .as(text.toString())
                    .isEqualTo(judge.evaluate(text.toString(), (Object) null));
        }
    }
}
