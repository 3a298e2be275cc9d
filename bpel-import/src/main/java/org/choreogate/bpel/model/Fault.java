package org.choreogate.bpel.model;

import java.util.Optional;
import javax.xml.namespace.QName;

/** A fault as a catch sees it. A fault that WSDL declares is named in the namespace of its port type. */
public record Fault(QName name, Optional<DataType> data) {
    /** The namespace of the standard's own faults. Those of older dialects are renamed into it on import. */
    public static final String STANDARD = "http://docs.oasis-open.org/wsbpel/2.0/process/executable";

    /** The namespace of the faults by which woven advice turns a message aside. Each name says what a process "has". */
    public static final String OF_ADVICE = "urn:choreogate:advice";

    public static Fault standard(String name) {
        return new Fault(new QName(STANDARD, name), Optional.empty());
    }
}
