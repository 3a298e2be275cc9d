package org.choreogate.gate.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.gate.behaviour.Sketch.START;
import static org.choreogate.gate.behaviour.Sketch.let;
import static org.choreogate.gate.behaviour.Sketch.loop;
import static org.choreogate.gate.behaviour.Sketch.on;
import static org.choreogate.gate.behaviour.Sketch.open;
import static org.choreogate.gate.behaviour.Sketch.receive;
import static org.choreogate.gate.behaviour.Sketch.send;
import static org.choreogate.gate.behaviour.Sketch.sequence;
import static org.choreogate.gate.behaviour.Sketch.serve;
import static org.choreogate.gate.behaviour.Sketch.tag;
import static org.choreogate.gate.behaviour.Sketch.when;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.text.FspParser;
import org.choreogate.checker.lts.Lts;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChoreographyTest {
    private static final String IN_TURN = sequence(send("depot", "askPay"), send("depot", "askShip"));
    private static final String AT_ONCE = tag("flow", send("depot", "askPay"), send("depot", "askShip"));
    private static final String DEPOT = tag("flow", serve("shop", "askPay"), serve("shop", "askShip"));
    private static final String PAY = "shop -> depot : askPay; depot --> shop : askPay;";
    private static final String SHIP = "shop -> depot : askShip; depot --> shop : askShip;";
    private static final String UNPAID =
            "group after; shop -> depot : open; end; group not; shop -> depot : askShip; end;"
                    + " group until; depot --> shop : askPay; end";
    private static final String ORDER = "shop -> depot : order;";

    @TempDir
    Path folder;

    private Sketch sketch(String... charts) throws IOException {
        Files.writeString(
                folder.resolve("charts.puml"),
                Stream.of(charts)
                        .map(chart -> "@startuml\n" + chart.replace(";", "\n") + "\n@enduml\n")
                        .collect(Collectors.joining()));
        return new Sketch(folder);
    }

    private static List<String> operations(Finding finding) {
        return finding.trace().stream().map(Step::operation).toList();
    }

    @Test
    void aDeploymentThatDoesJustWhatTheChartsShowPasses() throws IOException {
        assertThat(sketch(PAY + SHIP, UNPAID).pair(IN_TURN, DEPOT).problems()).isEmpty();
        assertThat(sketch("par;" + PAY + "else;" + SHIP + "end")
                        .pair(AT_ONCE, DEPOT)
                        .problems())
                .isEmpty();
    }

    @Test
    void namesMatchInAnyCaseAndAReplyMayBeNamedAsInWsdl() throws IOException {
        assertThat(sketch("Shop -> Depot : askPay(sum); Depot --> Shop : askPayResponse; Shop -> Depot : AskShip")
                        .pair(IN_TURN, DEPOT)
                        .problems())
                .isEmpty();
    }

    @Test
    void anOrderThatTheChartsLackIsUnspecified() throws IOException {
        Finding finding = sketch(PAY + SHIP).pair(AT_ONCE, DEPOT).only("unspecified-behaviour");

        assertThat(operations(finding)).endsWith("askShip");
        assertThat(finding.position().line()).isEqualTo(4);
    }

    @Test
    void anOrderThatTheDeploymentLacksIsMissing() throws IOException {
        Sketch sketch = sketch("par;" + PAY + "else;" + SHIP + "end").pair(IN_TURN, DEPOT);

        assertThat(sketch.problems()).containsExactly("missing-behaviour");
        assertThat(operations(sketch.only("missing-behaviour"))).containsExactly("askShip");
    }

    @Test
    void whereARunEndsCountsInBothDirections() throws IOException {
        String a = "shop -> bank : a;";
        assertThat(sketch(a + "shop -> bank : b")
                        .shop(send("bank", "a"), when("$flag", send("bank", "b")))
                        .problems())
                .containsExactly("unspecified-behaviour");
        assertThat(sketch(a + "opt; shop -> bank : b; end")
                        .shop(send("bank", "a"), send("bank", "b"))
                        .problems())
                .containsExactly("missing-behaviour");
        assertThat(sketch(a + a).shop(send("bank", "a")).problems()).containsExactly("missing-behaviour");
    }

    @Test
    void eachChartNeedsOneConversationThatCanDoIt() throws IOException {
        assertThat(sketch("shop -> bank : pay", "refunds -> bank : refund")
                        .shop(send("bank", "pay"))
                        .process("refunds", START, send("bank", "refund"))
                        .problems())
                .isEmpty();
    }

    @Test
    void aLoneChartBesideAHighLevelOneIsAnotherConversation() throws IOException {
        assertThat(sketch("title Pay; shop -> bank : pay", "[*] --> Pay", "refunds -> bank : refund")
                        .shop(send("bank", "pay"))
                        .process("refunds", START, send("bank", "refund"))
                        .findings())
                .isEmpty();
    }

    @Test
    void aPartyWithoutBpelMayWithholdItsReply() throws IOException {
        Sketch sketch = sketch("shop -> bank : askPay; shop -> bank : proof; bank --> shop : askPay")
                .shop(send("bank", "askPay"), send("bank", "proof"));

        assertThat(sketch.only("deadlock").message()).startsWith("shop waits for askPay from bank");
    }

    @Test
    void theExportedFspHoldsTheChartsAndTheirParties() throws IOException, UnusableInputException {
        Sketch sketch =
                sketch(ORDER + "depot -> shop : shipped").shop(send("depot", "order"), receive("depot", "shipped"));

        String fsp = FspExport.of(sketch.read(), false, Limits.none()).text();

        assertThat(new FspCompiler(FspParser.parse(fsp))
                        .compile("CHECK_CHARTS_R1")
                        .network()
                        .components())
                .extracting(Lts::name)
                .contains("CHARTED_PARTIES_P1", "CHARTS_P1_R1");
    }

    @Test
    void aNegativeScenarioIsASafetyProperty() throws IOException {
        Sketch sketch = sketch(UNPAID).pair(AT_ONCE, DEPOT);

        assertThat(sketch.problems()).containsExactly("negative-scenario");
        assertThat(operations(sketch.only("negative-scenario")))
                .contains("open")
                .endsWith("askShip");
    }

    @Test
    void chartsThatContradictEachOtherAreOneFinding() throws IOException {
        assertThat(sketch("shop -> depot : open;" + SHIP + PAY, UNPAID)
                        .pair(sequence(send("depot", "askShip"), send("depot", "askPay")), DEPOT)
                        .problems())
                .containsExactly("inconsistent-scenarios");
    }

    @Test
    void aSlipInANameIsNeverAPass() throws IOException {
        assertThat(sketch(UNPAID.replace("askShip", "askShop"))
                        .pair(AT_ONCE, DEPOT)
                        .only("unknown-label")
                        .message())
                .endsWith("the nearest is askShip from shop to depot");
        assertThat(sketch(PAY.replace("depot", "dpeot")).pair(AT_ONCE, DEPOT).problems())
                .containsOnly("unknown-label");
    }

    @Test
    void aPartyWithoutBpelMakesItsOwnChoices() throws IOException {
        Sketch sketch = sketch(ORDER + "opt; depot -> shop : shipped; end")
                .shop(send("to-depot", "order"), receive("to-depot", "shipped"));

        assertThat(sketch.only("deadlock").message()).startsWith("shop waits for shipped from to-depot");
    }

    @Test
    void aPartyWithoutBpelMaySendWhatNobodyTakes() throws IOException {
        String chart = ORDER + "alt; depot -> shop : shipped; else; depot -> shop : refused; end";

        assertThat(sketch(chart)
                        .shop(send("depot", "order"), receive("depot", "shipped"))
                        .problems())
                .containsExactlyInAnyOrder("never-received", "deadlock");
        assertThat(sketch(chart)
                        .shop(
                                send("depot", "order"),
                                tag("pick", on("depot", "shipped", "<empty/>"), on("depot", "refused", "<empty/>")))
                        .problems())
                .isEmpty();
    }

    @Test
    void itsMessagesWaitInPortsAndCountWhenTheyAreSent() throws IOException {
        assertThat(sketch("Customer -> shop : start;" + ORDER
                                + "depot -> bank : charge; depot -> shop : a; depot -> shop : b")
                        .shop(send("depot", "order"), receive("depot", "b"), receive("depot", "a"))
                        .problems())
                .isEmpty();
    }

    @Test
    void aPartyThatIsMarkedOpenCooperates() throws IOException {
        String chart = ORDER + "alt; depot -> shop : shipped; else; shop -> bank : refund; end";
        String[] shop = {
            send("depot", "order"),
            tag(
                    "pick",
                    on("depot", "shipped", "<empty/>"),
                    "<onAlarm><for>'P1D'</for>" + send("bank", "refund") + "</onAlarm>")
        };

        assertThat(sketch(chart).shop(shop).problems()).contains("unspecified-behaviour", "orphan-message");
        assertThat(sketch("participant depot <<open>>;" + chart).shop(shop).problems())
                .isEmpty();
    }

    @Test
    void aDraftAgreesWithItsDeploymentAndNotWithAChangedOne() throws IOException, UnusableInputException {
        String rest = sequence(
                loop("$flag", send("bank", "askQuote"), let("$flag", "$answer.body/t:value = 'more'")),
                tag(
                        "pick",
                        on("client", "cancel", "<empty/>"),
                        "<onAlarm><for>'P1D'</for>" + send("bank", "pay") + "</onAlarm>"));
        Sketch sketch = new Sketch(folder).pair(AT_ONCE + rest, sequence(DEPOT, send("carrier", "fetch")));
        ChartExport draft = ChartExport.of(sketch.read(), false, Limits.none());
        Files.writeString(folder.resolve("draft.puml"), draft.text());

        assertThat(draft.unfinished()).isEmpty();
        assertThat(sketch.problems()).isEmpty();
        assertThat(sketch.pair(IN_TURN + rest, sequence(DEPOT, send("carrier", "fetch")))
                        .problems())
                .containsExactly("missing-behaviour");
    }

    @Test
    void aWideConversationIsComparedWithoutItsWholeProduct() throws IOException {
        Sketch sketch = sketch("shop -> d0 : open; d0 -> shop : done; opt; shop -> bank : pay; end");
        List<String> branches = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            sketch.process("d" + i, open("shop"), send("shop", "done"));
            branches.add(sequence(send("d" + i, "open"), receive("d" + i, "done")));
        }

        assertThat(sketch.shop(tag("flow", branches.toArray(String[]::new)), send("bank", "pay"))
                        .problems())
                .containsExactly("missing-behaviour");
    }
}
