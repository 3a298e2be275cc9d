package org.choreogate.bpel.source;

import java.util.Optional;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.xml.XmlElement;

/** The versions of BPEL, each known by the namespace of its elements. */
public enum Dialect {
    BPEL4WS_1_0("http://schemas.xmlsoap.org/ws/2002/07/business-process/"),
    BPEL4WS_1_1("http://schemas.xmlsoap.org/ws/2003/03/business-process/"),
    DRAFT_2004("http://schemas.xmlsoap.org/ws/2004/03/business-process/"),
    EXECUTABLE(Fault.STANDARD),
    ABSTRACT("http://docs.oasis-open.org/wsbpel/2.0/process/abstract");

    private final String namespace;

    Dialect(String namespace) {
        this.namespace = namespace;
    }

    public static Optional<Dialect> of(String namespace) {
        for (Dialect dialect : values()) {
            if (dialect.namespace.equals(namespace)) {
                return Optional.of(dialect);
            }
        }
        return Optional.empty();
    }

    /** The dialect of a {@code process} element. */
    public static Optional<Dialect> of(XmlElement root) {
        return of(root.namespace()).filter(dialect -> root.localName().equals("process"));
    }

    public String namespace() {
        return namespace;
    }

    /** Whether it is the final WS-BPEL 2.0, to which the standard's static rules apply. */
    public boolean isStandard() {
        return this == EXECUTABLE || this == ABSTRACT;
    }

    /** Whether it is older than the 2004 draft, and so has no imports. */
    public boolean isBpel4ws() {
        return this == BPEL4WS_1_0 || this == BPEL4WS_1_1;
    }
}
