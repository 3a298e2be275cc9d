package org.choreogate.gate.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.gate.behaviour.Sketch.START;
import static org.choreogate.gate.behaviour.Sketch.loop;
import static org.choreogate.gate.behaviour.Sketch.send;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.choreogate.bpel.Importer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Position;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.translator.chart.text.ChartLibrary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Charts of several projects that are checked together, as in a gateway. */
class EstateChartsTest {
    private static final String OVERVIEW = chart("Overview", "[*] --> Order; Order --> [*]");
    private static final String ROUNDS = chart("Overview", "[*] --> Order; Order --> Order; Order --> [*]");

    @TempDir
    Path estate;

    private static String chart(String name, String lines) {
        return "@startuml " + name + "\n" + lines.replace(";", "\n") + "\n@enduml\n";
    }

    private static String order(String process) {
        return chart("Order", process + " -> " + process + "Bank : pay; note over " + process + " : once");
    }

    private static String never(String process) {
        return chart("Never", "group not;" + process + " -> " + process + "Bank : pay; end");
    }

    private static String pay(String process) {
        return send(process + "Bank", "pay");
    }

    /** A folder with one process and a file for each chart. */
    private void project(String process, String body, String... charts) throws IOException, UnusableInputException {
        Path folder = Files.createDirectories(estate.resolve(process + "/charts"));
        new Sketch(Files.createDirectories(folder.resolveSibling("bpel")))
                .process(process, START, body)
                .read();
        for (int i = 0; i < charts.length; i++) {
            Files.writeString(folder.resolve(i + ".puml"), charts[i]);
        }
    }

    private List<String> findings() throws UnusableInputException {
        return BehaviourCheck.run(Importer.read(List.of(estate)), false, Limits.none()).findings().stream()
                .map(finding -> finding.rule() + " " + finding.subject())
                .toList();
    }

    @Test
    void eachProjectMayUseTheSameNames() throws Exception {
        project("shop", pay("shop"), OVERVIEW, order("shop"));
        project("depot", pay("depot"), OVERVIEW, order("depot"));

        assertThat(findings()).isEmpty();
    }

    @Test
    void oneProjectsHighLevelChartAllowsNothingInAnother() throws Exception {
        project("shop", pay("shop") + loop("$in.body/value = current-time()", pay("shop")), ROUNDS, order("shop"));
        project("depot", pay("depot") + pay("depot"), OVERVIEW, order("depot"));

        assertThat(findings())
                .contains("unspecified-behaviour pay from depot to depotBank")
                .noneMatch(finding -> finding.contains("shop"));
    }

    @Test
    void equalHighLevelChartsEachLeadToTheirOwnProjectsCharts() throws Exception {
        for (String process : List.of("shop", "depot")) {
            project(
                    process,
                    pay(process) + loop("$in.body/value = current-time()", pay(process)),
                    ROUNDS,
                    order(process));
        }

        assertThat(findings()).isEmpty();
    }

    @Test
    void namesakesAreNamedAfterTheirProjects() throws Exception {
        project("shop", pay("shop"), never("shop"));
        project("depot", pay("depot"), never("depot"));

        assertThat(findings())
                .containsExactlyInAnyOrder("negative-scenario Never of shop", "negative-scenario Never of depot");
    }

    @Test
    void copiesOfAnAgreedChartAreOneChart() throws Exception {
        project("shop", pay("shop"), never("shop"));
        project("depot", pay("depot"), never("shop"));

        assertThat(findings()).containsExactly("negative-scenario Never");
    }

    @Test
    void aChartOfAnotherProjectCanBeUsedUnlessSeveralHaveIt() throws Exception {
        project("shop", pay("shop"), order("shop"));
        project("office", pay("office"), OVERVIEW);
        assertThat(findings()).isEmpty();

        project("depot", pay("depot"), order("depot"));
        assertThatThrownBy(this::findings)
                .hasMessageContainingAll("office", "Order may be the chart at", "depot", "shop");
    }

    @Test
    void aNameInAnotherFileMeansTheChartOfThatFilesProject() throws Exception {
        project("shop", pay("shop"), order("shop"));
        project("depot", pay("depot"), order("depot"), OVERVIEW);
        ChartLibrary library = ChartLibrary.of(Importer.read(List.of(estate)));
        Position inShop = new Position(estate.resolve("shop/adaptations.xml").toString(), 1, 1);

        assertThat(library.nameAt("Order", inShop)).isEqualTo("Order of shop");
        assertThat(library.nameAt("Overview", inShop)).isEqualTo("Overview");
    }

    @Test
    void aNameHoldsInTheProjectsInsideItsOwn() throws Exception {
        project("shop", pay("shop") + loop("$in.body/value = current-time()", pay("shop")), OVERVIEW, order("shop"));
        Files.writeString(estate.resolve("accepted1.puml"), chart("Overview", "[*] --> Order; Order --> Order"));
        assertThat(findings()).isEmpty();

        Files.writeString(estate.resolve("order.puml"), chart("Order", "shop -> shopBank : pay"));
        assertThatThrownBy(this::findings).hasMessageContaining("there is already a chart named Order");
    }
}
