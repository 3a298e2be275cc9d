package org.choreogate.gate.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.result.Connection;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Remark;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.result.Step;
import org.junit.jupiter.api.Test;

class ReportTest {
    private static final Position PLACE = new Position("shop.bpel", 42, 7);
    private static final Finding DEADLOCK = new Finding(
            "deadlock",
            "shop waits for depot",
            PLACE,
            "shop receive done",
            List.of("shop", "depot"),
            List.of(new Remark("$late", new Position("depot.bpel", 9, 1))),
            List.of(new Remark("depot gives up", new Position("depot.bpel", 11, 1))),
            List.of(new Step("shop", "depot", "open", Step.Kind.REQUEST)));
    private static final Result BLOCKED = Result.ofDeployment(
            "orders",
            List.of(DEADLOCK),
            List.of(),
            List.of(new Connection("shop", "stock", List.of("depot")), new Connection("shop", "client", List.of())),
            new Stats(2, 1, 12_345, 3));

    @Test
    void textGivesTheFindingItsEvidenceTheWiringAndThenTheVerdict() {
        assertThat(TextReport.of(BLOCKED, false))
                .isEqualTo(
                        """
                        shop.bpel:42: error [deadlock]: shop waits for depot
                          After these messages:
                            shop        depot
                              |-- open -->|
                          Decisions that led there:
                            depot.bpel:11: depot gives up
                          Assumed to go either way:
                            depot.bpel:9: $late

                        Wired: 1 partner link
                          shop -> depot, on stock
                        Left open, with no process here: 1 partner link
                          client of shop
                        orders: block (1 error; 2 processes, 1 wire, 12,345 states)
                        """);
    }

    @Test
    void jsonIsOneLine() {
        assertThat(JsonReport.of(BLOCKED).replace('"', '\''))
                .isEqualTo(
                        """
                        {'input':'orders','verdict':'block','findings':[{'rule':'deadlock','severity':'error',\
                        'message':'shop waits for depot','file':'shop.bpel','line':42,'column':7,'fingerprint':'%s',\
                        'parties':['shop','depot'],'assumes':['depot.bpel:9: $late'],\
                        'decisions':['depot.bpel:11: depot gives up'],\
                        'trace':[{'from':'shop','to':'depot','operation':'open','kind':'request'}]}],'unfinished':[],\
                        'connections':[{'process':'shop','partnerLink':'stock','partners':['depot']},\
                        {'process':'shop','partnerLink':'client','partners':[]}],\
                        'stats':{'processes':2,'wires':1,'states':12345,'transitions':3}}
                        """
                                .formatted(DEADLOCK.fingerprint()));
    }

    @Test
    void theWiringOfThreeHundredProcessesTakesAFewLinesUnlessAllIsAskedFor() {
        List<Connection> connections = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            connections.add(new Connection("p" + i, "next", List.of("p" + (i + 1))));
            connections.add(new Connection("p" + i, "client", List.of()));
        }

        assertThat(WiringSummary.lines(connections, false))
                .hasSize(9)
                .contains("Wired: 300 partner links", "  client of p0, p1, p2 and 297 others");
        assertThat(WiringSummary.lines(connections, true)).hasSize(303);
    }

    @Test
    void usersTextCanNeitherSteerATerminalNorPoseAsALine() {
        String odd = "a\u001b[2J\u009b\u202e\r\nforged: pass";
        Position place = new Position(odd, 1, 1);
        List<Remark> remarks = List.of(new Remark(odd, place));
        List<Step> trace = List.of(new Step(odd, "b", odd, Step.Kind.REQUEST));
        Result result = Result.ofDeployment(
                odd,
                List.of(new Finding("deadlock", odd, place, odd, List.of(odd), remarks, remarks, trace)),
                List.of(odd),
                List.of(new Connection(odd, odd, List.of(odd))),
                Stats.NONE);

        assertThat(TextReport.of(result, false))
                .matches("[ -~\n]*")
                .doesNotContain("\nforged")
                .contains("a\\u001b[2J");
        assertThat(JsonReport.of(result)).matches("[ -~]*\n");
    }
}
