package org.choreogate.conformance.soap;

import com.ctc.wstx.exc.WstxLazyException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.choreogate.conformance.model.Signature;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** One pass over an envelope. It builds no tree, and stops as soon as it has what is wanted. */
final class Scan {
    private static final String SOAP_11 = "http://schemas.xmlsoap.org/soap/envelope/";
    private static final String SOAP_12 = "http://www.w3.org/2003/05/soap-envelope";
    private static final String ENCRYPTION = "http://www.w3.org/2001/04/xmlenc#";

    /** The first text that was met for each slot. */
    final @Nullable String[] values;

    boolean soap12;
    boolean sawBody;
    boolean fault;
    boolean encrypted;
    /** The body's first element or, in a fault, the detail's. Without one the name is empty. */
    String namespace = "";

    String name = "";

    /** How far it got, if it stopped because it had enough. */
    long charactersRead;

    private final Predicate<Scan> isEnough;
    private boolean done;

    /** @param isEnough is asked once the body's element is known, and after each value from then on */
    Scan(int slots, Predicate<Scan> isEnough) {
        values = new String[slots];
        this.isEnough = isEnough;
    }

    /** Whether it stopped because it had enough. */
    boolean isDone() {
        return done;
    }

    Scan copy() {
        Scan copy = new Scan(values.length, isEnough);
        System.arraycopy(values, 0, copy.values, 0, values.length);
        copy.soap12 = soap12;
        copy.sawBody = sawBody;
        copy.fault = fault;
        copy.encrypted = encrypted;
        copy.namespace = namespace;
        copy.name = name;
        return copy;
    }

    /** An envelope that is cut short gives what it has. */
    void read(Envelope envelope, Paths paths) throws UnreadableException {
        try {
            XMLStreamReader2 in = (XMLStreamReader2) envelope.open();
            try {
                envelope(in, paths);
                charactersRead = done ? in.getLocationInfo().getEndingCharOffset() : 0;
            } catch (WstxLazyException e) {
                throw (XMLStreamException) Objects.requireNonNull(e.getCause());
            } finally {
                in.close();
            }
        } catch (XMLStreamException e) {
            if (envelope.isComplete()) {
                throw UnreadableException.malformed(e);
            }
        }
    }

    private void envelope(XMLStreamReader2 in, Paths paths) throws XMLStreamException, UnreadableException {
        while (in.next() != XMLStreamConstants.START_ELEMENT) {
            if (in.getEventType() == XMLStreamConstants.DTD) {
                throw new UnreadableException("has a DOCTYPE, which SOAP forbids");
            }
        }
        String soap = in.getNamespaceURI();
        soap12 = SOAP_12.equals(soap);
        if (!in.getLocalName().equals("Envelope") || !(soap12 || SOAP_11.equals(soap))) {
            throw new UnreadableException("is not a SOAP envelope");
        }
        while (!done && nextChild(in)) {
            if (in.getLocalName().equals("Body") && soap.equals(in.getNamespaceURI())) {
                if (sawBody) {
                    throw new UnreadableException("has two SOAP bodies");
                }
                body(in, soap, matching(in, List.of(paths)));
            } else {
                element(in, matching(in, List.of(paths)), null);
            }
        }
        if (!sawBody) {
            throw new UnreadableException("has no SOAP body");
        }
        while (!done && in.hasNext()) {
            in.next();
        }
    }

    private void body(XMLStreamReader2 in, String soap, List<Paths> active) throws XMLStreamException {
        boolean more = nextChild(in);
        sawBody = true;
        fault = more && in.getLocalName().equals("Fault") && soap.equals(in.getNamespaceURI());
        if (fault) {
            detail(in);
            more = nextChild(in);
        } else if (more) {
            noteName(in);
            encrypted = namespace.equals(ENCRYPTION);
        }
        done = isEnough.test(this);
        for (; more && !done; more = !done && nextChild(in)) {
            element(in, matching(in, active), null);
        }
    }

    private void detail(XMLStreamReader2 in) throws XMLStreamException {
        while (nextChild(in)) {
            if (!in.getLocalName().equalsIgnoreCase("detail")) {
                in.skipElement();
                continue;
            }
            while (nextChild(in)) {
                if (name.isEmpty()) {
                    noteName(in);
                }
                in.skipElement();
            }
        }
    }

    private void noteName(XMLStreamReader in) {
        namespace = Objects.requireNonNullElse(in.getNamespaceURI(), "");
        name = in.getLocalName();
    }

    /** Reads from an element's start to its end, unless the scan is done before that. */
    private void element(XMLStreamReader2 in, List<Paths> active, @Nullable StringBuilder outer)
            throws XMLStreamException {
        if (active.isEmpty() && outer == null) {
            encrypted |= sawBody && ENCRYPTION.equals(in.getNamespaceURI());
            in.skipElement();
            return;
        }
        StringBuilder text = outer;
        for (Paths node : active) {
            text = text == null && !node.slots.isEmpty() ? new StringBuilder() : text;
            attributes(in, node);
        }
        int from = text == null ? 0 : text.length();
        while (!done && in.next() != XMLStreamConstants.END_ELEMENT) {
            if (in.isStartElement()) {
                encrypted |= sawBody && ENCRYPTION.equals(in.getNamespaceURI());
                element(in, matching(in, active), text);
            } else if (text != null && in.hasText() && in.getEventType() != XMLStreamConstants.COMMENT) {
                text.append(in.getTextCharacters(), in.getTextStart(), in.getTextLength());
            }
        }
        if (text != null && !done && !encrypted) {
            for (Paths node : active) {
                fill(node, text.substring(from));
            }
        }
    }

    private void attributes(XMLStreamReader in, Paths node) {
        for (Paths attribute : node.attributes) {
            for (int i = 0; i < in.getAttributeCount(); i++) {
                String space = Objects.requireNonNullElse(in.getAttributeNamespace(i), "");
                if (Signature.matches(attribute.pattern, space, in.getAttributeLocalName(i))) {
                    fill(attribute, in.getAttributeValue(i));
                }
            }
        }
    }

    private void fill(Paths node, String text) {
        for (int slot : node.slots) {
            if (values[slot] == null && !text.isBlank()) {
                values[slot] = text.strip();
                done = sawBody && isEnough.test(this);
            }
        }
    }

    private static List<Paths> matching(XMLStreamReader in, List<Paths> parents) {
        List<Paths> found = new ArrayList<>(0);
        String space = Objects.requireNonNullElse(in.getNamespaceURI(), "");
        for (Paths parent : parents) {
            for (Paths child : parent.children) {
                if (Signature.matches(child.pattern, space, in.getLocalName())) {
                    found.add(child);
                }
            }
        }
        return found;
    }

    /** Moves to the next child's start, or to the parent's end. */
    private static boolean nextChild(XMLStreamReader in) throws XMLStreamException {
        int event = in.next();
        while (event != XMLStreamConstants.START_ELEMENT && event != XMLStreamConstants.END_ELEMENT) {
            event = in.next();
        }
        return event == XMLStreamConstants.START_ELEMENT;
    }
}
