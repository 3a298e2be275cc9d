package org.choreogate.routes.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.conformance.Options;
import org.choreogate.gate.Gate;
import org.choreogate.gate.monitor.MonitorExport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RewritingTest extends ProxyFixture {
    private static final String WSDL =
            """
            <definitions targetNamespace="%1$s/ode/processes/Shop">\r
              <!-- Zoë: location="%1$s/comment" -->\r
              <import namespace="%1$s/types" location = '%2$s/ode/processes/Shop?wsdl=a&amp;b'/>
              <import schemaLocation="http://schemas.example/common.xsd"/>
              <port><address location="%3$s/ode/processes/Shop.Soap/"/></port>
              <port><address location="http://partner.example/ode/processes/Customer"/></port>
              <a:Address xmlns:a="http://www.w3.org/2005/08/addressing">%3$s/ode/processes/Shipping</a:Address>
            </definitions>""";

    private Backend caller;

    @Test
    void aWsdlNamesTheProxyWhereItNamedTheEngineAndIsOtherwiseUnchanged() throws IOException {
        String served = WSDL.formatted(backend.address(), backend.address(), "http://engine.internal:8080");
        String expected = WSDL.formatted(backend.address(), "http://proxy.example", "http://proxy.example");
        Wire wire = connect();

        backend.answers("200 OK", served, XML, CHUNKED);
        assertThat(wire.get(SHOP + "?WSDL").text()).isEqualTo(expected);
        assertThat(wire.get(SHOP + "?other").text()).isEqualTo(served);

        backend.answers("200 OK", gzip(served.getBytes(UTF_8)), XML, "Content-Encoding: gzip");
        Wire.Message inflated = wire.get(SHOP + "?wsdl");
        assertThat(inflated.text()).isEqualTo(expected);
        assertThat(inflated.headers().get("Content-Encoding")).isNull();
    }

    @Test
    void thePublicAddressTakesThePlaceOfTheHostHeader() throws IOException {
        backend.answers("200 OK", "<address location='" + backend.address() + SHOP + "'/>", XML);
        Wire wire = connect(
                configuration(Options.DEFAULT).withPublicAddress(Optional.of(URI.create("https://soap.example/in"))));
        assertThat(wire.get(SHOP + "?wsdl").text()).contains("'https://soap.example/in" + SHOP + "'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "ISO-8859-1", "UTF-16", "x-UTF-16LE-BOM", "IBM037"})
    void aConfiguredCallersReplyToIsRedirectedAndNoOtherByteChanges(String name) throws IOException {
        Charset charset = Charset.forName(name);
        Wire wire = connectWithCaller();
        String type = "Content-Type: text/xml; charset=" + (name.endsWith("BOM") ? "UTF-16" : name);

        wire.post(
                SHOP,
                place(" " + caller.address() + "/inbox/7?a=1&amp;b=2 ", "").getBytes(charset),
                type);

        assertThat(backend.last().body())
                .isEqualTo(place(server.address() + redirected("/inbox/7?a=1&amp;b=2"), "")
                        .getBytes(charset));
    }

    @Test
    void aReplyToInACompressedMultipartBodyIsRedirectedToo() throws IOException {
        Wire wire = connectWithCaller();
        String parts =
                """
                --b\r
                Content-Type: application/xop+xml; type="text/xml"\r
                \r
                %s\r
                --b\r
                Content-ID: <scan>\r
                \r
                \1\2\3\r
                --b--\r
                """;

        wire.post(
                SHOP,
                gzip(parts.formatted(place(caller.address() + "/inbox", "")).getBytes(UTF_8)),
                "Content-Type: multipart/related; boundary=b",
                "Content-Encoding: gzip");

        assertThat(backend.last().text())
                .isEqualTo(parts.formatted(place(server.address() + redirected("/inbox"), "")));
    }

    @Test
    void otherAddressesAndSignedMessagesStayAsTheyAre() throws IOException {
        Wire wire = connectWithCaller();
        String signature = "<w:Security xmlns:w='http://docs.oasis-open.org/wss/2004/01/"
                + "oasis-200401-wss-wssecurity-secext-1.0.xsd'><Signature xmlns='http://www.w3.org/2000/09/xmldsig#'/>"
                + "</w:Security>";
        for (String message : List.of(
                place("http://www.w3.org/2005/08/addressing/anonymous", ""),
                place(backend.address() + "/inbox", ""),
                place(caller.address() + "/inboxes", ""),
                place(caller.address() + "/inbox/../admin", ""),
                place(caller.address() + "/inbox", signature))) {
            wire.post(SHOP, message, XML);
            assertThat(backend.last().text()).isEqualTo(message);
        }
    }

    @Test
    void aCallbackReachesOnlyAConfiguredCaller() throws IOException {
        Wire wire = connectWithCaller();

        assertThat(wire.post(redirected("/inbox/7?a=1"), message("delivered", "1"), XML)
                        .status())
                .isEqualTo(202);
        for (String path : List.of(
                redirected("/admin"),
                redirected("/inbox/..;/admin"),
                "/_callers/http-127.0.0.1-" + backend.address().getPort() + "/inbox")) {
            assertThat(wire.post(path, message("delivered", "2"), XML).status())
                    .as(path)
                    .isEqualTo(404);
        }

        assertThat(caller.requests).map(Wire.Message::start).containsExactly("POST /inbox/7?a=1 HTTP/1.1");
        assertThat(backend.requests).isEmpty();
    }

    @Test
    void aCallbackIsAwaitedOnlyWhereItWasRedirected(@TempDir Path folder) throws Exception {
        try (Stream<Path> files = Files.list(SAMPLE)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        Files.writeString(
                folder.resolve("choreogate.yaml"), "monitor:\n  deadlines:\n    CustomerService/delivered: 1h\n");
        model = MonitorExport.of(Gate.read(List.of(folder.toString())));
        Wire wire = connectWithCaller();
        Map<String, String> replyTo = Map.of("bypassed", backend.address() + "/inbox");
        for (String order : List.of("bypassed", "delivered", "forgotten")) {
            String header = replyTo(replyTo.getOrDefault(order, caller.address() + "/inbox"));
            wire.post(SHOP, message("place", order, header, "tea"), XML);
            wire.post(WAREHOUSE, message("ship", order, replyTo(caller.address() + "/inbox"), "tea"), XML);
            wire.post(SHIPPING, message("shipped", order), XML);
        }
        wire.post(redirected("/inbox"), message("delivered", "delivered"), XML);
        // A reply that WS-Addressing sends apart from its request is no callback, and no violation either.
        wire.post(redirected("/inbox"), message("quoteResponse", "delivered"), XML);

        monitor.sweep(System.currentTimeMillis() + Duration.ofHours(2).toMillis());

        assertThat(caller.requests).hasSize(2);
        assertThat(findings)
                .map(finding -> finding.rule().id() + " " + finding.conversation())
                .containsExactly("overdue-message forgotten");
    }

    @Test
    void aCallbackServiceIsUnobservedUnlessItsMessagesAreBroughtHere() {
        List<String> engine = List.of("http://engine");
        assertThat(Upstreams.parse(engine, List.of(), model.services()).bypassing(model))
                .containsExactly("CustomerService", "ShippingService");
        assertThat(Upstreams.parse(engine, List.of("http://client"), model.services())
                        .bypassing(model))
                .containsExactly("ShippingService");
        assertThat(Upstreams.parse(List.of("ShippingService=http://engine"), List.of(), model.services())
                        .bypassing(model))
                .containsExactly("CustomerService", "ShopService", "WarehouseService");
    }

    private Wire connectWithCaller() throws IOException {
        caller = closing(new Backend());
        return connect(configuration(
                Options.DEFAULT,
                new Upstreams(
                        Optional.of(backend.address()),
                        Map.of(),
                        List.of(caller.address().resolve("/inbox")))));
    }

    private String redirected(String target) {
        return "/_callers/http-127.0.0.1-" + caller.address().getPort() + target;
    }

    private static String place(String replyTo, String moreHeaders) {
        return message("place", "1", "<!-- é -->\r\n" + replyTo(replyTo) + moreHeaders, "crème");
    }
}
