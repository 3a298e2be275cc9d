package org.choreogate.integration.adaptation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.integration.adaptation.Partners.ROOMS;
import static org.choreogate.integration.adaptation.Partners.envelope;
import static org.choreogate.integration.adaptation.Partners.field;
import static org.choreogate.integration.adaptation.Partners.stay;
import static org.choreogate.integration.adaptation.Sample.ASK_CHAIN;
import static org.choreogate.integration.adaptation.Sample.COUNT;
import static org.choreogate.integration.adaptation.Sample.NOTIFY;
import static org.choreogate.integration.adaptation.Sample.adaptation;
import static org.choreogate.integration.adaptation.Sample.onCheck;
import static org.choreogate.integration.adaptation.Sample.search;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.choreogate.routes.adapt.WatchedFiles;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiveAdviceTest {
    private static final int LIMIT = 64 << 10;
    private static final String TRANSFORM = "<transform stylesheet='one.xsl'/>";
    private static final String LARGE = "condition='$request/h:beds > 2'";

    @TempDir
    Path folder;

    private Sample hotel;
    private Partners partners;
    private AdaptingProxy proxy;

    @BeforeEach
    void startAProxy() throws Exception {
        hotel = Sample.of("hotel", folder)
                .withFault()
                .withAnnex()
                .withStylesheet("one.xsl", "<xsl:template match='h:beds/text()'>1</xsl:template>");
        partners = new Partners();
        proxy = new AdaptingProxy(hotel, partners, LIMIT);
    }

    @AfterEach
    void stop() {
        proxy.close();
        partners.close();
    }

    private void apply(String... adaptations) throws Exception {
        proxy.apply(hotel.adapted(adaptations));
    }

    @Test
    void aNotificationHasTheTargetsElementAndActionAndNoneOfTheCallersCredentials() throws Exception {
        apply(onCheck("tell", "before", "", NOTIFY));

        partners.post(ROOMS, stay("check", "Zoë &amp; Al", 1).getBytes(UTF_8), "Authorization", "Basic eDp5")
                .is(200);

        assertThat(partners.requests).extracting(Partners.Request::service).containsExactly("Statistics", "Rooms");
        Partners.Request told = partners.requests.get(0);
        assertThat(told.body()).contains("<count ", "xmlns=\"urn:samples:hotel\"", "<guest>Zoë &amp; Al</guest>");
        assertThat(List.of(told.action(), told.credentials())).containsExactly("\"count\"", "null");
        assertThat(partners.requests.get(1).credentials()).isEqualTo("Basic eDp5");
    }

    @Test
    void aFailedNotificationIsCountedButAFailedCallIsTheCallersFault() throws Exception {
        partners.down.addAll(List.of("Statistics", "Chain"));
        apply(COUNT);
        partners.post(ROOMS, stay("check", "a", 3)).is(200);
        assertThat(proxy.count("count", "failed")).isOne();

        apply(search(""));
        assertThat(partners.post(ROOMS, stay("check", "a", 3)).is(500).body()).contains("search cannot be applied");
    }

    @Test
    void adviceAfterAnOperationDoesNotFollowItsFailure() throws Exception {
        partners.down.add("Rooms");
        apply(onCheck("tell", "after", "", NOTIFY));

        partners.post(ROOMS, stay("check", "a", 3)).is(503);

        assertThat(partners.at("Statistics")).isEmpty();
    }

    @Test
    void aStylesheetChangesTheBodyKeepsTheHeadersAndSeesTheRequest() throws Exception {
        hotel.withStylesheet(
                "two.xsl",
                "<xsl:param name='request'/><xsl:template match='h:hotel/text()'>"
                        + "<xsl:value-of select='., $request/h:beds'/></xsl:template>");
        apply(onCheck("in", "before", "", TRANSFORM), onCheck("out", "after", "", "<transform stylesheet='two.xsl'/>"));

        String answer = partners.post(ROOMS, envelope("<trace>7</trace>", "check", "<guest>a</guest><beds>9</beds>"))
                .is(200)
                .body();

        assertThat(partners.at("Rooms").get(0).body()).contains("<trace>7</trace>", "<beds>1</beds>");
        assertThat(field("hotel", answer)).isEqualTo("Central 1");
    }

    @Test
    void aMessageInAnotherEncodingCompressedOrWithAttachmentsIsTransformedToo() throws Exception {
        apply(onCheck("in", "before", LARGE, TRANSFORM));
        String request = stay("check", "Zoë", 9);
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(request.getBytes(UTF_8));
        }
        String attachment = "\r\n--b\r\nContent-Type: text/plain\r\n\r\nphoto\r\n--b--";

        partners.post(
                        ROOMS,
                        request.getBytes(StandardCharsets.ISO_8859_1),
                        "Content-Type",
                        "text/xml; charset=ISO-8859-1")
                .is(200);
        partners.post(ROOMS, zipped.toByteArray(), "Content-Type", "text/xml", "Content-Encoding", "gzip")
                .is(200);
        partners.post(
                        ROOMS,
                        ("--b\r\nContent-Type: text/xml\r\n\r\n" + request + attachment).getBytes(UTF_8),
                        "Content-Type",
                        "multipart/related; boundary=b")
                .is(200);

        assertThat(partners.guestsAt("Rooms")).containsExactly("Zoë", "Zoë", "Zo&#xeb;");
        assertThat(partners.at("Rooms")).allMatch(sent -> sent.body().contains("<beds>1</beds>"));
        assertThat(partners.at("Rooms").get(2).body()).endsWith(attachment);
    }

    @Test
    void aSignedMessageAndOneThatIsNotSelectedPassByteForByte() throws Exception {
        apply(onCheck("in", "before", LARGE, TRANSFORM));
        String signed = envelope(
                "<Security><Signature xmlns='http://www.w3.org/2000/09/xmldsig#'/></Security>",
                "check",
                "<beds>9</beds>");
        String small = stay("check", "a", 2);

        partners.post(ROOMS, signed).is(200);
        partners.post(ROOMS, small).is(200);
        String large = stay("check", "a", 9);
        partners.post(ROOMS, large.getBytes(UTF_8), "Signature", "sig1=:eA==:").is(200);

        assertThat(partners.at("Rooms")).extracting(Partners.Request::body).containsExactly(signed, small, large);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "text",
                "<a/><b/>",
                "<a><xsl:for-each select='1 to 99999'>long</xsl:for-each></a>",
                "<xsl:message terminate='yes'/>",
                "<e:Fault xmlns:e='http://schemas.xmlsoap.org/soap/envelope/'/>"
            })
    void aStylesheetThatGivesNoUsableMessageStopsTheRequest(String result) throws Exception {
        hotel.withStylesheet("one.xsl", "<xsl:template match='/'>" + result + "</xsl:template>");
        apply(onCheck("in", "before", "", TRANSFORM));

        assertThat(partners.post(ROOMS, stay("check", "a", 1)).is(500).body()).contains("in cannot be applied");
        assertThat(partners.requests).isEmpty();
    }

    @Test
    void aReroutedOrAnsweredRequestSkipsItsProviderAndLaterAdviceButNotTheAdviceAfterIt() throws Exception {
        apply(
                onCheck(
                        "move",
                        "around",
                        "condition='$request/h:beds = 3' precedes='ask'",
                        "<reroute service='Annex'/>"),
                onCheck("ask", "around", LARGE, ASK_CHAIN),
                onCheck("tell", "after", "", NOTIFY));

        assertThat(Stream.of(2, 3, 4).map(beds -> partners.post(ROOMS, stay("check", "g" + beds, beds))
                        .is(200)
                        .body()))
                .allMatch(answer -> answer.contains("<checkResponse"))
                .map(answer -> field("hotel", answer))
                .containsExactly("Central", "Annex", "Seaside");
        assertThat(partners.guestsAt("Rooms")).containsExactly("g2");
        assertThat(partners.guestsAt("Chain")).containsExactly("g4");
        assertThat(partners.guestsAt("Statistics")).containsExactly("g2", "g3", "g4");
    }

    @Test
    void aRefusalIsTheDeclaredFaultInTheCallersVersionOfSoap() throws Exception {
        apply(onCheck("shut", "before", LARGE, "<refuse fault='closed' reason='Too &lt;many&gt;'/>"), COUNT);
        String request = stay("check", "a", 3);
        String soap12 =
                request.replace("http://schemas.xmlsoap.org/soap/envelope/", "http://www.w3.org/2003/05/soap-envelope");

        assertThat(partners.post(ROOMS, request).is(500).body())
                .contains("Too &lt;many&gt;", "<detail><count xmlns=\"urn:samples:hotel\"/></detail>");
        assertThat(partners.post(ROOMS, soap12.getBytes(UTF_8), "Content-Type", "application/soap+xml")
                        .is(500)
                        .body())
                .contains("<s:Detail><count ");
        assertThat(partners.requests).isEmpty();
    }

    @Test
    void aDroppedMessageIsAcceptedAndADroppedRequestTimesOut() throws Exception {
        apply(adaptation("filter", "around", "*", "*", "", "<drop/>"));

        partners.post("/hotel/Register", stay("enter", "a", 1)).is(202);
        assertThat(partners.post(ROOMS, stay("check", "a", 1)).status()).isIn(502, 504);
        assertThat(partners.requests).isEmpty();
    }

    @Test
    void aMessageThatCannotBeReadPassesANotificationButNoFilter() throws Exception {
        List<String> unreadable = List.of(stay("check", "a".repeat(2 * LIMIT), 3), stay("check", "<", 3));
        apply(onCheck("shut", "before", LARGE, "<refuse/>"));
        unreadable.forEach(request -> partners.post(ROOMS, request).is(500));
        assertThat(partners.requests).isEmpty();

        apply(onCheck("tell", "before", LARGE, NOTIFY));
        unreadable.forEach(request -> partners.post(ROOMS, request).is(200));
        assertThat(partners.at("Rooms")).extracting(Partners.Request::body).isEqualTo(unreadable);
    }

    @Test
    void noCallIsLostWhileTheAdaptationsAreReplaced() throws Exception {
        apply(COUNT);
        List<CompletableFuture<Void>> callers = IntStream.range(0, 4)
                .mapToObj(caller -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 10).forEach(call -> partners.reserve(caller + "-" + call, 3)),
                        work -> new Thread(work).start()))
                .toList();
        for (int round = 0; round < 4; round++) {
            apply(COUNT);
        }

        callers.forEach(CompletableFuture::join);
        assertThat(partners.guestsAt("Statistics")).hasSize(40).doesNotHaveDuplicates();
    }

    @Test
    void aProxyFollowsItsFilesAsFarAsTheGateAdmitsThem() throws Exception {
        hotel.edited("hotel.wsdl", "<fault name='closed' message='tns:count'/>", "")
                .adapted(COUNT, search(""));
        BlockingQueue<String> notices = new LinkedBlockingQueue<>();
        assertThatThrownBy(() -> new WatchedFiles(folder, notices::add)).hasMessageContaining("adaptation-precedence");

        hotel.without("adaptations.xml");
        try (WatchedFiles files = new WatchedFiles(folder, notices::add)) {
            files.feed(proxy.adapter, model -> {});
            hotel.adapted(COUNT, search("precedes='count'"));
            await(notices, "in force: count, search");
            assertThat(partners.reserve("a", 3)).isEqualTo("Seaside");

            hotel.adapted(COUNT, search(""));
            await(notices, "adaptation-precedence");
            assertThat(partners.reserve("b", 3)).isEqualTo("Seaside");

            hotel.without("adaptations.xml");
            await(notices, "in force: none");
            assertThat(partners.reserve("c", 3)).isEmpty();
        }
        assertThat(partners.at("Statistics")).isEmpty();
    }

    /** The deadline is only there to end a failing test. */
    private static void await(BlockingQueue<String> notices, String text) throws InterruptedException {
        String notice;
        do {
            notice = notices.poll(2, TimeUnit.MINUTES);
            assertThat(notice).as(text).isNotNull();
        } while (!notice.contains(text));
    }
}
