package org.choreogate.gate.simulation.soap;

import java.util.List;
import java.util.Optional;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.soap.Envelope;
import org.choreogate.conformance.soap.UnreadableException;

/** Reads single values out of a real message. */
public final class Excerpts {
    private Excerpts() {}

    /** The text of the first node at a path below the envelope. Empty also if the message cannot be read so far. */
    public static Optional<String> at(Payload payload, List<String> path) {
        try {
            XMLStreamReader in = Envelope.of(payload, payload.length() + Options.DEFAULT.maxBodyBytes())
                    .open();
            try {
                in.nextTag();
                return find(in, path).map(String::strip);
            } finally {
                in.close();
            }
        } catch (UnreadableException | XMLStreamException e) {
            return Optional.empty();
        }
    }

    /** From an element's start tag. If it finds nothing, the reader is at that element's end. */
    private static Optional<String> find(XMLStreamReader in, List<String> path) throws XMLStreamException {
        if (path.isEmpty()) {
            return Optional.of(in.getElementText());
        }
        String step = path.get(0);
        for (int i = 0; step.startsWith("@") && i < in.getAttributeCount(); i++) {
            if (Node.matches(step, in.getAttributeLocalName(i))) {
                return Optional.of(in.getAttributeValue(i));
            }
        }
        for (int depth = 0; depth >= 0; ) {
            int event = in.next();
            if (event == XMLStreamConstants.START_ELEMENT
                    && depth == 0
                    && !step.startsWith("@")
                    && Node.matches(step, in.getLocalName())) {
                Optional<String> found = find(in, path.subList(1, path.size()));
                if (found.isPresent()) {
                    return found;
                }
            } else {
                depth += event == XMLStreamConstants.START_ELEMENT
                        ? 1
                        : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
            }
        }
        return Optional.empty();
    }
}
