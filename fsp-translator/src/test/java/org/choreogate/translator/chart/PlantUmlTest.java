package org.choreogate.translator.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.translator.chart.Texts.diagram;
import static org.choreogate.translator.chart.Texts.models;
import static org.choreogate.translator.chart.Texts.puml;
import static org.choreogate.translator.chart.Texts.runs;

import java.util.List;
import org.choreogate.translator.chart.synthesis.Alphabet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlantUmlTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            A -> B : x; C -> D : y                                  | x y, y x
            A -> B : x; B -> C : y                                  | x y
            alt ok; A -> B : x; else; A -> B : y; end               | x, y
            A -> B : x; alt maybe; A -> B : y; end                  | x, x y
            opt; A -> B : x; end; A -> B : y                        | x y, y
            loop 2 times; A -> B : x; end                           | x x
            loop 1..3; A -> B : x; end loop                         | x, x x, x x x
            par; A -> B : x; B -> A : y; else; A -> B : z; end      | x y z, x z y, z x y
            par; A -> B : x; C -> D : y; else; A -> C : z; end      | x y z, x z y, y x z, y z x, z x y, z y x
            group Paying; A -> B : pay(amount); end                 | pay
            A -> B ++ : x; B -> C ++ : y; return; return done       | x y y done
            """)
    void fragmentsHaveTheirRuns(String body, String expected) {
        assertThat(String.join(", ", runs(body))).isEqualTo(expected);
    }

    @Test
    void aLoopWithAConditionRunsAnyNumberOfTimes() {
        assertThat(runs("loop while there are more; A -> B : x; end"))
                .hasSize(9)
                .contains("");
    }

    @Test
    void stylingAliasesAndCommentsChangeNothing() {
        String styled =
                """
                \uFEFF@startuml
                title Order
                skinparam sequence {
                  ArrowColor red
                }
                <style>
                note { FontSize 9 }
                </style>
                autonumber
                box "Ours" #LightBlue
                actor "Web Shop" as S #red
                end box
                database D as "Depot" <<ours>>
                ' S -> D : commented
                /' S -> D : also
                   commented '/
                == Ordering ==
                S -[#blue]>> D : <b>pay</b> /' at once '/
                activate D
                note right of D
                  S -> D : only a note
                end note
                note left : short
                ... later ...
                |||
                "Web Shop"<--D
                legend right
                  end
                endlegend
                @enduml
                """;

        Chart chart = puml(styled.replace("\n", "\r\n")).all().get(0);

        assertThat(chart.name()).isEqualTo("Order");
        assertThat(Alphabet.messagesOf(List.of(chart)))
                .containsExactly(
                        new Message("Web Shop", "Depot", "pay", false), new Message("Depot", "Web Shop", "pay", true));
    }

    @Test
    void aParticipantMayBeNamedLikeAKeyword() {
        assertThat(runs("Control -> Database : x; Database -> State : y; State -> Note : z; Note -> End : w"))
                .containsExactly("x y z w");
    }

    @Test
    void chartsFollowEachOtherLifelineByLifeline() {
        Charts charts = puml(
                diagram("One", "A -> B : x; ref over A, B : Two"),
                diagram("Two", "B -> C : y"),
                diagram("Third one", "A -> D : z"),
                diagram(
                        "All",
                        "state \"Third one\" as T; state c <<choice>>; [*] -right-> One; One --> c; c --> T : more;"
                                + " c --> [*]"));

        assertThat(runs(charts)).containsExactly("x y", "x y z", "x z y");
    }

    @Test
    void stateLabelsJoinChartsWhicheverComesFirstInTheFile() {
        Charts charts = puml(
                diagram("Leave", "hnote over A, B : in; A -> B : bye"),
                diagram("Enter", "hnote across : out; A -> B : hello; hnote over A; in; endhnote; hnote over B : in"));

        assertThat(runs(charts)).containsExactly("hello", "hello bye");
        assertThat(models(charts).stateLabels("A")).containsOnlyKeys("out", "in");
    }

    @Test
    void otherKindsOfDiagramArePassedOver() {
        Charts charts = puml(diagram("Classes", "class A; A --> B : has"), "@startmindmap\n* a\n@endmindmap\n");

        assertThat(charts.all()).isEmpty();
        assertThat(charts.skipped()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            A -> B : x; break failure; end                        | 3 | 'break failure' is not supported
            critical; A -> B : x; end                             | 2 | not supported
            !include other.puml                                   | 2 | not supported
            A -> B : x; destroy B                                 | 3 | not supported
            A -> A : think                                        | 2 | to itself
            A ->x B : lost                                        | 2 | not supported
            A <-> B : both                                        | 2 | not supported
            [-> A : in                                            | 2 | not supported
            A -> B                                                | 2 | no name
            alt; A -> B : x                                       | 2 | has no end
            A -> B : x; end                                       | 3 | no fragment
            loop 3..2; A -> B : x; end                            | 2 | upper bound
            loop 999999999; A -> B : x; end                       | 2 | more than 200000 steps
            ref over A : Chart                                    | 2 | refers to itself
            ref over A : Chrat                                    | 2 | the nearest is Chart
            par; hnote over A : s; else; A -> B : x; end          | 3 | state label
            group after; A -> B : x; end                          | 1 | has no 'not'
            group not; A -> B : x; A -> B : y; end                | 2 | exactly one message
            group not; A -> B : x; end; group after; end          | 5 | in that order
            group not; A -> B : x; end; group until [x]; B -> A : y; end | 5 | alphabet of 'until'
            [*] --> A; state A {                                  | 3 | not supported
            state A; A --> A                                      | 1 | has no start
            """)
    void whatIsNotSupportedIsAnErrorWithItsLine(String body, int line, String reason) {
        assertThatThrownBy(() -> models(puml(diagram("Chart", body))))
                .isInstanceOf(ChartException.class)
                .hasMessageStartingWith("a.puml:" + line + ": ")
                .hasMessageContaining(reason);
    }

    @Test
    void deepNestingIsRefused() {
        assertThatThrownBy(() -> runs("opt;".repeat(5_000))).hasMessageContaining("nest more than 100 deep");
    }
}
