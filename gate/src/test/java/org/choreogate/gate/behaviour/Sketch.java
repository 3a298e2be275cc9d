package org.choreogate.gate.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.choreogate.bpel.Importer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.rules.Severity;

/**
 * A deployment written from BPEL fragments. A partner link is named after the party that it reaches, and is wired if
 * that is a process. Operations whose names start with "ask" have a reply, and "askRisky" also has the fault t:no.
 */
final class Sketch {
    static final String START = "<receive partnerLink='client' operation='start' variable='in' createInstance='yes'/>";

    private static final Pattern LINK = Pattern.compile("partnerLink='([\\w-]+)'");
    private static final Pattern OPERATION = Pattern.compile("operation='(\\w+)'");

    private final Path folder;
    private final Map<String, String> processes = new LinkedHashMap<>();
    private boolean failures;

    Sketch(Path folder) {
        this.folder = folder;
    }

    static String open(String partner) {
        return "<receive partnerLink='" + partner + "' operation='open' variable='in' createInstance='yes'/>";
    }

    static String send(String partner, String operation) {
        String output = operation.startsWith("ask") ? " outputVariable='answer'" : "";
        return "<invoke partnerLink='" + partner + "' operation='" + operation + "' inputVariable='out'" + output
                + "/>";
    }

    static String receive(String partner, String operation) {
        return "<receive partnerLink='" + partner + "' operation='" + operation + "' variable='in'/>";
    }

    static String reply(String partner, String operation) {
        return "<reply partnerLink='" + partner + "' operation='" + operation + "' variable='out'/>";
    }

    static String serve(String partner, String operation) {
        return sequence(receive(partner, operation), reply(partner, operation));
    }

    static String on(String partner, String operation, String body) {
        return "<onMessage partnerLink='" + partner + "' operation='" + operation + "' variable='in'>" + body
                + "</onMessage>";
    }

    static String onEvent(String partner, String operation, String body) {
        return "<eventHandlers><onEvent partnerLink='" + partner + "' operation='" + operation
                + "' variable='event' messageType='t:m'><scope>" + body + "</scope></onEvent></eventHandlers>";
    }

    static String let(String target, String expression) {
        return "<assign><copy><from>" + escape(expression) + "</from><to>" + target + "</to></copy></assign>";
    }

    static String when(String condition, String then) {
        return "<if>" + condition(condition) + then + "</if>";
    }

    static String when(String condition, String then, String otherwise) {
        return when(condition, then + "<else>" + otherwise + "</else>");
    }

    static String loop(String condition, String... body) {
        return "<while>" + condition(condition) + sequence(body) + "</while>";
    }

    static String each(boolean parallel, String last, String scope) {
        return "<forEach counterName='i' parallel='" + (parallel ? "yes" : "no")
                + "'><startCounterValue>1</startCounterValue><finalCounterValue>" + last + "</finalCounterValue>"
                + scope + "</forEach>";
    }

    static String pause(String duration) {
        return "<wait><for>'" + duration + "'</for></wait>";
    }

    static String raise(String fault) {
        return "<throw faultName='t:" + fault + "'/>";
    }

    static String sequence(String... steps) {
        return tag("sequence", steps);
    }

    static String tag(String name, String... content) {
        return "<" + name + ">" + String.join("\n", content) + "</" + name + ">";
    }

    static String catchingAll(String body, String handler) {
        return tag("scope", tag("faultHandlers", tag("catchAll", handler)), body);
    }

    static String undoable(String body, String handler) {
        return tag("scope", tag("compensationHandler", handler), body);
    }

    private static String condition(String text) {
        return tag("condition", escape(text));
    }

    private static String escape(String text) {
        return text.replace("<", "&lt;");
    }

    Sketch process(String name, String... steps) {
        processes.put(name, sequence(steps));
        return this;
    }

    /** The process shop, which an open client starts. */
    Sketch shop(String... steps) {
        return process("shop", START, String.join("\n", steps));
    }

    /** A shop that opens a depot, and the depot. */
    Sketch pair(String shop, String depot) {
        return shop(send("depot", "open"), shop).process("depot", open("shop"), depot);
    }

    Sketch rules(String fsp) {
        write("rules.lts", fsp);
        return this;
    }

    Sketch settings(String yaml) {
        write("choreogate.yaml", yaml);
        return this;
    }

    Sketch withFailures() {
        failures = true;
        return this;
    }

    /** The rules of the errors and warnings. */
    List<String> problems() {
        return findings().stream()
                .filter(finding -> finding.severity() != Severity.NOTE)
                .map(Finding::rule)
                .toList();
    }

    Finding only(String rule) {
        List<Finding> found = findings().stream()
                .filter(finding -> finding.rule().equals(rule))
                .toList();
        assertThat(found).as(rule).hasSize(1);
        return found.get(0);
    }

    List<Finding> findings() {
        Behaviour behaviour = check();
        assertThat(behaviour.unfinished()).isEmpty();
        return behaviour.findings();
    }

    Behaviour check() {
        try {
            return BehaviourCheck.run(read(), failures, Limits.none().withStates(2_000_000));
        } catch (UnusableInputException e) {
            throw new AssertionError(e);
        }
    }

    Deployment read() throws UnusableInputException {
        write("t.wsdl", wsdl());
        StringBuilder descriptor =
                new StringBuilder("<deploy xmlns='http://www.apache.org/ode/schemas/dd/2007/03' xmlns:t='urn:t'>");
        processes.forEach((name, body) -> {
            write(name + ".bpel", bpel(name, body));
            descriptor.append("<process name='t:").append(name).append("'>");
            for (String link : matches(LINK, body)) {
                descriptor.append("<provide partnerLink='%s'><service name='t:%s' port='%s'/></provide>"
                        .formatted(link, name, link));
                descriptor.append("<invoke partnerLink='%s'><service name='t:%s' port='%s'/></invoke>"
                        .formatted(link, link, name));
            }
            descriptor.append("</process>");
        });
        write("deploy.xml", descriptor + "</deploy>");
        return Importer.read(List.of(folder));
    }

    private static String bpel(String name, String body) {
        String links = matches(LINK, body).stream()
                .map("<partnerLink name='%s' partnerLinkType='t:link' myRole='a' partnerRole='b'/>"::formatted)
                .collect(Collectors.joining());
        return """
                <process name='%s' targetNamespace='urn:t' xmlns:t='urn:t' xmlns:xsd='http://www.w3.org/2001/XMLSchema' suppressJoinFailure='yes'
                    xmlns='http://docs.oasis-open.org/wsbpel/2.0/process/executable'>
                <import namespace='urn:t' location='t.wsdl' importType='http://schemas.xmlsoap.org/wsdl/'/>
                <partnerLinks>%s</partnerLinks>
                <variables><variable name='in' messageType='t:m'/><variable name='out' messageType='t:m'/>
                <variable name='answer' messageType='t:m'/><variable name='flag' type='xsd:boolean'/>
                <variable name='n' type='xsd:int'/><variable name='limit' type='xsd:int'/><variable name='text' type='xsd:string'/></variables>
                %s
                </process>"""
                .formatted(name, links, body);
    }

    private String wsdl() {
        StringBuilder operations = new StringBuilder();
        for (String name : matches(OPERATION, String.join("", processes.values()))) {
            operations.append("<operation name='").append(name).append("'><input message='t:m'/>");
            operations.append(name.startsWith("ask") ? "<output message='t:m'/>" : "");
            operations
                    .append(name.equals("askRisky") ? "<fault name='no' message='t:m'/>" : "")
                    .append("</operation>");
        }
        return """
                <definitions xmlns='http://schemas.xmlsoap.org/wsdl/' targetNamespace='urn:t' xmlns:t='urn:t'
                    xmlns:x='http://www.w3.org/2001/XMLSchema' xmlns:p='http://docs.oasis-open.org/wsbpel/2.0/plnktype'>
                <p:partnerLinkType name='link'><p:role name='a' portType='t:port'/><p:role name='b' portType='t:port'/></p:partnerLinkType>
                <types><x:schema targetNamespace='urn:t'><x:element name='e'><x:complexType><x:sequence>
                <x:element name='value' type='x:string'/><x:element name='amount' type='x:decimal'/><x:element name='count' type='x:int'/>
                <x:element name='colour'><x:simpleType><x:restriction base='x:string'>
                <x:enumeration value='red'/><x:enumeration value='blue'/></x:restriction></x:simpleType></x:element>
                </x:sequence></x:complexType></x:element></x:schema></types>
                <message name='m'><part name='body' element='t:e'/></message>
                <portType name='port'>%s</portType>
                </definitions>"""
                .formatted(operations);
    }

    private static List<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
    }

    private void write(String file, String text) {
        try {
            Files.writeString(folder.resolve(file), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
