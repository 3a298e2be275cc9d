package org.choreogate.bpel.lower;

import java.util.Map;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.source.Dialect;
import org.choreogate.bpel.xml.XmlElement;

/** Attributes that the dialects spell differently. */
public final class Names {
    public static final String OPAQUE = "##opaque";

    private static final Map<String, String> OLDER = Map.of(
            "partnerLink", "partner",
            "variable", "container",
            "inputVariable", "inputContainer",
            "outputVariable", "outputContainer",
            "faultVariable", "faultContainer",
            "target", "scope",
            "isolated", "variableAccessSerializable",
            "variableAccessSerializable", "containerAccessSerializable");

    private Names() {}

    /** The attribute under its present name or an older one; empty if it is missing. */
    public static String token(XmlElement element, String attribute) {
        String value = element.token(attribute);
        String older = OLDER.get(attribute);
        return value.isEmpty() && older != null ? token(element, older) : value;
    }

    /** The attribute, unless it is missing or opaque. */
    public static Optional<String> of(XmlElement element, String attribute) {
        String value = token(element, attribute);
        return value.isEmpty() || value.equals(OPAQUE) ? Optional.empty() : Optional.of(value);
    }

    static boolean isYes(String value) {
        return value.equals("yes") || value.equals("true");
    }

    public static boolean flag(XmlElement element, String attribute, boolean otherwise) {
        String value = token(element, attribute);
        return value.isEmpty() ? otherwise : isYes(value);
    }

    /** A fault's name, with the standard faults of all dialects in one namespace. */
    public static Optional<QName> fault(XmlElement element) {
        return element.reference("faultName").map(name -> {
            if (Dialect.of(name.getNamespaceURI()).isEmpty()) {
                return name;
            }
            String local = name.getLocalPart().equals("invalidReply") ? "missingRequest" : name.getLocalPart();
            return new QName(Fault.STANDARD, local, name.getPrefix());
        });
    }
}
