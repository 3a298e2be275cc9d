package org.choreogate.integration.monitor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.conformance.Rule.INVALID_MESSAGE;
import static org.choreogate.conformance.Rule.UNEXPECTED_MESSAGE;
import static org.choreogate.integration.monitor.Traffic.envelope;
import static org.choreogate.integration.monitor.Traffic.room;
import static org.choreogate.integration.monitor.Traffic.soap;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.JsonLinesSink;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.Violation;
import org.junit.jupiter.api.Test;

class RecognitionTest {
    private static final String ARRIVAL =
            envelope("", "<d:arrive><d:guest> Zo<!-- -->\u00eb<![CDATA[&]]></d:guest></d:arrive>");

    private static Traffic desk(Options options) {
        return new Traffic(Traffic.DESK, options);
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    @Test
    void everyWayToSendAnEnvelopeGivesTheSameKey() throws IOException {
        String mime =
                "\r\n--b;1\r\nContent-ID: <blob>\r\n\r\n\0<\r\n--b;1\r\ncontent-type: application/xop+xml;\r\n charset=ISO-8859-1\r\nContent-ID: <root>\r\n\r\n"
                        + ARRIVAL + "\r\n--b;1--\r\n";
        String multipart = "Multipart/Related; boundary=\"b;1\"; start=\"<root>\"";
        List<Payload> ways = List.of(
                Payload.of(ARRIVAL.getBytes(UTF_8), null, null, null),
                Payload.of(("\ufeff" + ARRIVAL).getBytes(UTF_8), "text/xml; charset=utf-8", null, "\"\""),
                Payload.of(ARRIVAL.getBytes(UTF_16), "text/xml; charset=UTF-16", null, null),
                Payload.of(ARRIVAL.getBytes(ISO_8859_1), "text/xml;Charset=\"iso-8859-1\"", null, null),
                Payload.of(
                        ("<?xml version='1.0' encoding='windows-1252'?>" + ARRIVAL).getBytes(ISO_8859_1),
                        "text/xml",
                        null,
                        null),
                Payload.of("<?xml version='1.0' encoding='UTF-16'?>" + ARRIVAL, null),
                Payload.of(ARRIVAL.replace(Traffic.SOAP_11, "http://www.w3.org/2003/05/soap-envelope"), null),
                Payload.of(gzip(ARRIVAL.getBytes(UTF_8)), "text/xml", "GZIP", null),
                Payload.of(mime.getBytes(ISO_8859_1), multipart, null, null),
                Payload.of(gzip(mime.getBytes(ISO_8859_1)), multipart, "gzip", null));
        Traffic traffic = desk(Options.DEFAULT.withEnforce(true).withValidate(true));
        for (Payload way : ways) {
            traffic.atDesk(way);
            traffic.monitor.finish(0);
        }
        assertThat(traffic.findings)
                .extracting(Violation::conversation)
                .isEqualTo(Collections.nCopies(ways.size(), "Zo\u00eb&"));
    }

    @Test
    void aKeyFromAReplyIsFoundAgainInAHeaderAndInAnotherSpelling() {
        Traffic traffic = desk(Options.DEFAULT).arrive("ann", 7);
        traffic.leave(7);
        traffic.atDesk(Payload.of(envelope("", room("007")), "urn:leave"));
        traffic.arrive("bob", 8).total(traffic.charge(8, 1), 1);
        assertThat(traffic.findings).extracting(Violation::conversation).containsExactly("ann");
        assertThat(traffic.monitor.count(Counter.MESSAGES_UNTRACKED)).isZero();
    }

    @Test
    void theActionDecidesBetweenOperationsWithOneElement() {
        Traffic traffic = desk(Options.DEFAULT).arrive("ann", 7);
        traffic.atDesk(Payload.of(envelope("", room(7)), "urn:clean"));
        traffic.atDesk(soap("<a:Action>urn:desk:Desk:clean</a:Action>", room(7)));
        traffic.atDesk(Payload.of(
                envelope("", room(7)).getBytes(UTF_8), "application/soap+xml; action=\"urn:clean\"", null, null));
        traffic.atDesk(soap("", room(7)));
        assertThat(traffic.findings).extracting(Violation::operation).containsExactly("clean", "clean", "clean");
        assertThat(traffic.monitor.count(Counter.MESSAGES_UNTRACKED)).isEqualTo(1);
    }

    @Test
    void anEncryptedBodyIsOpaqueAndNotRefused() {
        Traffic traffic =
                desk(Options.DEFAULT.withEnforce(true).withValidate(true)).arrive("ann", 7);
        String secret = "<e:EncryptedData xmlns:e='http://www.w3.org/2001/04/xmlenc#'/>";
        Exchange charge = traffic.atDesk(soap(room(7) + "<a:Action>urn:charge</a:Action>", secret));
        assertThat(charge.expectsReply()).isTrue();
        charge.response(200, soap("", secret), 0);
        assertThat(traffic.rules()).isEmpty();
        assertThat(traffic.monitor.count(Counter.MESSAGES_OPAQUE)).isEqualTo(2);
    }

    @Test
    void whatCannotBeReadIsReportedAndRefusedOnlyByEnforcement() throws IOException {
        List<Payload> unreadable = List.of(
                Payload.of("", null),
                Payload.of("<html/>", null),
                Payload.of("<!DOCTYPE x [<!ENTITY e 'e'>]>" + ARRIVAL, null),
                Payload.of(ARRIVAL.substring(0, 150), null),
                Payload.of(ARRIVAL.getBytes(UTF_8), "text/xml; charset=none", null, null),
                Payload.of(ARRIVAL.getBytes(UTF_8), "text/xml", "gzip", null),
                Payload.of(ARRIVAL.getBytes(UTF_8), "multipart/related; boundary=x", null, null),
                Payload.of(
                        "--x\r\nContent-Transfer-Encoding: base64\r\n\r\nA\r\n--x--".getBytes(UTF_8),
                        "multipart/related; boundary=x",
                        null,
                        null));
        for (boolean enforce : List.of(false, true)) {
            Traffic traffic = desk(Options.DEFAULT.withEnforce(enforce));
            assertThat(unreadable)
                    .allMatch(payload -> traffic.atDesk(payload).refusal().isPresent() == enforce);
            assertThat(traffic.rules()).isEqualTo(Collections.nCopies(unreadable.size(), INVALID_MESSAGE));
        }
    }

    @Test
    void theRootPartIsFoundBehindManyOthersWithBareLineFeeds() {
        String body = "--b\n\nx\n".repeat(400_000) + "--b\nContent-ID: <r>\n\n" + ARRIVAL + "\n--b--";
        Traffic traffic = desk(Options.DEFAULT);
        traffic.atDesk(Payload.of(body.getBytes(UTF_8), "multipart/related; boundary=b; start=\"<r>\"", null, null));
        assertThat(traffic.monitor.openConversations()).isEqualTo(1);
    }

    @Test
    void damagedBytesNeverFailTheMonitor() {
        Traffic traffic = desk(Options.DEFAULT.withValidate(true).withPayloads(true));
        Random random = new Random(1);
        for (int i = 0; i < 3_000; i++) {
            byte[] bytes =
                    (i % 2 == 0 ? ARRIVAL : "--b\r\nContent-ID: <r>\r\n\r\n" + ARRIVAL + "\r\n--b--").getBytes(UTF_8);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
            int length = i % 3 == 0 ? random.nextInt(bytes.length) : bytes.length;
            Payload payload = new Payload(
                    bytes, length, i % 5 > 0, i % 2 == 0 ? "text/xml" : "multipart/related; boundary=b", null, null);
            traffic.atDesk(payload).response(200, payload, 0);
        }
        assertThat(traffic.rules()).contains(INVALID_MESSAGE);
    }

    @Test
    void inflationStopsAtTheBound() throws IOException {
        Payload bomb = Payload.of(
                gzip(ARRIVAL.replace("</d:arrive>", " ".repeat(1 << 20)).getBytes(UTF_8)), null, "gzip", null);
        Traffic observing = desk(Options.DEFAULT.withMaxBodyBytes(8_000));
        observing.atDesk(bomb);
        assertThat(observing.monitor.openConversations()).isEqualTo(1);
        assertThat(observing.monitor.count(Counter.MESSAGES_OVERSIZED)).isEqualTo(1);
        assertThat(desk(Options.DEFAULT.withMaxBodyBytes(8_000).withEnforce(true))
                        .atDesk(bomb)
                        .refusal())
                .isPresent();
    }

    @Test
    void anUnknownOperationIsUnexpectedButOtherServicesAndProtocolsPass() {
        Traffic traffic = desk(Options.DEFAULT);
        traffic.monitor.request("/elsewhere", soap("", "<x/>"), 0);
        traffic.atDesk(soap("", "<CreateSequence xmlns='http://docs.oasis-open.org/ws-rx/wsrm/200702'/>"));
        traffic.atDesk(soap("", "<d:depart/>"));
        assertThat(traffic.rules()).containsExactly(UNEXPECTED_MESSAGE);
    }

    @Test
    void validationQuotesAValueOnlyWhenAsked() {
        for (boolean payloads : List.of(false, true)) {
            Traffic traffic = desk(Options.DEFAULT.withValidate(true).withPayloads(payloads))
                    .arrive("ann", 7);
            traffic.charge(7, "secret");
            assertThat(traffic.rules()).containsExactly(INVALID_MESSAGE);
            assertThat(JsonLinesSink.line(traffic.findings.get(0)).contains("secret"))
                    .isEqualTo(payloads);
        }
    }

    @Test
    void aFailingSinkFailsNoMessage() {
        Monitor monitor = Monitor.of(Traffic.model(Traffic.DESK), Options.DEFAULT, finding -> {
            throw new IllegalStateException("full disk");
        });
        assertThat(monitor.request("desk", soap("", "<d:depart/>"), 0).refusal())
                .isEmpty();
        assertThat(monitor.count(Counter.INTERNAL_ERRORS)).isEqualTo(1);
    }
}
