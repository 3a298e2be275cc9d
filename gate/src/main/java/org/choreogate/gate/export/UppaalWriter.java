package org.choreogate.gate.export;

import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A system in UPPAAL's XML. The locations of a template stand in a column. */
final class UppaalWriter {
    private static final int ROW = 136;
    private static final int LINE = 17;
    private static final int BEND = 34;
    private static final int BENDS = 8;

    private final XMLStreamWriter xml;
    private final UppaalSystem system;
    private int locations;

    private UppaalWriter(XMLStreamWriter xml, UppaalSystem system) {
        this.xml = xml;
        this.system = system;
    }

    static String write(UppaalSystem system) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            new UppaalWriter(xml, system).document();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private void document() throws XMLStreamException {
        xml.writeStartDocument("utf-8", "1.0");
        xml.writeDTD("\n<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN'"
                + " 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>");
        open("nta");
        leaf("declaration", declarations());
        for (UppaalSystem.Template template : system.templates) {
            template(template);
        }
        leaf(
                "system",
                system.templates.stream()
                        .map(UppaalSystem.Template::name)
                        .collect(Collectors.joining(",\n  ", "system ", ";")));
        open("queries");
        query("A[] not deadlock", "Every run that stops has completed, failed, or met a bound.");
        query("A[] " + UppaalSystem.FAILED + " == 0", "No run breaks a rule such as missing-reply.");
        query("A[] " + UppaalSystem.OVERFLOWED + " == 0", "The queues and pools are large enough for every run.");
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private String declarations() {
        StringBuilder text = new StringBuilder();
        for (UppaalSystem.Variable variable : system.variables) {
            variable.comments().forEach(comment -> text.append("// " + Words.line(comment) + "\n"));
            text.append("int[0," + variable.most() + "] " + variable.name() + " = 0;\n\n");
        }
        if (!system.clocks.isEmpty()) {
            text.append("// The unit of all clocks: " + system.unit.name().toLowerCase(Locale.ROOT) + "\n");
            text.append("clock " + system.words.identifier("elapsed") + ";\n");
            system.clocks.forEach(clock -> text.append("clock " + clock + ";\n"));
            text.append('\n');
        }
        system.channels.forEach(channel -> text.append("broadcast chan " + channel + ";\n"));
        return text.toString();
    }

    private void template(UppaalSystem.Template template) throws XMLStreamException {
        open("template");
        leaf("name", template.name());
        leaf("declaration", "// " + Words.line(template.comment()) + "\n");
        int first = locations;
        for (UppaalSystem.Location location : template.locations()) {
            int y = ROW * (locations - first);
            open("location");
            xml.writeAttribute("id", "id" + locations++);
            place(0, y);
            open("name");
            place(LINE, y - LINE / 2);
            xml.writeCharacters(location.name());
            xml.writeEndElement();
            label("comments", Words.line(location.comment()), 10 * LINE, y - LINE / 2);
            if (location.isCommitted()) {
                xml.writeEmptyElement("committed");
            }
            xml.writeEndElement();
        }
        reference("init", first);
        for (int number = 0; number < template.edges().size(); number++) {
            edge(template.edges().get(number), number, first);
        }
        xml.writeEndElement();
    }

    /** An edge that does not lead to the next location bends out to the left. */
    private void edge(UppaalSystem.Edge edge, int number, int first) throws XMLStreamException {
        boolean isStraight = edge.to() == edge.from() + 1;
        int x = isStraight ? 0 : -BEND * (2 + number % BENDS);
        int y = ROW * edge.from() + LINE;
        int left = isStraight ? LINE : x - 24 * LINE;
        open("transition");
        reference("source", first + edge.from());
        reference("target", first + edge.to());
        label("guard", String.join(" && ", edge.guards()), left, y);
        label("synchronisation", edge.synchronisation(), left, y + LINE);
        label("assignment", String.join(", ", edge.updates()), left, y + 2 * LINE);
        label("comments", Words.line(edge.comment()), left, y + 3 * LINE);
        for (int height : isStraight ? List.<Integer>of() : List.of(y, ROW * edge.to() - LINE)) {
            xml.writeEmptyElement("nail");
            place(x, height);
        }
        xml.writeEndElement();
    }

    private void query(String formula, String comment) throws XMLStreamException {
        open("query");
        leaf("formula", formula);
        leaf("comment", comment);
        xml.writeEndElement();
    }

    private void label(String kind, String text, int x, int y) throws XMLStreamException {
        if (!text.isEmpty()) {
            open("label");
            xml.writeAttribute("kind", kind);
            place(x, y);
            xml.writeCharacters(text);
            xml.writeEndElement();
        }
    }

    private void reference(String element, int location) throws XMLStreamException {
        xml.writeEmptyElement(element);
        xml.writeAttribute("ref", "id" + location);
    }

    private void place(int x, int y) throws XMLStreamException {
        xml.writeAttribute("x", String.valueOf(x));
        xml.writeAttribute("y", String.valueOf(y));
    }

    private void leaf(String element, String text) throws XMLStreamException {
        open(element);
        xml.writeCharacters(text);
        xml.writeEndElement();
    }

    private void open(String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }
}
