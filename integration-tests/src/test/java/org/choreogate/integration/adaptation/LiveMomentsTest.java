package org.choreogate.integration.adaptation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.integration.adaptation.MomentsTest.PAYING;
import static org.choreogate.integration.adaptation.Sample.adaptation;
import static org.choreogate.integration.adaptation.Shop.arrived;
import static org.choreogate.integration.adaptation.Shop.chart;
import static org.choreogate.integration.adaptation.Shop.note;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;

import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.cli.Packer;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.integration.gateway.Api;
import org.choreogate.kafka.Cluster;
import org.choreogate.kafka.Publisher;
import org.choreogate.routes.Gateway;
import org.choreogate.routes.GatewaySettings;
import org.choreogate.routes.adapt.WatchedFiles;
import org.choreogate.routes.flow.PerEnvironment;
import org.choreogate.routes.proxy.Answer;
import org.choreogate.routes.proxy.Body;
import org.choreogate.routes.proxy.Call;
import org.choreogate.routes.proxy.ProxyServer;
import org.choreogate.routes.proxy.Transport;
import org.choreogate.routes.traffic.TrafficSettings;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pointcuts by state label and by pattern, on real calls. */
class LiveMomentsTest {
    private static final int LIMIT = 1 << 20;
    private static final String DUN = adaptation("dun", "before", "depot", "ship", "state='unpaid'", note(0));

    @TempDir
    Path folder;

    private Sample shop;
    private Partners partners;

    @BeforeEach
    void buildAShop() throws IOException {
        shop = Shop.of(folder.resolve("shop"), either(call("depot", "pay"), EMPTY), call("depot", "ship"))
                .with("a.puml", PAYING + chart("Twice", "\"|a\" -> \"|b\" : |it", "\"|a\" -> \"|b\" : |it"));
        partners = Shop.partners();
    }

    @AfterEach
    void stop() {
        partners.close();
    }

    private List<Integer> send(String key, String... operations) {
        return Stream.of(operations)
                .map(operation -> Shop.send(partners, operation.equals("run") ? "shop" : "depot", operation, key))
                .toList();
    }

    @Test
    void eachConversationHasItsOwnStateAndAKeyMayBeUsedAgain() throws Exception {
        try (AdaptingProxy proxy = new AdaptingProxy(shop, partners, LIMIT)) {
            proxy.apply(shop.adapted(DUN));
            send("a", "run", "pay");
            send("b", "run", "ship");
            send("a", "ship", "run", "ship");
        }

        assertThat(arrived(partners, "a")).containsExactly("run", "pay", "ship", "run", "n0", "ship");
        assertThat(arrived(partners, "b")).containsExactly("run", "n0", "ship");
    }

    @Test
    void aRefusedRequestDoesNotCountAndOneOfAnUnknownConversationIsInNoState() throws Exception {
        try (AdaptingProxy proxy = new AdaptingProxy(shop, partners, LIMIT)) {
            proxy.apply(shop.adapted(
                    adaptation("bounce", "before", "depot", "pay", "condition=\"$request/key = 'a'\"", "<refuse/>"),
                    adaptation("hold", "before", "depot", "ship", "state='unpaid'", "<refuse/>")));

            assertThat(send("a", "run", "pay", "ship")).containsExactly(200, 500, 500);
            assertThat(send("b", "run", "ship", "pay", "ship")).containsExactly(200, 500, 200, 200);
            assertThat(send("c", "ship")).containsExactly(200);
            assertThat(proxy.count("hold", "unplaced")).isOne();
        }
    }

    @Test
    void aPatternWithOpenRolesIsFollowedForEachOperationApart() throws Exception {
        try (AdaptingProxy proxy = new AdaptingProxy(shop, partners, LIMIT)) {
            proxy.apply(shop.adapted(adaptation("once", "before", "depot", "*", "pattern='Twice'", "<refuse/>")));

            assertThat(send("a", "run", "pay", "ship", "pay", "ship")).containsExactly(200, 200, 200, 500, 500);
        }
    }

    @Test
    void anAdaptationThatIsAddedOrAddedAgainCatchesUpWithRunningConversations() throws Exception {
        try (AdaptingProxy proxy = new AdaptingProxy(shop, partners, LIMIT)) {
            send("a", "run", "pay");
            send("b", "run");
            proxy.apply(shop.adapted(DUN));
            send("a", "ship");
            send("b", "ship");
            send("c", "run");
            proxy.apply(shop.adapted());
            send("c", "pay");
            proxy.apply(shop.adapted(DUN));
            send("c", "ship");
        }

        assertThat(partners.at("audit"))
                .extracting(sent -> Partners.field("key", sent.body()))
                .containsExactly("b");
    }

    @Test
    void theGatewayKeepsAConversationsStateOverARestartHoweverLongTheConversation() throws Exception {
        Sample advice = new Sample(Files.createDirectory(folder.resolve("advice")))
                .with("again.puml", chart("Again", "\"|a\" -> \"|b\" : pay", "\"|a\" -> \"|b\" : pay"))
                .adapted(DUN, adaptation("once", "before", "depot", "pay", "pattern='Again'", "<refuse/>"));
        try (Gateway gateway = HotelAtTheGatewayTest.start(partners, folder)) {
            Api api = Api.asAdmin(gateway.address(), folder.resolve("data"));
            api.deploy(HotelAtTheGatewayTest.ENV, "shop", Packer.pack(shop.folder()))
                    .is(201);
            api.deploy(HotelAtTheGatewayTest.ENV, "advice", Packer.pack(advice.folder()))
                    .is(201);
            send("a", "run", "pay");
            send("b", "run");
            for (int round = 0; round < 40; round++) {
                partners.post("/adviser-shop/adviser", Shop.envelope("advise", "b"))
                        .is(200);
            }
        }
        try (Gateway gateway = HotelAtTheGatewayTest.start(partners, folder)) {
            assertThat(partners.proxy).startsWith(gateway.address().toString());
            assertThat(send("a", "pay", "ship")).containsExactly(500, 200);
            send("b", "ship");
        }

        assertThat(partners.at("audit"))
                .extracting(sent -> Partners.field("key", sent.body()))
                .containsExactly("b");
    }

    /** The filter on pay would stop a body that had to be read, and was not one. */
    @Test
    void anOperationWithNoAdaptationIsForwardedAtOnceAndNotReadAgain() throws Exception {
        try (AdaptingProxy proxy = new AdaptingProxy(shop, partners, LIMIT)) {
            proxy.apply(shop.adapted(adaptation("filter", "before", "depot", "pay", "", "<refuse/>")));
            byte[] ship = Shop.envelope("ship", "a").getBytes(UTF_8);
            Call call = new Call(
                    proxy.monitor.serviceAt("/depot-shop/depot"),
                    partners.address(),
                    HttpMethod.POST,
                    "/depot-shop/depot",
                    HttpHeaders.headers(),
                    Body.of(new byte[] {'<'}),
                    proxy.monitor
                            .request("depot", Payload.of(ship, "text/xml", null, null), 0)
                            .trail());
            Future<Answer> forwarded = Future.failedFuture("as it is");

            assertThat(proxy.adapter.around(call, same -> forwarded)).isSameAs(forwarded);
        }
    }

    @Test
    void aProxyThatKeepsNoConversationsRefusesAPointcutByState() throws Exception {
        try (WatchedFiles files = new WatchedFiles(shop.adapted(DUN).folder(), notice -> {})) {
            assertThatThrownBy(files::forgoConversations).hasMessageContaining("needs its conversation");
        }
    }

    @Test
    void soDoesAGatewayThatPublishesEvenUnderAnOverride() throws Exception {
        Publisher.Settings kafka =
                Publisher.Settings.of(Cluster.at(partners.address().getAuthority()), "node");
        try (Gateway gateway = Gateway.start(new GatewaySettings(
                ProxyServer.Listener.loopback(0),
                folder.resolve("data"),
                Optional.empty(),
                GatewaySettings.Bounds.DEFAULT,
                new GatewaySettings.Outputs(PerEnvironment.NONE, false, List.of(), Optional.empty()),
                new TrafficSettings(
                        PerEnvironment.NONE,
                        List.of(),
                        false,
                        Optional.empty(),
                        Options.DEFAULT,
                        Transport.DEFAULT,
                        Optional.of(kafka))))) {
            Api api = Api.asAdmin(gateway.address(), folder.resolve("data"));

            assertThat(api.deploy(
                                    "test",
                                    "shop?override=hurry",
                                    Packer.pack(shop.adapted(DUN).folder()))
                            .is(400)
                            .body())
                    .contains("adaptations.xml:2: the adaptation dun applies only in the state unpaid", "--kafka");
            api.deploy(
                            "test",
                            "shop",
                            Packer.pack(shop.adapted(adaptation("dun", "before", "depot", "ship", "", note(0)))
                                    .folder()))
                    .is(201);
        }
    }
}
