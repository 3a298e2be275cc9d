package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.integration.monitor.Traffic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    private static final Path DESK = Path.of("src/test/resources/desk").toAbsolutePath();
    private static final String ENVELOPE =
            "<Envelope xmlns='http://schemas.xmlsoap.org/soap/envelope/' xmlns:d='urn:desk'><Body>%s</Body></Envelope>";
    private static final String ARRIVE = "<d:arrive><d:guest>%s</d:guest></d:arrive>";

    @TempDir
    Path folder;

    private static String line(String kind, String body) {
        return new ObjectMapper()
                        .createObjectNode()
                        .put("time", "2027-01-04T09:00:00+01:00")
                        .put("service", "desk")
                        .put("kind", kind)
                        .put("exchange", 1)
                        .put("action", "urn:leave")
                        .put("body", ENVELOPE.formatted(body))
                + "\r\n";
    }

    private static String stay(int departures) {
        return line("request", ARRIVE.formatted("ann"))
                + line("response", "<d:room number='7'/>")
                + line("request", "<d:room number='7'/>").repeat(departures);
    }

    private Checks.Outcome replay(Path model, String log) throws IOException, InterruptedException {
        return Checks.choreogate("replay", model, Files.writeString(folder.resolve("log.jsonl"), log));
    }

    @Test
    void aDeploymentAndItsMonitorFileGiveTheSameVerdicts() throws IOException, InterruptedException {
        Path file = Files.writeString(
                folder.resolve("monitor.json"),
                Checks.choreogate("export", DESK, "--to", "monitor").out());
        for (Path model : List.of(DESK, file)) {
            assertThat(replay(model, "\ufeff" + stay(1)).out()).contains(": pass (1 process");
            assertThat(replay(model, stay(0)).out()).contains("note [unfinished-conversation]", ": pass");
            Checks.Outcome twice = replay(model, stay(2));
            assertThat(twice.out()).contains("log.jsonl:4: error [unexpected-message]: in the conversation ann");
            assertThat(twice.status()).isEqualTo(1);
        }
    }

    @Test
    void aTimeMayHaveItsOffsetInAnyOfTheUsualSpellings() throws IOException, InterruptedException {
        for (String offset : List.of("+0100", "+01", "Z", "", "+01:00[Europe/Paris]")) {
            assertThat(replay(DESK, stay(1).replace("+01:00", offset)).out())
                    .as(offset)
                    .contains(": pass (1 process");
        }
    }

    @Test
    void aDamagedOrForeignRecordingIsNoPass() throws IOException, InterruptedException {
        assertThat(replay(DESK, stay(1) + "{\"time\": ").err()).contains("log.jsonl:4: not a line of JSON");
        assertThat(replay(DESK, stay(1).replace("2027-", "")).err()).contains("log.jsonl:1: \"time\" must be");
        assertThat(replay(DESK, stay(1).replace("\"desk\"", "\"bar\"")).status())
                .isEqualTo(3);
        assertThat(Checks.choreogate("replay", DESK, folder.resolve("none")).status())
                .isEqualTo(2);
    }

    @Test
    void theXmlLimitsOfAJdkKeepNoSchemaFromBeingUsed() throws IOException, InterruptedException {
        String deep = "<xs:sequence>".repeat(120) + "<xs:element name='a'/><xs:element name='b' maxOccurs='9999'/>"
                + "</xs:sequence>".repeat(120);
        String large = "<xs:annotation><xs:documentation>" + "&lt;".repeat(100_001)
                + "</xs:documentation></xs:annotation><xs:complexType name='deep'>" + deep
                + "</xs:complexType></xs:schema>";
        Files.copy(DESK.resolve("desk.bpel"), folder.resolve("desk.bpel"));
        Files.writeString(
                folder.resolve("desk.wsdl"),
                Files.readString(DESK.resolve("desk.wsdl")).replace("</xs:schema>", large));
        Path log = Files.writeString(folder.resolve("log.jsonl"), line("request", "<d:arrive/>"));

        Checks.Outcome outcome = Checks.java(
                folder,
                "-Djdk.xml.maxElementDepth=100",
                "-Djdk.xml.maxGeneralEntitySizeLimit=100000",
                "-Djdk.xml.totalEntitySizeLimit=100000",
                "-cp",
                System.getProperty("java.class.path"),
                "org.choreogate.cli.Main",
                "replay",
                "--validate",
                folder,
                log);

        assertThat(outcome.out()).as(outcome.err()).contains("[invalid-message]", "does not fit its schema");
    }

    @Test
    void aMillionOpenConversationsFitInHalfAGigabyte() throws IOException, InterruptedException {
        Checks.Outcome outcome = Checks.java(
                folder, "-Xmx512m", "-cp", System.getProperty("java.class.path"), Crowd.class.getName(), DESK);
        System.out.print(outcome.out());
        assertThat(outcome.out()).as(outcome.err()).startsWith("1000000 open, 0 evicted");
    }

    /** Opens conversations that have two keys each, and tells what they cost. */
    static final class Crowd {
        private Crowd() {}

        public static void main(String[] arguments) {
            Monitor monitor =
                    new Traffic(Path.of(arguments[0]), Options.DEFAULT.withMaxConversations(1_000_000)).monitor;
            String[] arrive = ENVELOPE.formatted(ARRIVE).split("%s", -1);
            String[] room = ENVELOPE.formatted("<d:room number='%s'/>").split("%s", -1);
            for (int i = 0; i < 1_000_000; i++) {
                monitor.request("desk", Payload.of(arrive[0] + new UUID(i, i) + arrive[1], null), 0)
                        .response(200, Payload.of(room[0] + i + room[1], null), 0);
            }
            System.gc();
            Runtime runtime = Runtime.getRuntime();
            System.out.println(monitor.openConversations() + " open, " + monitor.count(Counter.CONVERSATIONS_EVICTED)
                    + " evicted, " + ((runtime.totalMemory() - runtime.freeMemory()) >> 20) + " MB in use");
        }
    }
}
