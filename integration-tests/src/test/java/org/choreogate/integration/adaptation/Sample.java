package org.choreogate.integration.adaptation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.gate.Gate;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.integration.Checks;

/** A copy of a sample deployment that a test edits. */
record Sample(Path folder) {
    static final String FULL = "condition=\"$response/h:available = 'false'\"";
    static final String NOTIFY = "<notify service='Statistics' operation='count'/>";
    static final String ASK_CHAIN = "<call service='Chain' operation='findRoom' answers='true'/>";
    static final String COUNT = onCheck("count", "after", FULL, NOTIFY);

    static Sample of(String name, Path folder) throws IOException {
        Files.createDirectories(folder);
        try (Stream<Path> files = Files.list(Path.of("../wsdl-samples", name))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        return new Sample(folder);
    }

    static String adaptation(String name, String when, String service, String operation, String more, String advice) {
        return "<adaptation name='%s' when='%s' service='%s' operation='%s' %s>%s</adaptation>\n"
                .formatted(name, when, service, operation, more, advice);
    }

    static String onCheck(String name, String when, String more, String advice) {
        return adaptation(name, when, "Rooms", "check", more, advice);
    }

    static String search(String more) {
        return onCheck("search", "after", FULL + " " + more, ASK_CHAIN);
    }

    /** The first stands in line 2. */
    Sample adapted(String... adaptations) throws IOException {
        return with(
                "adaptations.xml",
                "<adaptations xmlns='urn:choreogate:adaptations:1' xmlns:h='urn:samples:hotel'>\n"
                        + String.join("", adaptations) + "</adaptations>");
    }

    Sample withStylesheet(String name, String templates) throws IOException {
        return with(
                name,
                "<xsl:stylesheet version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'"
                        + " xmlns:h='urn:samples:hotel'><xsl:mode on-no-match='shallow-copy'/>\n" + templates
                        + "</xsl:stylesheet>");
    }

    Sample with(String file, String text) throws IOException {
        Files.writeString(folder.resolve(file), text);
        return this;
    }

    Sample without(String file) throws IOException {
        Files.delete(folder.resolve(file));
        return this;
    }

    Sample edited(String file, String old, String replacement) throws IOException {
        String text = Files.readString(folder.resolve(file));
        assertThat(text).contains(old);
        return with(file, text.replace(old, replacement));
    }

    /** Lets the hotel's check declare the fault closed. */
    Sample withFault() throws IOException {
        String output = "<output message=\"tns:checkResponse\"/>";
        return edited("hotel.wsdl", output, output + "<fault name='closed' message='tns:count'/>");
    }

    /** Adds the service Annex, which has the port type of Rooms and no process. */
    Sample withAnnex() throws IOException {
        return edited(
                "hotel.wsdl",
                "</definitions>",
                "<service name='Annex'><port name='Soap' binding='tns:RoomsBinding'>"
                        + "<soap:address location='http://localhost:8080/hotel/Annex'/></port></service></definitions>");
    }

    Deployment read() throws UnusableInputException {
        return Gate.read(List.of(folder.toString()));
    }

    Result check() {
        return Checks.check(folder);
    }

    Set<String> rules() {
        Result result = check();
        assertThat(result.error()).isEmpty();
        assertThat(result.unfinished()).isEmpty();
        return Checks.rules(result);
    }

    List<String> messages(String rule) {
        return check().findings().stream()
                .filter(finding -> finding.rule().equals(rule))
                .map(Finding::message)
                .toList();
    }
}
