package org.choreogate.integration.adaptation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.integration.adaptation.Sample.ASK_CHAIN;
import static org.choreogate.integration.adaptation.Sample.COUNT;
import static org.choreogate.integration.adaptation.Sample.FULL;
import static org.choreogate.integration.adaptation.Sample.NOTIFY;
import static org.choreogate.integration.adaptation.Sample.adaptation;
import static org.choreogate.integration.adaptation.Sample.onCheck;
import static org.choreogate.integration.adaptation.Sample.search;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.cli.Main;
import org.choreogate.gate.Gate;
import org.choreogate.gate.behaviour.ChartExport;
import org.choreogate.gate.behaviour.FspExport;
import org.choreogate.gate.result.Finding;
import org.choreogate.integration.Checks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WovenModelTest {
    private static final String NEVER_ENTERED = "property P = STOP + {invoke_reservations_register_enter}.";

    @TempDir
    Path folder;

    /** The hotel, with rooms that are never available. */
    private Sample fullHotel() throws IOException {
        return Sample.of("hotel", folder)
                .edited("rooms.bpel", "$question.body/tns:beds &lt;= 2", "'false'")
                .with("rules.lts", NEVER_ENTERED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "async-order",
                "marketplace",
                "marketplace-no-reply",
                "pay-before-shipping",
                "recursive-callback",
                "shopping-cart",
                "travel-booking"
            })
    void notificationsAtEveryJoinPointChangeNoFinding(String name) throws IOException {
        Sample sample = Sample.of(name, folder);
        Set<String> plain = sample.rules();
        sample.with("hotel.wsdl", Files.readString(Path.of("../wsdl-samples/hotel/hotel.wsdl")))
                .adapted(
                        adaptation("in", "before", "*", "*", "condition='exists($request/*)'", NOTIFY),
                        adaptation("out", "after", "*", "*", "", NOTIFY));

        assertThat(sample.rules()).isEqualTo(plain);
    }

    @Test
    void aDroppedMessageLeavesItsSenderWaitingAndTheFindingSaysWhy() throws IOException {
        Sample order = Sample.of("async-order", folder)
                .adapted(adaptation(
                        "filter", "around", "WarehouseService", "ship", "condition='exists($request/*)'", "<drop/>"));

        assertThat(order.rules()).containsExactly("deadlock");
        Finding deadlock = order.check().findings().get(0);
        assertThat(deadlock.decisions())
                .anyMatch(remark -> remark.text().equals("shop has its ship dropped by filter"));
        assertThat(deadlock.trace()).last().matches(step -> step.to().equals("filter"));
    }

    @Test
    void aDroppedCallbackOfAnOpenPartnerLeavesTheProcessWaiting() throws IOException {
        Sample order = Sample.of("async-order", folder).without("warehouse.bpel");
        String descriptor = Files.readString(folder.resolve("deploy.xml"));
        order.with("deploy.xml", descriptor.replaceAll("(?s)<process name=\"tns:warehouse\">.*?</process>", ""));
        String sometimes = "condition='exists($request/*)'";

        assertThat(order.adapted(adaptation("filter", "around", "ShippingService", "*", sometimes, "<drop/>"))
                        .messages("deadlock"))
                .singleElement()
                .asString()
                .startsWith("shop waits for shipped from the adaptation filter");
        assertThat(order.adapted(adaptation("filter", "around", "ShippingService", "*", sometimes, "<refuse/>"))
                        .rules())
                .isEmpty();
        assertThat(order.adapted(adaptation("filter", "around", "ShopService", "*", sometimes, "<drop/>"))
                        .rules())
                .containsExactly("missing-callback");
    }

    @Test
    void adviceOnAStartMessageDoesNotLetALongerTimerOvertakeAShorterOne() throws IOException {
        String alarm = "<eventHandlers><onAlarm><for>'PT9S'</for><scope><exit/></scope></onAlarm></eventHandlers>";
        Sample hotel = Sample.of("hotel", folder)
                .without("reservations.bpel")
                .without("deploy.xml")
                .edited("rooms.bpel", "<sequence>", alarm + "<sequence>")
                .edited("rooms.bpel", "<assign>", "<wait><for>'PT1S'</for></wait><assign>");

        assertThat(hotel.adapted(onCheck("tell", "before", "", NOTIFY)).rules()).isEmpty();
    }

    @Test
    void aDroppedRequestIsNeverAnswered() throws IOException {
        Sample hotel = Sample.of("hotel", folder);

        assertThat(hotel.adapted(onCheck("filter", "around", "", "<drop/>")).rules())
                .containsExactly("deadlock");
        assertThat(hotel.adapted(adaptation("filter", "around", "Reservations", "*", "", "<drop/>"))
                        .rules())
                .containsExactly("missing-reply");
    }

    @Test
    void aRefusalRaisesItsFaultInTheCaller() throws IOException {
        Sample hotel = Sample.of("hotel", folder)
                .withFault()
                .adapted(onCheck("shut", "before", "", "<refuse fault='closed'/>"));
        assertThat(hotel.rules()).containsExactly("unhandled-fault");

        hotel.edited(
                "reservations.bpel",
                "outputVariable=\"offer\"/>",
                "outputVariable='offer'><catch faultName='tns:closed'><empty/></catch></invoke>");
        assertThat(hotel.rules()).isEmpty();
        assertThat(hotel.adapted(onCheck("shut", "before", "", "<refuse/>")).rules())
                .containsExactly("unhandled-fault");
    }

    @Test
    void dataThatPassesIsTrackedAndDataThatIsReplacedIsNot() throws IOException {
        Sample hotel = fullHotel().withAnnex().withStylesheet("a.xsl", "");

        assertThat(hotel.adapted(COUNT).rules()).isEmpty();
        for (String changing : List.of(
                search(""),
                onCheck("patch", "after", "", "<transform stylesheet='a.xsl'/>"),
                onCheck("cache", "around", "", ASK_CHAIN),
                onCheck("move", "around", "", "<reroute service='Annex'/>"))) {
            assertThat(hotel.adapted(changing).rules()).as(changing).containsExactly("property-violation");
        }
    }

    @Test
    void aConditionIsSettledByTrackedDataOnlyIfItsNamespacesAreTheSchemas() throws IOException {
        Sample hotel = fullHotel();

        assertThat(hotel.adapted(onCheck(
                                "never", "after", "condition=\"$response/h:available != 'false'\"", "<refuse/>"))
                        .rules())
                .isEmpty();
        assertThat(hotel.adapted(onCheck(
                                "always", "after", "condition=\"not($response/available = 'false')\"", "<refuse/>"))
                        .rules())
                .containsExactly("adaptation-condition", "unhandled-fault");
    }

    @Test
    void aPropertyOverTheMessagesOfAdviceTellsTheRightOrderFromTheWrongOne() throws IOException {
        Sample hotel = Sample.of("hotel", folder)
                .with(
                        "rules.lts",
                        "property P = (invoke_reservations_chain_findRoom -> invoke_reservations_statistics_count -> P).");
        assertThat(hotel.rules()).isEmpty();

        hotel.adapted(onCheck("count", "after", FULL + " precedes='search'", NOTIFY), search(""));
        assertThat(hotel.rules()).containsExactly("property-violation");
    }

    @Test
    void thePartiesThatAnAdaptationDoesNotTouchBecomeOneSmallerMachineWithTheSameVerdict() throws Exception {
        Sample travel = Sample.of("travel-booking", folder)
                .with("hotel.wsdl", Files.readString(Path.of("../wsdl-samples/hotel/hotel.wsdl")))
                .adapted(adaptation("tell", "before", "Agency*", "*", "", NOTIFY));
        Deployment deployment = Gate.read(List.of(travel.folder().toString()));
        String focused =
                FspExport.around("tell", deployment, false, Limits.none()).text();
        String whole = FspExport.of(deployment, false, Limits.none()).text();

        assertThat(focused.substring(focused.indexOf("minimal ||OTHERS"), focused.indexOf("||AGENCY_CONVERSATION")))
                .contains("AIRLINE_P", "HOTEL_P");
        assertThat(focused.substring(focused.indexOf("||AGENCY_CONVERSATION")))
                .contains("OTHERS")
                .doesNotContain("(AIRLINE_P", " AIRLINE_P");
        assertThat(states(focused)).isLessThan(states(whole));
        assertThatThrownBy(() -> FspExport.around("told", deployment, false, Limits.none())
                        .text())
                .hasMessageContaining("no adaptation named told");
    }

    @Test
    void theDraftOfTheChartsShowsTheMessagesOfAdvice() throws Exception {
        Deployment hotel = Gate.read(List.of(Sample.of("hotel", folder).folder().toString()));

        assertThat(ChartExport.of(hotel, false, Limits.none()).text()).contains("findRoom", "count");
    }

    /** Of the agency's conversation, which must pass. */
    private long states(String fsp) throws IOException, InterruptedException {
        Path file = Files.writeString(folder.resolve("model.fsp"), fsp);
        StringWriter out = new StringWriter();
        String[] words = {
            "fsp", "check", file.toString(), "--target", "AGENCY_CONVERSATION", "--no-reduction", "--format", "json"
        };
        assertThat(Main.run(new PrintWriter(out), new PrintWriter(out), words))
                .as(out::toString)
                .isZero();
        return Long.parseLong(out.toString().replaceAll("(?s).*\"states\":(\\d+).*", "$1"));
    }

    @Test
    void adviceReachesAProcessOfTheDeploymentAndIsNotAdaptedAgain() throws IOException {
        Sample hotel = Sample.of("hotel", folder)
                .adapted(adaptation("again", "before", "*", "*", "", "<call service='Rooms' operation='check'/>"));
        assertThat(hotel.rules()).isEmpty();

        hotel.edited(
                        "reservations.bpel",
                        "<invoke name=\"AskForRoom\" partnerLink=\"rooms\" operation=\"check\" inputVariable=\"question\" outputVariable=\"offer\"/>",
                        "")
                .with("rules.lts", "property P = STOP + {receive_reservations_rooms_check}.");
        assertThat(hotel.rules()).containsExactly("property-violation");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$response/h:available = false()",
                "$response/h:available > '-1'",
                "not($response/h:available = true())"
            })
    void aConditionThatTheVersionsOfXPathReadDifferentlyMayHold(String condition) throws IOException {
        Sample hotel = Sample.of("hotel", folder)
                .edited("rooms.bpel", "$question.body/tns:beds &lt;= 2", "'0'")
                .with("rules.lts", "property P = STOP + {invoke_reservations_statistics_count}.")
                .adapted(onCheck("count", "after", "condition=\"" + condition + '"', NOTIFY));

        assertThat(hotel.rules()).containsExactly("property-violation");
    }

    @Test
    void aDroppedReplyLeavesItsCallerWaiting() throws IOException {
        assertThat(Sample.of("hotel", folder)
                        .adapted(onCheck("mute", "after", FULL, "<drop/>"))
                        .rules())
                .containsExactly("deadlock");
    }

    @Test
    void aRequestThatItsProviderNeverTakesIsNoErrorIfAdviceAlwaysKeepsItAway() throws IOException {
        String declared = "<portType name=\"Rooms\">";
        String enter = "<invoke name=\"EnterReservation\"";
        Sample hotel = Sample.of("hotel", folder)
                .edited(
                        "hotel.wsdl",
                        declared,
                        declared + "<operation name='thank'><input message='tns:enter'/></operation>")
                .edited(
                        "reservations.bpel",
                        enter,
                        "<invoke partnerLink='rooms' operation='thank' inputVariable='entry'/>" + enter);

        assertThat(hotel.adapted(adaptation("a", "around", "Rooms", "thank", "", "<drop/>"))
                        .rules())
                .isEmpty();
        assertThat(hotel.adapted(adaptation("a", "around", "Rooms", "thank", "condition='$request/h:guest'", "<drop/>"))
                        .rules())
                .containsExactly("never-received");
    }

    @Test
    void aNotificationAddsNoOutage() throws IOException {
        Sample shop = Shop.of(folder).adapted(adaptation("a", "before", "shop", "run", "", Shop.note(0)));

        assertThat(Checks.rules(Gate.check(List.of(shop.folder().toString()), true, Limits.none())))
                .isEmpty();
    }
}
