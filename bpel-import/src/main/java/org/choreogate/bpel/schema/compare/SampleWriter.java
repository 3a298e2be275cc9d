package org.choreogate.bpel.schema.compare;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;

/** Writes an example on one line. Long runs and texts are abridged, and a very long example is cut off. */
final class SampleWriter {
    private static final int LONGEST = 2000;
    private static final int LONGEST_RUN = 12;
    private static final int LONGEST_TEXT = 80;

    private final StringBuilder xml = new StringBuilder();
    private final Map<String, String> prefixes = new LinkedHashMap<>();

    private SampleWriter() {}

    static String write(List<Sample> parts) {
        StringBuilder all = new StringBuilder();
        for (Sample part : parts) {
            SampleWriter writer = new SampleWriter();
            writer.element(part);
            StringBuilder declarations = new StringBuilder();
            writer.prefixes.forEach(
                    (namespace, prefix) -> declarations.append(" xmlns:" + prefix + "=\"" + escaped(namespace) + "\""));
            all.append(writer.xml.insert(1 + writer.name(part.name()).length(), declarations));
        }
        return all.toString();
    }

    static String abridged(String text) {
        int length = text.codePointCount(0, text.length());
        return length <= LONGEST_TEXT
                ? text
                : text.substring(0, text.offsetByCodePoints(0, 8)) + "... (" + length + " characters)";
    }

    private void element(Sample sample) {
        String name = name(sample.name());
        xml.append('<').append(name);
        sample.type()
                .ifPresent(
                        type -> attribute(new QName(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "type"), name(type)));
        sample.attributes().forEach(this::attribute);
        if (sample.text().isEmpty() && sample.children().isEmpty()) {
            xml.append("/>");
            return;
        }
        xml.append('>').append(escaped(abridged(sample.text())));
        for (Sample child : sample.children()) {
            if (xml.length() > LONGEST) {
                xml.append("...");
                break;
            }
            int shown = child.times() > LONGEST_RUN ? 1 : child.times();
            for (int round = 0; round < shown; round++) {
                element(child);
            }
            if (shown < child.times()) {
                xml.append("<!-- ").append(child.times() - 1).append(" more like it -->");
            }
        }
        xml.append("</").append(name).append('>');
    }

    private void attribute(QName name, String value) {
        xml.append(' ' + name(name) + "=\"" + escaped(abridged(value)) + '"');
    }

    private String name(QName name) {
        String namespace = name.getNamespaceURI();
        if (namespace.isEmpty()) {
            return name.getLocalPart();
        }
        String prefix = namespace.equals(XMLConstants.XML_NS_URI)
                ? "xml"
                : prefixes.computeIfAbsent(
                        namespace,
                        unused -> namespace.equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)
                                ? "xsi"
                                : "n" + (prefixes.size() + 1));
        return prefix + ":" + name.getLocalPart();
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("\n", "&#10;");
    }
}
