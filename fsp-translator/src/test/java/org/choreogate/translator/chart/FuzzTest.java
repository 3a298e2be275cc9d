package org.choreogate.translator.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.text.FspParser;
import org.choreogate.checker.fsp.text.FspPrinter;
import org.choreogate.translator.chart.synthesis.Alphabet;
import org.choreogate.translator.chart.synthesis.ScenarioFsp;
import org.choreogate.translator.chart.synthesis.Scenarios;
import org.choreogate.translator.chart.text.ChartReader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damaged charts are read or refused with a line, and never make the readers or the synthesis fail. */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("charts.fuzz", 1_000);
    private static final String PLANT_UML = Texts.diagram(
                    "One",
                    "actor \"A a\" as A;hnote over A, B : s;A -> B ++ : x(1);alt c;return y;else;loop 2;B -> C : z;end;end;"
                            + "par;A -> C : v;else;ref over B : Two;end;note left;text;end note;hnote across : s")
            + Texts.diagram("Two", "opt;B --> C : w;end")
            + Texts.diagram("All", "state c <<choice>>;[*] --> One;One --> c;c --> One;c --> [*]")
            + Texts.diagram(
                    "No", "group after [v];A -> B : x;end;group not;B -> C : z;end;group until;B --> C : w;end");
    private static final String Z120 =
            """
            mscdocument D ; msc H ; expr L1 ; L1 : ( M seq loop < 0 , 2 > ( X alt empty ) ) seq ( L1 alt L2 ) ; L2 : end ; endmsc ;
            msc M ; instance A ; condition s shared all ; alt begin shared B ; out x , 1 ( 2 ) to B ; alt ; in y from B ; alt end ;
            concurrent ; out z to env ; in v from B ; endconcurrent ; reference X ; endinstance ;
            instance B ; alt begin ; in x , 1 from A ; alt ; out y to A ; alt end ; out v to A ; endinstance ; endmsc ;
            msc X ; A : instance ; A : loop < 1 , inf > begin ; A : out w to env comment 'c' ; loop end ; endmsc ;
            msc N ; A : condition not ; A : out w to env ; A : condition until ; A : out z to env ; endmsc ;
            """;

    @ParameterizedTest
    @ValueSource(strings = {"a.puml", "a.msc"})
    void damagedTextIsReadOrRefusedWithItsLine(String file) {
        List<String> seed =
                List.of(file.endsWith("msc") ? Z120.split("(?<=\\s)", -1) : PLANT_UML.split("(?<=\\s)", -1));
        Random random = new Random(11);
        int read = 0;
        for (int round = 0; round < ROUNDS; round++) {
            List<String> words = new ArrayList<>(seed);
            for (int edits = round == 0 ? 0 : 1 + random.nextInt(3); edits > 0; edits--) {
                damage(words, random);
            }
            String text = String.join("", words);
            try {
                Scenarios scenarios = Texts.models(ChartReader.read(List.of(new Deployment.TextFile(file, text))));
                if (!Alphabet.messagesOf(scenarios.charts().positives()).isEmpty()) {
                    String fsp = FspPrinter.print(ScenarioFsp.of(scenarios));
                    assertThat(new FspCompiler(FspParser.parse(fsp))
                                    .compile(ScenarioFsp.IMPLIED)
                                    .network()
                                    .components())
                            .hasSizeGreaterThan(2);
                    read++;
                }
            } catch (ChartException e) {
                assertThat(round).as(e.getMessage()).isPositive();
                assertThat(e.getMessage()).matches(file + ":[1-9]\\d*: .+");
            } catch (RuntimeException e) {
                throw new AssertionError(text, e);
            }
        }
        assertThat(read).isBetween(ROUNDS / 100, ROUNDS - 1);
    }

    private static void damage(List<String> words, Random random) {
        int at = random.nextInt(words.size());
        int other = random.nextInt(words.size());
        String signs = "\"'[]()<>:;,-*/#{}@\n \u00e9\u0000";
        switch (random.nextInt(5)) {
            case 0 -> words.remove(at);
            case 1 -> words.add(at, words.get(other));
            case 2 -> Collections.swap(words, at, other);
            case 3 -> words.set(at, words.get(other));
            default ->
                words.set(
                        at,
                        new StringBuilder(words.get(at))
                                .insert(
                                        random.nextInt(words.get(at).length() + 1),
                                        signs.charAt(random.nextInt(signs.length())))
                                .toString());
        }
    }
}
