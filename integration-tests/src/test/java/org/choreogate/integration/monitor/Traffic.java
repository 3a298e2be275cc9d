package org.choreogate.integration.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.Importer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.Rule;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.model.MonitorFile;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.gate.monitor.MonitorExport;

/** A monitor of a deployment, by way of its monitor file, and short ways to show it messages. */
public final class Traffic {
    static final Path DESK = Path.of("src/test/resources/desk");
    static final String SOAP_11 = "http://schemas.xmlsoap.org/soap/envelope/";

    public final Monitor monitor;
    public final List<Violation> findings = Collections.synchronizedList(new ArrayList<>());
    long time;

    public Traffic(Path deployment, Options options) {
        monitor = Monitor.of(model(deployment), options, findings::add);
    }

    static MonitorModel model(Path deployment) {
        try {
            String file = MonitorFile.write(MonitorExport.of(Importer.read(List.of(deployment))));
            return MonitorFile.read(new ByteArrayInputStream(file.getBytes(StandardCharsets.UTF_8)));
        } catch (UnusableInputException | IOException e) {
            throw new AssertionError(e);
        }
    }

    static Path desk(Path folder) throws IOException {
        for (String name : List.of("desk.bpel", "desk.wsdl")) {
            Files.copy(DESK.resolve(name), folder.resolve(name));
        }
        return folder;
    }

    static String envelope(String header, String body) {
        return "<s:Envelope xmlns:s='" + SOAP_11
                + "' xmlns:d='urn:desk' xmlns:a='http://www.w3.org/2005/08/addressing'><s:Header>" + header
                + "</s:Header><s:Body>" + body + "</s:Body></s:Envelope>";
    }

    static Payload soap(String header, String body) {
        return Payload.of(envelope(header, body), null);
    }

    public static Payload fault(String detail) {
        return soap(
                "", "<s:Fault><faultcode>s:Server</faultcode><faultstring/><detail>" + detail + "</detail></s:Fault>");
    }

    /** A message of a composition from the builder, whose services are in RPC style. */
    public static Payload note(String header, String operation, String key) {
        return soap(
                header,
                "<m:" + operation + " xmlns:m='urn:built:messages'><key>" + key + "</key><text/></m:" + operation
                        + ">");
    }

    public static String path(String from, String to) {
        return "/" + (from.compareTo(to) < 0 ? from + "-" + to : to + "-" + from) + "/" + to;
    }

    public Exchange send(String from, String to, String operation, String key) {
        return monitor.request(path(from, to), note("", operation, key), time);
    }

    /** Sends each message, written as {@code from>to:operation}, and answers those that have a reply. */
    Traffic play(String key, String messages) {
        for (String message : messages.split(" ", -1)) {
            String[] words = message.split("[>:]", -1);
            answer(send(words[0], words[1], words[2], key));
        }
        return this;
    }

    public void answer(Exchange exchange) {
        if (exchange.expectsReply()) {
            exchange.response(200, note("", "response", ""), time);
        } else {
            exchange.accepted(time);
        }
    }

    Exchange atDesk(Payload payload) {
        return monitor.request("/hotel/desk", payload, time);
    }

    Traffic arrive(String guest, int room) {
        atDesk(soap("", "<d:arrive><d:guest>" + guest + "</d:guest></d:arrive>"))
                .response(200, soap("", room(room)), time);
        return this;
    }

    Exchange charge(int room, Object amount) {
        return atDesk(soap(room(room), "<d:amount>" + amount + "</d:amount>"));
    }

    Optional<Violation> total(Exchange charge, int total) {
        return charge.response(200, soap("", "<d:amount>" + total + "</d:amount>"), time);
    }

    Exchange leave(int room) {
        return atDesk(Payload.of(envelope("", room(room)), "\"urn:leave\""));
    }

    static String room(Object number) {
        return "<d:room number='" + number + "'/>";
    }

    public List<Rule> rules() {
        assertThat(monitor.count(Counter.INTERNAL_ERRORS)).isZero();
        return findings.stream().map(Violation::rule).toList();
    }
}
