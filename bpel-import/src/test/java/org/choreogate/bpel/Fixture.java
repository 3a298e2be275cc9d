package org.choreogate.bpel;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.model.Fault;

/** Files for a test, around one WSDL document: a shop orders from a depot, which calls back. */
final class Fixture {
    static final String WSDL =
            """
            <definitions xmlns="http://schemas.xmlsoap.org/wsdl/" targetNamespace="urn:trade" xmlns:t="urn:trade"
                xmlns:xsd="http://www.w3.org/2001/XMLSchema" xmlns:plnk="http://docs.oasis-open.org/wsbpel/2.0/plnktype"
                xmlns:vprop="http://docs.oasis-open.org/wsbpel/2.0/varprop">
              <types><xsd:schema targetNamespace="urn:trade"><xsd:element name="order"/></xsd:schema></types>
              <message name="order"><part name="body" element="t:order"/></message>
              <message name="typed"><part name="value" type="xsd:anyType"/></message>
              <portType name="shop"><operation name="buy"><input message="t:order"/></operation></portType>
              <portType name="depot">
                <operation name="order"><input message="t:order"/></operation>
                <operation name="quote">
                  <input message="t:order"/><output message="t:order"/><fault name="soldOut" message="t:order"/>
                </operation>
              </portType>
              <portType name="callback"><operation name="shipped"><input message="t:order"/></operation></portType>
              <plnk:partnerLinkType name="retail"><plnk:role name="shop" portType="t:shop"/></plnk:partnerLinkType>
              <plnk:partnerLinkType name="supply">
                <plnk:role name="depot" portType="t:depot"/><plnk:role name="buyer" portType="t:callback"/>
              </plnk:partnerLinkType>
              <plnk:partnerLinkType name="notice"><plnk:role name="buyer" portType="t:callback"/></plnk:partnerLinkType>
              <vprop:property name="id" type="xsd:string"/>
              <vprop:propertyAlias propertyName="t:id" messageType="t:order" part="body">
                <vprop:query>t:head/t:id</vprop:query>
              </vprop:propertyAlias>
            </definitions>
            """;

    static final String CLIENT = "<partnerLink name='client' partnerLinkType='t:retail' myRole='shop'/>";
    static final String TO_DEPOT =
            "<partnerLink name='supplier' partnerLinkType='t:supply' myRole='buyer' partnerRole='depot'/>";
    static final String FROM_SHOP =
            "<partnerLink name='buyer' partnerLinkType='t:supply' myRole='depot' partnerRole='buyer'/>";
    static final String BUY = "<receive partnerLink='client' operation='buy' variable='m' createInstance='yes'/>";
    static final String ORDER = "<invoke partnerLink='supplier' operation='order' inputVariable='m'/>";
    static final String TAKE_ORDER =
            "<receive partnerLink='buyer' operation='order' variable='m' createInstance='yes'/>";
    static final String SHIP = "<invoke partnerLink='buyer' operation='shipped' inputVariable='m'/>";
    static final String AWAIT = "<receive partnerLink='supplier' operation='shipped' variable='m'/>";

    private final Map<String, byte[]> files = new TreeMap<>();

    /** The WSDL document, a shop and a depot. */
    static Fixture trade() {
        return wsdl().with("shop.bpel", shop("shop")).with("depot.bpel", depot("depot"));
    }

    static Fixture wsdl() {
        return new Fixture().with("trade.wsdl", WSDL);
    }

    static String shop(String name) {
        return process(name, CLIENT + TO_DEPOT, "<sequence>" + BUY + ORDER + AWAIT + "</sequence>");
    }

    static String depot(String name) {
        return process(name, FROM_SHOP, "<sequence>" + TAKE_ORDER + SHIP + "</sequence>");
    }

    /** It has the message variables {@code m} and {@code typed}, the element {@code e} and the number {@code n}. */
    static String process(String name, String links, String body) {
        return """
                <process name="%s" targetNamespace="urn:p" xmlns="%s"
                    xmlns:t="urn:trade" xmlns:xsd="http://www.w3.org/2001/XMLSchema" xmlns:bpel="%2$s">
                  <import namespace="urn:trade" location="trade.wsdl" importType="http://schemas.xmlsoap.org/wsdl/"/>
                  <partnerLinks>%s</partnerLinks>
                  <variables>
                    <variable name="m" messageType="t:order"/><variable name="typed" messageType="t:typed"/>
                    <variable name="e" element="t:order"/><variable name="n" type="xsd:int"/>
                  </variables>
                  %s
                </process>
                """
                .formatted(name, Fault.STANDARD, links, body);
    }

    static String oracle(String process) {
        return process.replaceFirst("<process ", "<process xmlns:bpelx='http://schemas.oracle.com/bpel/extension' ");
    }

    static String subProcess(String name, String links, String body) {
        return oracle(process(name, links, body))
                .replace("<process ", "<bpelx:subProcess ")
                .replace("</process>", "</bpelx:subProcess>");
    }

    static String abstracted(String process) {
        return process.replace("process/executable", "process/abstract");
    }

    Fixture with(String name, String text) {
        return with(name, text.getBytes(StandardCharsets.UTF_8));
    }

    Fixture with(String name, byte[] bytes) {
        files.put(name, bytes);
        return this;
    }

    Fixture with(String folder, Fixture inside) {
        inside.files.forEach((name, bytes) -> files.put(folder + "/" + name, bytes));
        return this;
    }

    Fixture map(Function<String, byte[]> change) {
        Fixture changed = new Fixture();
        files.forEach((name, bytes) -> changed.with(name, change.apply(new String(bytes, StandardCharsets.UTF_8))));
        return changed;
    }

    Map<String, byte[]> files() {
        return files;
    }

    byte[] zipped() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }

    Path writeTo(Path folder) throws IOException {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Path path = folder.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.write(path, file.getValue());
        }
        return folder;
    }

    /** Imports the files from a new folder below this one. */
    Deployment read(Path folder) throws IOException, UnusableInputException {
        return Importer.read(List.of(writeTo(Files.createTempDirectory(folder, "case"))));
    }

    static List<String> wires(Deployment deployment) {
        return deployment.wires().stream()
                .map(wire ->
                        wire.caller() + "/" + wire.callerLink() + " > " + wire.provider() + "/" + wire.providerLink())
                .sorted()
                .toList();
    }

    static List<String> messages(Deployment deployment, String rule) {
        return deployment.diagnostics().stream()
                .filter(diagnostic -> diagnostic.rule().equals(rule))
                .map(Diagnostic::message)
                .toList();
    }

    static List<String> unchecked(Deployment deployment) {
        return deployment.unchecked().stream().map(Deployment.Unchecked::reason).toList();
    }

    static BpelProcess named(Deployment deployment, String name) {
        return deployment.processes().stream()
                .filter(process -> process.toString().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
