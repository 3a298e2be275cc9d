package org.choreogate.routes.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.apache.camel.CamelContext;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpRouter;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServer;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServerConfiguration;
import org.apache.camel.impl.DefaultCamelContext;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Service;
import org.junit.jupiter.api.Test;

class RoutingTest extends ProxyFixture {
    @Test
    void aServiceGoesToItsOwnUpstreamAndAllElseToTheFallback() throws IOException {
        Backend warehouse = closing(new Backend());
        Wire wire = connect(configuration(
                Options.DEFAULT,
                new Upstreams(
                        Optional.of(backend.address()), Map.of("WarehouseService", warehouse.address()), List.of())));

        wire.post(SHOP, message("place", "1"), XML);
        wire.post(WAREHOUSE, message("ship", "1"), XML);
        wire.get("/status");

        assertThat(backend.requests)
                .map(Wire.Message::start)
                .containsExactly("POST " + SHOP + " HTTP/1.1", "GET /status HTTP/1.1");
        assertThat(warehouse.requests).map(Wire.Message::start).containsExactly("POST " + WAREHOUSE + " HTTP/1.1");
    }

    @Test
    void withoutAFallbackOnlyTheServicesOwnPathsAreForwarded() throws IOException {
        Wire wire = connect(configuration(
                Options.DEFAULT, new Upstreams(Optional.empty(), Map.of("ShopService", backend.address()), List.of())));
        for (String path : List.of(
                SHOP + "/", SHOP + ";jsessionid=1", SHOP + "/place", SHOP + ".Soap/", "/x/..//ode/processes/%53hop")) {
            assertThat(wire.get(path).status()).as(path).isEqualTo(202);
        }
        for (String path : List.of(
                "/",
                WAREHOUSE,
                SHOP + "ping",
                SHOP + "/../Admin",
                SHOP + "/..;",
                SHOP + "/..%2FAdmin",
                SHOP + "/a/b")) {
            assertThat(wire.get(path).status()).as(path).isEqualTo(404);
        }
    }

    @Test
    void anAddressWithAnAccentNamesItsService() throws IOException {
        List<Service> services = model.services().stream()
                .map(known -> new Service(known.name(), List.of(), List.of(), List.of("/café+" + known.name()), false))
                .toList();
        model = new MonitorModel(
                services, model.routes(), model.processes(), model.contracts(), model.schemas(), List.of());

        connect().post("/caf%C3%A9+ShopService", message("place", "1"), XML);

        assertThat(monitor.count(Counter.CONVERSATIONS_STARTED)).isOne();
        assertThat(backend.last().start()).contains("/caf%C3%A9+ShopService");
    }

    @Test
    void aRequestCannotChooseItsUpstream() throws IOException {
        Backend other = closing(new Backend());
        Wire wire = connect();
        wire.write(
                "POST " + other.address() + SHOP + " HTTP/1.1",
                new byte[1],
                "Host: " + other.address().getAuthority());

        assertThat(wire.read().status()).isEqualTo(202);
        assertThat(backend.last().start()).isEqualTo("POST " + SHOP + " HTTP/1.1");
        assertThat(other.connections).isEmpty();
    }

    @Test
    void anUpstreamWithAPathOrAPasswordIsRefused() {
        assertThatThrownBy(() -> Upstreams.of(URI.create("http://engine:8080/ode")))
                .hasMessageEndingWith("without one: http://engine:8080");
        assertThatThrownBy(() -> Addresses.base("http://me:secret@engine")).hasMessageNotContaining("secret");
    }

    @Test
    void aNewConfigurationAppliesToNewCallsWhileOldOnesFinish() throws IOException {
        CountDownLatch changed = new CountDownLatch(1);
        backend.behaviour = (request, wire) -> {
            changed.await();
            wire.write("HTTP/1.1 200 Old", new byte[0]);
        };
        Backend newer = closing(new Backend());
        newer.answers("200 New", "");
        Wire wire = connect();
        wire.writeHead("GET " + SHOP + " HTTP/1.1", "Host: proxy.example");
        await(() -> !backend.requests.isEmpty());

        server.proxy().configure(ProxyConfiguration.of(monitor, Upstreams.of(newer.address())));
        changed.countDown();

        assertThat(wire.read().start()).endsWith("Old");
        assertThat(wire.get(SHOP).start()).endsWith("New");
    }

    @Test
    void aMediationMayChangeACallOrAnswerItItself() throws IOException {
        Mediation mediation =
                (call, forward) -> call.service().orElseThrow().name().equals("ShopService")
                        ? forward.apply(call.withBody(new byte[] {'?'}))
                                .map(answer -> answer.withBody(new byte[] {'!'}))
                        : Future.succeededFuture(Answer.fault(500, false, Answer.Blame.CALLER, "a < b"));
        Wire wire = connect(configuration(Options.DEFAULT).withMediation(mediation));

        assertThat(wire.post(SHOP, message("place", "1"), XML).text()).isEqualTo("!");
        assertThat(wire.post(WAREHOUSE, message("ship", "1"), XML).text()).contains("a &lt; b");
        assertThat(backend.requests).map(Wire.Message::text).containsExactly("?");
    }

    @Test
    void itCanBeMountedUnderAPathOfCamelsServer() throws Exception {
        VertxPlatformHttpServerConfiguration settings = new VertxPlatformHttpServerConfiguration();
        settings.setBindHost("127.0.0.1");
        settings.setBindPort(0);
        VertxPlatformHttpServer camelServer = new VertxPlatformHttpServer(settings);
        CamelContext camel = closing(new DefaultCamelContext());
        camel.addService(camelServer);
        camel.start();
        SoapProxy proxy = new SoapProxy(camelServer.getVertx(), Transport.DEFAULT, configuration(Options.DEFAULT));
        closing(proxy::close);
        Router mounted = Router.router(camelServer.getVertx());
        mounted.route().handler(proxy);
        camel.getRegistry()
                .findSingleByType(VertxPlatformHttpRouter.class)
                .route("/live/test/*")
                .subRouter(mounted);
        backend.answers("302 Found", "", "Location: " + backend.address() + SHOP + "/");

        Wire.Message got = closing(Wire.to(URI.create("http://127.0.0.1:" + camelServer.getPort())))
                .post("/live/test" + SHOP, message("place", "1"), XML);

        assertThat(backend.last().start()).isEqualTo("POST " + SHOP + " HTTP/1.1");
        assertThat(got.headers().get("Location")).isEqualTo("http://proxy.example/live/test" + SHOP + "/");
    }
}
