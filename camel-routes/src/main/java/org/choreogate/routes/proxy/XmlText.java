package org.choreogate.routes.proxy;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;

import com.ctc.wstx.stax.WstxInputFactory;
import java.io.StringReader;
import java.util.List;
import java.util.Optional;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.apache.camel.util.StringHelper;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.soap.Envelope;
import org.choreogate.conformance.soap.UnreadableException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;

/** The XML document in a body, as text that can be edited in places while every other byte stays. */
final class XmlText {
    /** Replaces the characters from {@code start} up to {@code end} by plain text. */
    record Edit(int start, int end, String text) {}

    private static final WstxInputFactory XML = new WstxInputFactory();

    static {
        XML.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        XML.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    }

    private final Envelope envelope;
    private final String text;

    private XmlText(Envelope envelope) {
        this.envelope = envelope;
        this.text = envelope.text();
    }

    /** Empty if the body is cut short or cannot be unpacked. */
    static Optional<XmlText> of(Payload payload, int limit) {
        try {
            return payload.complete() ? Optional.of(new XmlText(Envelope.of(payload, limit))) : Optional.empty();
        } catch (UnreadableException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    String text() {
        return text;
    }

    /** Its character offsets count in {@link #text}. */
    XMLStreamReader2 reader() throws XMLStreamException {
        return (XMLStreamReader2) XML.createXMLStreamReader(new StringReader(text));
    }

    /** Reads on to the end of the element that the reader has just entered, and returns its content as it stands. */
    static Edit content(XMLStreamReader2 reader) throws XMLStreamException {
        int start = (int) reader.getLocationInfo().getEndingCharOffset();
        StringBuilder text = new StringBuilder();
        for (int depth = reader.getDepth(); reader.next() != END_ELEMENT || reader.getDepth() > depth; ) {
            if (reader.isCharacters() || reader.getEventType() == CDATA) {
                text.append(reader.getText());
            }
        }
        return new Edit(start, (int) reader.getLocationInfo().getStartingCharOffset(), text.toString());
    }

    /** The whole body, not compressed, after the edits, which are in order. Empty if there are none. */
    Optional<byte[]> edited(List<Edit> edits) {
        if (edits.isEmpty()) {
            return Optional.empty();
        }
        StringBuilder edited = new StringBuilder();
        int copied = 0;
        for (Edit edit : edits) {
            edited.append(text, copied, edit.start()).append(StringHelper.xmlEncode(edit.text()));
            copied = edit.end();
        }
        return envelope.withText(edited.append(text, copied, text.length()).toString());
    }
}
