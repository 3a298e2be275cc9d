package org.choreogate.translator.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.translator.chart.Texts.models;
import static org.choreogate.translator.chart.Texts.msc;
import static org.choreogate.translator.chart.Texts.runs;

import org.choreogate.translator.chart.synthesis.Alphabet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Z120Test {
    @Test
    void instanceByInstanceWithInlineExpressionsAndReferences() {
        Charts charts = msc(
                """
                MSC Main; inst A, B;
                INSTANCE A: process Client;
                  out x,1(3, 'a;b') to B comment 'first';
                  alt begin shared B; in y from B; alt; loop <2> begin shared all; in z from B; loop end; alt end;
                  reference Bye shared B;
                ENDINSTANCE;
                instance B;
                  in x,1 from A; action 'think'; /* a note */
                  alt begin shared A; out y to A; alt; loop <2> begin shared all; out z to A; loop end; alt end;
                  reference Bye shared A;
                endinstance;
                endmsc;
                msc Bye; instance A; out bye to env; endinstance; endmsc;
                """);

        assertThat(runs(charts)).containsExactly("x y bye", "x z z bye");
    }

    @Test
    void eventByEvent() {
        Charts charts = msc(
                """
                msc Main;
                A: instance; B: instance;
                A: call x to B; B: receive x from A;
                A, B: opt begin; B: replyout x to A; A: replyin x from B; opt end;
                all: par begin; A: out y to B; B: in y from A; par; A: out z to B; B: in z from A; par end;
                A: endinstance; B: endinstance;
                endmsc;
                """);

        assertThat(runs(charts)).containsExactly("x x y z", "x x z y", "x y z", "x z y");
        assertThat(Alphabet.messagesOf(charts.all())).contains(new Message("B", "A", "x", true));
    }

    @Test
    void aCoregionLeavesItsMessagesUnordered() {
        assertThat(
                        runs(
                                msc(
                                        """
                msc M; instance A; concurrent; out x to B; out y to C; endconcurrent; endinstance;
                instance B; in x from A; endinstance; instance C; in y from A; endinstance; endmsc;""")))
                .containsExactly("x y", "y x");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "expr L1; L1: (X seq opt Y) seq (L2); L2: connect seq (L3); L3: end;",
                "initial connect L1; L1: reference X connect L2, L3; L2: reference Y connect L3; L3: final;"
            })
    void highLevelChartsInBothSpellings(String body) {
        assertThat(runs(msc("msc H; " + body + " endmsc; msc X; instance A; out x to env; endinstance; endmsc;"
                        + " msc Y; instance A; in y from env; endinstance; endmsc;")))
                .containsExactly("x", "x y");
    }

    @Test
    void conditionsOpenTheSectionsOfANegativeScenario() {
        Chart chart =
                msc("""
                msc N; A: instance; B: instance;
                all: condition after; A: out x to B; B: in x from A;
                all: condition not; A: out y to B; B: in y from A;
                all: condition until comment '[v, w]'; B: out z to A; A: in z from B;
                endmsc;""")
                        .all()
                        .get(0);

        assertThat(chart).isInstanceOfSatisfying(Chart.AfterUntil.class, negative -> {
            assertThat(negative.proscribed().message().name()).isEqualTo("y");
            assertThat(negative.until().extension()).containsExactly("v", "w");
            assertThat(negative.after().body()).hasSize(1);
        });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            instance A; starttimer t; endinstance;                                   | 'starttimer' is not supported
            instance A; out x to lost; endinstance;                                  | 'lost' is not supported
            instance A; out x to B; endinstance;                                     | no other end on B
            A: out x to B; A: in y from B; B: out y to A; B: in x from A;            | cannot cross
            instance A; alt begin; endinstance;                                      | has no end
            instance A; out x to env endinstance;                                    | expected ';'
            expr L1; L1: M seq (L9);                                                 | no node has the label L9
            """)
    void whatIsNotSupportedIsAnErrorWithItsLine(String body, String reason) {
        assertThatThrownBy(() -> models(msc("msc M;\r\n" + body + "\r\nendmsc;")))
                .isInstanceOf(ChartException.class)
                .hasMessageStartingWith("a.msc:2: ")
                .hasMessageContaining(reason);
    }
}
