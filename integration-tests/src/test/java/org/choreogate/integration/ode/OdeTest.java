package org.choreogate.integration.ode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.ode.Soap.text;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.choreogate.integration.gateway.Api;
import org.choreogate.integration.simulation.Command;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The samples go through the gateway into Apache ODE, and its traffic passes the monitor. */
class OdeTest {
    /** How many conversations of a sample run at once. */
    private static final int MANY = Integer.getInteger("ode.conversations", 4);

    private static Site site;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        site = new Site(folder);
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    private static Staged sample(String sample, String environment) throws IOException {
        return new Staged(site, sample, environment).withoutDirectCalls();
    }

    private static List<Api.Answer> atOnce(IntFunction<CompletableFuture<Api.Answer>> call) {
        return IntStream.range(0, MANY).mapToObj(call).toList().stream()
                .map(CompletableFuture::join)
                .toList();
    }

    private static void assertAllWereJudgedToTheEnd(Staged sample, int conversations) {
        assertThat(sample.count("conversations_started_total")).isEqualTo(conversations);
        assertThat(sample.count("conversations_completed_total")).isEqualTo(conversations);
        assertThat(sample.count("conversations_unjudged_total")).isZero();
    }

    private static String quote(Object item, int price) {
        return "<item>item" + item + "</item><price>" + price + "</price>";
    }

    private static String order(Object number) {
        return "<order>" + number + "</order><article>lamp</article>";
    }

    private static String trip(int number, int travellers) {
        return "<trip>trip" + number + "</trip><travellers>" + travellers + "</travellers>";
    }

    private static String placeOf(JsonNode finding) {
        return finding.path("file").asText().replaceAll(".*/", "") + ":" + finding.path("line");
    }

    private static void assertOverdue(Staged sample, String message) throws Exception {
        assertThat(sample.awaitViolations()).singleElement().satisfies(violation -> {
            assertThat(violation.path("rule").asText()).isEqualTo("overdue-message");
            assertThat(violation.path("message").asText()).isEqualTo(message);
        });
    }

    @Test
    void sellersAndBuyersMeetByTheirItem() throws Exception {
        Staged market = sample("marketplace", "market").admit();

        List<Api.Answer> sales = atOnce(item -> market.callAside("Seller", "sell", quote(item, 10))
                .thenCombine(market.callAside("Buyer", "buy", quote(item, 9 + item)), (sale, purchase) -> {
                    assertThat(text("deal", purchase.is(200).body())).isEqualTo(String.valueOf(item > 0));
                    return sale;
                }));

        assertThat(sales)
                .map(sale -> text("deal", sale.is(200).body()))
                .startsWith("false")
                .containsOnlyOnce("false");
        market.assertCompletesUnremarked(3 * MANY);
        assertAllWereJudgedToTheEnd(market, MANY);
    }

    @Test
    void eachOrderGetsItsCallbacks() throws Exception {
        Staged shop = sample("async-order", "order")
                .withDeadlines("ShippingService/shipped: 1h, CustomerService/delivered: 1h")
                .admit();

        atOnce(number -> shop.callAside("Shop", "place", order(number))).forEach(answer -> answer.is(202));

        assertThat(shop.awaitAtPartner(MANY, "Customer", "order")).hasSize(MANY).doesNotHaveDuplicates();
        shop.assertCompletesUnremarked(2 * MANY);
        assertAllWereJudgedToTheEnd(shop, MANY);
    }

    @Test
    void cartsAreFilledInALoopAndCountedByAnEventHandler() throws Exception {
        Staged carts = sample("shopping-cart", "cart").admit();

        assertThat(atOnce(number -> carts.callAside("Shopper", "cartName", "<m:cart>" + number + "</m:cart>")))
                .allMatch(answer ->
                        Double.parseDouble(text("pieces", answer.is(200).body())) == 6);

        carts.assertCompletesUnremarked(2 * MANY);
        assertAllWereJudgedToTheEnd(carts, MANY);
    }

    @Test
    void aSoldOutFlightIsAFaultWhoseCompensationFreesTheRoom() throws Exception {
        Staged travel = sample("travel-booking", "travel").admit();

        bookEveryOtherFlightFull(travel);

        assertAllWereJudgedToTheEnd(travel, MANY);
    }

    @Test
    void callsThatOdeMakesDirectlyRaiseNoAlarm() throws Exception {
        Staged travel = new Staged(site, "travel-booking", "direct").admit();

        bookEveryOtherFlightFull(travel);

        assertThat(travel.count("messages_total")).isEqualTo(2L * MANY);
    }

    private static void bookEveryOtherFlightFull(Staged travel) throws Exception {
        List<Api.Answer> answers = atOnce(number -> travel.callAside("Agency", "book", trip(number, 4 + number % 2)));

        for (int number = 0; number < MANY; number++) {
            String answer = answers.get(number).is(number % 2 == 0 ? 200 : 500).body();
            assertThat(text(number % 2 == 0 ? "trip" : "refusal", answer)).isEqualTo("trip" + number);
        }
        travel.assertCompletesUnremarked(3 * MANY);
    }

    @Test
    void theCarrierIsCalledForEachPaidOrder() throws Exception {
        Staged shop = sample("pay-before-shipping", "checkout").admit();

        atOnce(number -> shop.callAside("Shop", "checkOut", "<order>" + number + "</order><amount>5</amount>"))
                .forEach(answer -> answer.is(200));

        assertThat(shop.awaitAtPartner(MANY, "Carrier", "order")).hasSize(MANY).doesNotHaveDuplicates();
        shop.assertCompletesUnremarked(2 * MANY);
    }

    @Test
    void theGatewayAdaptsWhatOneProcessAsksOfAnother() throws Exception {
        Staged hotel = sample("hotel", "hotel").admit();

        List<String> offers = IntStream.of(2, 3, 9)
                .mapToObj(beds -> hotel.call(
                        "Reservations", "reserve", "<m:guest>for %d</m:guest><m:beds>%<d</m:beds>".formatted(beds)))
                .map(answer -> text("available", answer.is(200).body()) + " " + text("hotel", answer.body()))
                .toList();

        assertThat(offers).containsExactly("true Central", "true Seaside", "false Seaside");
        assertThat(hotel.awaitAtPartner(2, "Register", "guest")).containsExactlyInAnyOrder("for 2", "for 3");
        assertThat(hotel.awaitAtPartner(1, "Statistics", "guest")).containsExactly("for 9");
        hotel.assertCompletesUnremarked(6);
    }

    @Test
    void withoutItsReplyTheMarketplaceLeavesTheSellerWaiting() throws Exception {
        Staged market = sample("marketplace-no-reply", "mute").withDeadlines("SellingService/offer: 1s");
        JsonNode finding = market.force();
        assertThat(finding.path("message").asText()).endsWith("without replying to offer, so seller is left waiting");

        CompletableFuture<Api.Answer> sale = market.callAside("Seller", "sell", quote(1, 10));
        market.call("Buyer", "buy", quote(1, 10)).is(200);

        market.awaitInstances("buyer completed", "marketplace completed", "seller running [Trade in seller.bpel:20]");
        assertOverdue(market, "marketplace has not sent the reply to offer to seller within 1s");
        assertThat(sale).isNotDone();
    }

    @Test
    void withoutItsCallbackTheShopWaitsWhereTheFindingSays() throws Exception {
        Staged shop = sample("async-order", "forgetful")
                .edited("warehouse.bpel", "<wait name", "<exit/><wait name")
                .withDeadlines("ShippingService/shipped: 1s");
        JsonNode finding = shop.force();
        assertThat(finding.path("rule").asText()).isEqualTo("deadlock");

        shop.call("Shop", "place", order(1)).is(202);

        shop.awaitInstances("warehouse exited", "shop running [AwaitShipping in " + placeOf(finding) + "]");
        assertOverdue(shop, "warehouse has not sent shipped to shop within 1s");
    }

    @Test
    void withoutItsCompensationTheHotelWaitsWhereTheFindingSays() throws Exception {
        Staged travel = sample("travel-booking", "careless")
                .edited("agency.bpel", "<compensate name=\"UndoReservations\"/>", "")
                .withDeadlines("HotelService/confirm: 1s");
        JsonNode finding = travel.force();
        assertThat(finding.path("rule").asText()).isEqualTo("deadlock");

        travel.call("Agency", "book", trip(1, 5)).is(500);

        travel.awaitInstances(
                "agency completed", "airline completed", "hotel running [AwaitDecision in " + placeOf(finding) + "]");
        assertOverdue(travel, "agency has not sent confirm to hotel within 1s");
    }

    @Test
    void nestedCallbacksBreakTheProtocolAsTheFindingSays() throws Exception {
        Staged nested = sample("recursive-callback", "nested");
        assertThat(nested.force().path("rule").asText()).isEqualTo("property-violation");

        nested.call("MainService", "main", "<n>2</n>").is(200);

        nested.assertCompletesUnremarked(8);
        assertThat(site.ode.activities())
                .filteredOn(List.of("CallB", "CallD")::contains)
                .containsExactly("CallB", "CallB", "CallD", "CallD");
    }

    @Test
    void theEngineAndTheMonitorKeepARunningConversationOnItsVersion() throws Exception {
        Staged shop =
                sample("async-order", "versions").withoutProcess("warehouse").admit();
        shop.call("Shop", "place", order("old")).is(202);
        shop.awaitAtPartner(1, "Warehouse", "order");
        String secondParcel =
                """
                <invoke partnerLink="warehouse" operation="ship" inputVariable="order"/>
                <receive partnerLink="warehouse" operation="shipped" variable="order">
                  <correlations><correlation set="order" initiate="no"/></correlations>
                </receive>""";
        String last = "<invoke name=\"CallCustomerBack\"";
        shop.edited("shop.bpel", last, secondParcel + last).admit();

        shop.call("Shop", "place", order("new")).is(202);
        shop.awaitAtPartner(2, "Warehouse", "order");
        shop.call("Shipping", "shipped", order("new")).is(202);
        shop.call("Shipping", "shipped", order("old")).is(202);
        assertThat(shop.awaitAtPartner(3, "Warehouse", "order")).containsExactly("old", "new", "new");
        shop.call("Shipping", "shipped", order("new")).is(202);

        assertThat(shop.awaitAtPartner(2, "Customer", "order")).containsExactlyInAnyOrder("old", "new");
        shop.assertCompletesUnremarked(2);
        assertThat(shop.instances()).map(instance -> instance.version).doesNotHaveDuplicates();
        assertAllWereJudgedToTheEnd(shop, 2);

        shop.call("Shipping", "shipped", order("old")).is(202);
        assertThat(shop.awaitViolations())
                .map(violation -> violation.path("rule").asText() + " "
                        + violation.path("conversation").asText())
                .containsExactly("unexpected-message old");
    }

    @ParameterizedTest
    @CsvSource({
        "marketplace, ''",
        "async-order, Shop",
        "shopping-cart, Shopper",
        "travel-booking, Agency",
        "pay-before-shipping, Shop",
        "hotel, Reservations"
    })
    void theGeneratedTestsOfASamplePass(String sample, String service) throws Exception {
        Command tests = sample(sample, "tested-" + sample).admit().simulate(service, "1m");

        assertThat(tests.each("conversations", "ending"))
                .as("%s", tests)
                .isNotEmpty()
                .allMatch(ending -> ending.startsWith("passes"));
        assertThat(tests.status()).isZero();
    }

    @Test
    void theyFailIfTheGatewayHasOtherAdviceThanTheFiles() throws Exception {
        String search = "<call service=\"Chain\" operation=\"findRoom\" answers=\"true\"/>";
        String notice = "<notify service='Statistics' operation='count'/>";
        Staged hotel = sample("hotel", "unadapted")
                .edited("adaptations.xml", search, notice)
                .admit();
        Command tests = hotel.edited("adaptations.xml", notice, search).simulate("Reservations", "1m");

        assertThat(tests.each("findings", "rule")).as("%s", tests).contains("unexpected-message");
    }

    private static Staged adapted(String sample, String name, String adaptation) throws Exception {
        String file = "<adaptations xmlns='urn:choreogate:adaptations:1' xmlns:m='urn:%s:sample'>%s</adaptations>";
        return sample(sample, name).with("adaptations.xml", file.formatted(name, adaptation));
    }

    @Test
    void aTestPassesWhereAdviceRefusesTheClient() throws Exception {
        String groups =
                """
                <adaptation name='groups' when='before' service='Reservations' condition='$request/m:beds > 4'>
                  <notify service='Statistics' operation='count'/><refuse reason='No groups'/>
                </adaptation>""";
        Command tests = adapted("hotel", "refused", groups).admit().simulate("Reservations", "1m");

        assertThat(tests.each("conversations", "ending"))
                .as("%s", tests)
                .contains("passes until the adaptation groups refuses reserve");
        assertThat(tests.status()).isZero();
    }

    @Test
    void silenceIsInconclusiveWhereAdviceMayHaveDroppedTheClientsMessage() throws Exception {
        String mute =
                "<adaptation name='mute' when='around' service='*' operation='place' condition='exists($request/*)'><drop/></adaptation>";
        Command tests =
                adapted("async-order", "dropped", mute).admit("annotate").simulate("Shop", "2s");

        assertThat(tests.each("conversations", "ending"))
                .as("%s", tests)
                .containsOnly("stops, because the adaptation mute may have taken place away");
        assertThat(tests.status()).isEqualTo(3);
    }
}
