package org.choreogate.conformance.soap;

import javax.xml.stream.XMLStreamException;

/** A body that is no SOAP envelope. Its message holds nothing of the body. */
public final class UnreadableException extends Exception {
    private static final long serialVersionUID = 1;

    /** @param reason completes "the message …" */
    public UnreadableException(String reason) {
        super(reason, null, false, false);
    }

    public static UnreadableException malformed(XMLStreamException cause) {
        return new UnreadableException(
                cause.getLocation() == null
                        ? "is not well-formed XML in its encoding"
                        : "is not well-formed XML at line "
                                + cause.getLocation().getLineNumber() + ", column "
                                + cause.getLocation().getColumnNumber());
    }
}
