package org.choreogate.bpel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.bpel.Fixture.BUY;
import static org.choreogate.bpel.Fixture.CLIENT;
import static org.choreogate.bpel.Fixture.FROM_SHOP;
import static org.choreogate.bpel.Fixture.ORDER;
import static org.choreogate.bpel.Fixture.TAKE_ORDER;
import static org.choreogate.bpel.Fixture.TO_DEPOT;
import static org.choreogate.bpel.Fixture.named;
import static org.choreogate.bpel.Fixture.oracle;
import static org.choreogate.bpel.Fixture.process;
import static org.choreogate.bpel.Fixture.trade;
import static org.choreogate.bpel.Fixture.unchecked;
import static org.choreogate.bpel.Fixture.wires;
import static org.choreogate.bpel.Fixture.wsdl;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.PartnerLink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VendorActivitiesTest {
    @TempDir
    Path folder;

    private Deployment read(String body) throws Exception {
        return wsdl().with("p.bpel", oracle(process("p", CLIENT + TO_DEPOT, body)))
                .read(folder);
    }

    private static String extension(String activity) {
        return "<extensionActivity>" + activity + "</extensionActivity>";
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '`',
            textBlock =
                    """
            <bpelx:flowN N='$n' indexVariable='i'><empty/></bpelx:flowN> # parallel(i 1..n: scope(empty))
            <receive partnerLink='supplier' operation='shipped' bpelx:for="'PT5M'"/> # pick(supplier.shipped: empty, PT5M: throw timeout)
            <receive partnerLink='supplier' operation='shipped'><bpelx:until>$e</bpelx:until></receive> # pick(supplier.shipped: empty, sometime: throw timeout)
            <receive partnerLink='supplier' operation='shipped' bpelx:headerVariable='e'/> # [receive supplier.shipped, {e/*:=?}]
            <exit bpelx:skipCondition='$n'/> # if(not(n): exit)
            <invoke partnerLink='supplier' operation='quote'><bpelx:postAssert expression='$n' faultName='t:low'/></invoke> # [invoke supplier.quote!, if(not(n): throw low)]
            <bpelx:exec>setVariableData("n", 1);</bpelx:exec> # {n/*:=?}
            <bpelx:exec>setVariableData(name, 1);</bpelx:exec> # {e/*:=?, m/*:=?, n/*:=?, typed/*:=?}
            <assign><bpelx:append><bpelx:from>$n</bpelx:from><bpelx:to>$e/t:a</bpelx:to></bpelx:append></assign> # {e/a/*:=?}
            <assign><extensionAssignOperation><bpelx:remove><bpelx:target>$e/t:a/t:b</bpelx:target></bpelx:remove></extensionAssignOperation></assign> # {e/a/*:=?}
            <sequence><bpelx:annotation/><bpelx:exec import='java.util.*'/><bpelx:checkpoint/><t:trace/></sequence> # [empty]
            <extensionActivity><t:peopleActivity name='approve' outputVariable='m'><t:localTask/></t:peopleActivity></extensionActivity> # invoke human tasks.approve!
            <extensionActivity><t:peopleActivity name='tell'><t:remoteNotification/></t:peopleActivity></extensionActivity> # invoke human tasks.tell
            <scope><throw faultName='bpelx:replay'/></scope> # repeat(scope([{replay of line 9:=false()}, scope(throw replay)] | catch replay: {replay of line 9:=true()}) until not(replay of line 9))
            """)
    void aVendorsActivityIsLoweredToStandardOnes(String written, String lowered) throws Exception {
        Deployment deployment = read(written);

        assertThat(Sketch.of(named(deployment, "p"))).isEqualTo(lowered);
        assertThat(deployment.unchecked()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            textBlock =
                    """
            mustUnderstand="yes" # <t:log/>                                 # is marked mustUnderstand
            mustUnderstand="no"  # <t:poll partnerLink="supplier"/>         # may communicate
            mustUnderstand="no"  # <t:sendMail/>                            # may communicate
            mustUnderstand="no"  # <t:retry><throw faultName="t:x"/></t:retry> # may communicate
            mustUnderstand="no"  # <xsd:undeclared/>                        # may communicate
            """)
    void anUnknownExtensionThatMattersIsUnchecked(String declaration, String activity, String reason) throws Exception {
        assertThat(unchecked(read("<extensions><extension namespace='urn:trade' " + declaration + "/></extensions>"
                        + extension(activity))))
                .anySatisfy(found -> assertThat(found).contains(reason));
    }

    @Test
    void anOptionalQuietExtensionOnlyForgetsData() throws Exception {
        Deployment deployment = read("<extensions><extension namespace='urn:trade' mustUnderstand='no'/></extensions>"
                + extension("<t:log level='info'/>"));

        assertThat(deployment.unchecked()).isEmpty();
        assertThat(Sketch.of(named(deployment, "p"))).isEqualTo("{e/*:=?, m/*:=?, n/*:=?, typed/*:=?}");
    }

    @Test
    void aSubProcessRunsInPlaceWithItsParametersByValueOrByReference() throws Exception {
        Deployment deployment = read(
                """
                <bpelx:inlineSubProcess name='add'>
                  <variables><variable name='n' type='xsd:int'/><variable name='sum' type='xsd:int'/></variables>
                  <assign><copy><from>$n + $e</from><to>$sum</to></copy></assign></bpelx:inlineSubProcess>
                <bpelx:call target='add'><bpelx:param name='n' copyByValue='yes'>$n + 1</bpelx:param>
                  <bpelx:param name='sum' copyByValue='no' variable='n'/></bpelx:call>""");

        assertThat(Sketch.of(named(deployment, "p"))).isEqualTo("scope([{n in add:=(n + 1)}, {n:=(n in add + e)}])");
    }

    @Test
    void aSubProcessInItsOwnFileBringsItsPartnerLinks() throws Exception {
        String asking = Fixture.subProcess("ask", TO_DEPOT, ORDER);
        Deployment deployment = trade().with("ask.sbpel", asking)
                .with(
                        "shop.bpel",
                        oracle(process(
                                "shop",
                                CLIENT,
                                "<sequence>" + BUY + extension("<bpelx:call target='t:ask'/>") + "</sequence>")))
                .read(folder);

        assertThat(Sketch.of(named(deployment, "shop")))
                .isEqualTo("[start client.buy, scope([{}, invoke supplier.order])]");
        assertThat(wires(deployment)).contains("shop/supplier > depot/buyer");
    }

    @Test
    void aSubProcessThatIsMissingOrRecursiveOrExplodesIsUnchecked() throws Exception {
        String doubling = IntStream.range(0, 40)
                .mapToObj(level -> "<bpelx:inlineSubProcess name='s%d'><sequence>%s</sequence></bpelx:inlineSubProcess>"
                        .formatted(
                                level,
                                level == 39
                                        ? "<empty/>"
                                        : "<bpelx:call target='s%d'/>"
                                                .formatted(level + 1)
                                                .repeat(2)))
                .collect(Collectors.joining());

        assertThat(unchecked(read("<bpelx:call target='gone'/>")))
                .containsExactly("The sub-process gone cannot be found.");
        assertThat(
                        unchecked(
                                read(
                                        "<bpelx:inlineSubProcess name='s'><bpelx:call target='s'/></bpelx:inlineSubProcess><bpelx:call target='s'/>")))
                .containsExactly("The sub-process s calls itself.");
        assertThat(unchecked(read(doubling + "<bpelx:call target='s0'/>")))
                .isNotEmpty()
                .allMatch(reason -> reason.endsWith("is too large to expand."));
    }

    @Test
    void signalsTravelBetweenAMasterAndTheDetailsThatItHasStarted() throws Exception {
        String detail = ORDER.replace("/>", " bpelx:invokeAsDetail='true'/>");
        String signal = "<bpelx:signal label='go' to='details'/>";
        Fixture files = wsdl().with(
                        "depot.bpel",
                        oracle(process(
                                "depot",
                                FROM_SHOP,
                                "<sequence>" + TAKE_ORDER
                                        + "<bpelx:receiveSignal label='go' from='master'/></sequence>")));
        Deployment deployment = files.with(
                        "shop.bpel", oracle(process("shop", TO_DEPOT, "<sequence>" + detail + signal + "</sequence>")))
                .read(folder);

        assertThat(Sketch.of(named(deployment, "shop")))
                .isEqualTo(
                        "[[invoke supplier.order, {detail of 9:13 started:=true()}], [if(detail of 9:13 started: invoke supplier signals.go)]]");
        assertThat(Sketch.of(named(deployment, "depot"))).isEqualTo("[start buyer.order, receive master signals.go]");
        assertThat(wires(deployment))
                .contains(
                        "shop/supplier signals > depot/master signals", "depot/master signals > shop/supplier signals");

        String loop = "<sequence><while><condition>$n</condition>" + detail + "</while>" + signal + "</sequence>";
        assertThat(unchecked(files.with("shop.bpel", oracle(process("shop", TO_DEPOT, loop)))
                        .read(folder)))
                .containsExactly("The signal concerns any number of details, which a loop starts.");
    }

    @Test
    void aSideThatNeverSignalsIsStillTheOneThatIsWaitedFor() throws Exception {
        Deployment deployment = trade().with(
                        "depot.bpel",
                        oracle(Fixture.depot("depot")
                                .replace(Fixture.SHIP, "<bpelx:receiveSignal label='go' from='master'/>")))
                .read(folder);

        assertThat(wires(deployment)).contains("shop/supplier signals > depot/master signals");
    }

    @Test
    void aSignalGoesToEachDetailOfALoopWithConstantBounds() throws Exception {
        Deployment deployment =
                read("<sequence><bpelx:flowN N='3'>" + ORDER.replace("/>", " bpelx:invokeAsDetail='true'/>")
                        + "</bpelx:flowN><bpelx:signal label='go' to='details'/></sequence>");

        assertThat(Sketch.of(named(deployment, "p")))
                .contains("each(the detail 1..3: scope(invoke supplier signals.go))");
        assertThat(deployment.unchecked()).isEmpty();
    }

    @Test
    void eachBranchOfAFlowNHasItsOwnConversation() throws Exception {
        Activity flowN = named(
                        read("<bpelx:flowN N='2'><sequence>" + ORDER + Fixture.AWAIT + "</sequence></bpelx:flowN>"),
                        "p")
                .root()
                .body();

        assertThat(((Activity.ForEach) flowN).body().declarations().partnerLinks())
                .map(PartnerLink::name)
                .containsExactly("supplier");
    }

    @Test
    void aForEachThatNamesAConversationHasOneForEachRound() throws Exception {
        String named = ORDER.replace("/>", " bpelx:conversationId='$i'/>");
        Activity forEach = named(
                        read("<forEach counterName='i' parallel='yes'><scope>" + named + "</scope></forEach>"), "p")
                .root()
                .body();

        assertThat(((Activity.ForEach) forEach).body().declarations().partnerLinks())
                .hasSize(1);
    }

    @Test
    void anEventReachesEverySubscriberThatWaitsForIt() throws Exception {
        String subscriber = "<receive bpelx:eventName='t:sold' createInstance='yes'/>";
        Deployment deployment = wsdl().with(
                        "shop.bpel", oracle(process("shop", "", "<invoke bpelx:eventName='t:sold'/>")))
                .with("audit.bpel", oracle(process("audit", "", subscriber)))
                .with("stock.bpel", oracle(process("stock", "", subscriber)))
                .with("other.bpel", oracle(process("other", "", subscriber.replace("t:sold", "xsd:sold"))))
                .read(folder);

        assertThat(wires(deployment))
                .containsExactly(
                        "shop/sold subscribers > audit/sold publisher", "shop/sold subscribers > stock/sold publisher");
        assertThat(named(deployment, "shop").routesByAddress()).isTrue();
    }
}
