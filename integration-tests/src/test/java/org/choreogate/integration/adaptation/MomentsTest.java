package org.choreogate.integration.adaptation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.adaptation.Sample.FULL;
import static org.choreogate.integration.adaptation.Sample.NOTIFY;
import static org.choreogate.integration.adaptation.Sample.adaptation;
import static org.choreogate.integration.adaptation.Sample.onCheck;
import static org.choreogate.integration.adaptation.Shop.chart;
import static org.choreogate.integration.adaptation.Shop.note;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.flow;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.serveUntil;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Path;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pointcuts by state label and by pattern, in the model. */
class MomentsTest {
    static final String PAYING = chart(
            "Paying",
            "hnote over depot : unpaid",
            "opt",
            "shop -> depot : pay",
            "depot --> shop : pay",
            "hnote over depot : paid",
            "end",
            "shop -> depot : ship",
            "hnote over depot : busy",
            "depot --> shop : ship",
            "hnote over depot : shipped");
    private static final String NO_NOTE = "property P = STOP + {invoke_shop_audit_n0}.";
    private static final String MISFIT = "adaptation-misfit";

    @TempDir
    Path folder;

    @Test
    void adviceByStateRunsOnlyOnTheWaysThatLeadThere() throws IOException {
        Sample shop = Shop.of(folder, either(call("depot", "pay"), EMPTY), call("depot", "ship"))
                .with("a.puml", PAYING)
                .with(
                        "rules.lts",
                        "property P = (invoke_shop_depot_pay -> invoke_shop_depot_ship -> STOP"
                                + " | invoke_shop_audit_n0 -> invoke_shop_depot_ship -> STOP).");

        assertThat(shop.adapted(adaptation("a", "before", "depot", "ship", "state='unpaid'", note(0)))
                        .rules())
                .isEmpty();
        assertThat(shop.messages("adaptation-join-points"))
                .containsExactly("the adaptation a applies before depot/ship in the state unpaid");
        assertThat(shop.adapted(adaptation("a", "before", "depot", "ship", "state='paid'", note(0)))
                        .rules())
                .containsExactly("property-violation");
    }

    @Test
    void aRequestOfAnotherProcessOfTheConversationCounts() throws IOException {
        Composition both = new Composition()
                .process("shop", forClient(call("till", "ring"), call("depot", "ship")))
                .process("till", start("shop", "ring"), call("bank", "pay"), reply("shop", "ring"));
        Sample shop = Shop.of(folder, both)
                .with("a.puml", chart("Paid", "\"|till\" -> \"|bank\" : pay"))
                .with("rules.lts", "property P = (invoke_shop_audit_n0 -> invoke_shop_depot_ship -> STOP).")
                .adapted(adaptation("a", "before", "depot", "ship", "pattern='Paid'", note(0)));

        assertThat(shop.rules()).isEmpty();
    }

    @Test
    void requestsThatRaceMayOrMayNotCompleteAPattern() throws IOException {
        String pattern = chart("Paid", "\"|a\" -> \"|b\" : pay", "\"|a\" -> \"|b\" : ship");
        String noted = adaptation("a", "before", "depot", "ship", "pattern='Paid'", note(0));
        Sample late = Shop.of(folder.resolve("late"), call("depot", "ship"), call("depot", "pay"));
        Sample racing = Shop.of(folder.resolve("racing"), flow(call("depot", "ship"), call("depot", "pay")));

        assertThat(late.with("a.puml", pattern)
                        .with("rules.lts", NO_NOTE)
                        .adapted(noted)
                        .rules())
                .isEmpty();
        assertThat(racing.with("a.puml", pattern)
                        .with("rules.lts", NO_NOTE)
                        .adapted(noted)
                        .rules())
                .containsExactly("property-violation");
    }

    @Test
    void anOpenClientThatIsRefusedInOneStateSendsSomethingElseIfItCan() throws IOException {
        String filling = chart(
                "Filling",
                "hnote over shop : empty",
                "loop",
                "client -> shop : add",
                "hnote over shop : filled",
                "end");
        String guard = adaptation("guard", "before", "shop", "close", "state='empty'", "<refuse/>");
        Sample cart = Shop.of(
                        folder.resolve("cart"),
                        serveUntil("open", on("client", "add", EMPTY), on("client", "close", EMPTY)))
                .with("a.puml", filling)
                .with(
                        "rules.lts",
                        "property P = (receive_client_shop_add -> Q),"
                                + " Q = ({receive_client_shop_add, receive_client_shop_close} -> Q).");
        Sample stuck = Shop.of(folder.resolve("stuck"), receive("client", "close"), receive("client", "add"))
                .with("a.puml", filling);

        assertThat(cart.rules()).containsExactly("property-violation");
        assertThat(cart.adapted(guard).rules()).doesNotContain("property-violation", "deadlock");
        assertThat(stuck.adapted(guard).messages("deadlock"))
                .singleElement()
                .asString()
                .contains("close", "adaptation");
    }

    @Test
    void thePapersPatternIsCastAtEachJoinPointAndIsNoScenario() throws IOException {
        Sample hotel = Sample.of("hotel", folder)
                .with(
                        "counter.puml",
                        """
                        @startuml Counter
                        participant "|requester" as A
                        participant "|replier" as B
                        hnote over B : idle
                        A -> B : |available?(x)
                        B --> A : |no_available(x)
                        @enduml""");
        assertThat(hotel.rules()).isEmpty();

        hotel.adapted(adaptation(
                "count", "after", "*", "*", "pattern='Counter' " + FULL, "<role name='replier' is='rooms'/>" + NOTIFY));

        assertThat(hotel.rules()).isEmpty();
        assertThat(hotel.messages("adaptation-join-points"))
                .singleElement()
                .asString()
                .contains("applies after Rooms/check on the pattern Counter if");
    }

    @Test
    void requestsThatNoKeyTiesTogetherCannotBeFollowed() throws IOException {
        Sample hotel = Sample.of("hotel", folder)
                .with("a.puml", chart("Again", "\"|a\" -> \"|b\" : |ask", "\"|a\" -> \"|b\" : |ask"))
                .adapted(onCheck("again", "before", "pattern='Again'", NOTIFY));

        assertThat(hotel.messages(MISFIT))
                .singleElement()
                .asString()
                .contains("no correlation property ties Rooms/check to Reservations/reserve");
    }

    @Test
    void statesThatOnlyAReplyTellsApartAreReported() throws IOException {
        Sample shop = Shop.of(folder, call("depot", "pay"), call("depot", "ship"))
                .with(
                        "a.puml",
                        chart(
                                "Paying",
                                "shop -> depot : pay",
                                "alt",
                                "depot --> shop : payResponse",
                                "hnote over depot : paid",
                                "else",
                                "depot --> shop : payFault",
                                "hnote over depot : declined",
                                "end"))
                .adapted(adaptation("a", "before", "depot", "ship", "state='paid'", note(0)));

        assertThat(shop.messages(MISFIT)).singleElement().asString().contains("declined or paid");
    }

    @Test
    void aPatternThatSeveralPartiesFitNeedsItsRolesCast() throws IOException {
        Sample shop = Shop.of(folder, send("bank", "pay"), call("depot", "ship"), send("depot", "pay"))
                .with("a.puml", chart("Paid", "\"|payer\" -> \"|payee\" : pay"))
                .with("rules.lts", NO_NOTE);
        String paid = adaptation("a", "before", "depot", "ship", "pattern='Paid'", "%s" + note(0));

        assertThat(shop.adapted(paid.formatted("")).messages(MISFIT))
                .singleElement()
                .asString()
                .contains("needs a <role>", "bank/pay", "depot/pay");
        assertThat(shop.adapted(paid.formatted("<role name='payee' is='depot'/>"))
                        .rules())
                .isEmpty();
        assertThat(shop.adapted(paid.formatted("<role name='payee' is='bank'/>"))
                        .rules())
                .containsExactly("property-violation");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            textBlock =
                    """
        state='payd'              ; ``                         ; the nearest is paid
        state='paid' party='shop' ; ``                         ; no chart gives shop the state paid
        state='busy'              ; ``                         ; no request of depot/ship can come in the state busy
        pattern='Payed'           ; ``                         ; no chart is named Payed
        pattern='Paid'            ; <role name='c' is='shop'/> ; has no role |c
        pattern='Paid'            ; <role name='b' is='shop'/> ; no parties exchange
        """)
    void aStateOrPatternThatIsNotThereMatchesNothing(String moment, String roles, String text) throws IOException {
        Sample shop = Shop.of(folder, either(call("depot", "pay"), EMPTY), call("depot", "ship"))
                .with("a.puml", PAYING + chart("Paid", "\"|a\" -> \"|b\" : pay"))
                .adapted(adaptation("a", "before", "depot", "ship", moment, roles + note(0)));

        assertThat(shop.rules()).containsExactly("adaptation-unmatched");
        assertThat(shop.messages("adaptation-unmatched").get(0)).contains(text);
    }

    @Test
    void anotherConversationAndItsChartsHaveNoBearingOnAState() throws IOException {
        Composition both = new Composition()
                .process("shop", forClient(call("depot", "look"), call("depot", "pay"), call("depot", "ship")))
                .process("till", start("clerk", "ring"), send("bank", "look"));
        Sample shop = Shop.of(folder, both)
                .with("a.puml", PAYING + chart("Ringing", "participant bank <<open>>", "till -> bank : look"))
                .adapted(adaptation("a", "before", "*", "look", "state='unpaid'", note(0)));

        assertThat(shop.rules()).doesNotContain(MISFIT);
        assertThat(shop.messages("adaptation-join-points"))
                .containsExactly("the adaptation a applies before depot/look in the state unpaid");
    }
}
