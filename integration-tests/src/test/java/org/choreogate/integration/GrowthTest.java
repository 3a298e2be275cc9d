package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.model.Automaton;
import org.choreogate.gate.Gate;
import org.choreogate.gate.behaviour.FspExport;
import org.choreogate.gate.monitor.MonitorExport;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Acts;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Family;
import org.choreogate.integration.builder.Insurer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A larger input costs only as much more, counted in states and not in time. */
class GrowthTest {
    @TempDir
    Path folder;

    @Test
    void anOutageInAnyPartnerOfASagaIsFoundWithoutAPassForEach() throws IOException {
        Result result = Checks.check(Family.SAGA.sound(30).writeTo(folder), true);

        assertThat(result.unfinished()).isEmpty();
        assertThat(result.findings())
                .filteredOn(finding -> finding.rule().equals("unhandled-fault"))
                .hasSize(31);
        assertThat(result.stats().states()).isLessThan(350_000);
    }

    @Test
    void flowsInARowGiveTheMonitorOneAutomatonThatGrowsWithThem() throws Exception {
        Automaton small = automaton(Insurer.longProcess(18).writeTo(folder.resolve("small")));
        Automaton large = automaton(Insurer.longProcess(54).writeTo(folder.resolve("large")));

        assertThat(large.views()).isEmpty();
        assertThat(large.ends()).isNotEmpty();
        assertThat(large.edges().size()).isLessThan(4 * small.edges().size());
    }

    @Test
    void aConversationHoldsOnlyItsOwnBranchOfASharedService() throws Exception {
        Path estate = Insurer.estate(50).writeTo(folder);
        String model = FspExport.of(Gate.read(List.of(estate.toString())), false, Limits.none())
                .text();

        // Each of the ten branches of the ledger has one decision, and belongs to one of the ten conversations.
        assertThat(model.lines().filter(line -> line.matches("// .*ledger\\.bpel:\\d+ if")))
                .hasSize(10);
        assertThat(Checks.check(estate).verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void aFaultInOneBranchOfASharedServiceIsFoundInItsCallersConversation() throws IOException {
        Result result = Checks.check(new Composition()
                .process("shop", forClient(call("ledger", "post")))
                .process("depot", forClient(call("ledger", "post")))
                .process(
                        "ledger",
                        pick(
                                new Act.On(start("shop", "post"), reply("shop", "post")),
                                new Act.On(start("depot", "post"), Acts.either(reply("depot", "post"), Acts.EMPTY))))
                .writeTo(folder));

        assertThat(result.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.rule()).isEqualTo("missing-reply");
            assertThat(finding.parties()).containsExactly("ledger", "depot");
        });
    }

    private static Automaton automaton(Path deployment) throws UnusableInputException {
        return MonitorExport.of(Gate.read(List.of(deployment.toString())))
                .processes()
                .get(0);
    }
}
