package org.choreogate.bpel.model;

import java.util.Optional;
import javax.xml.namespace.QName;

/**
 * The declared type of a variable or of a fault's data.
 *
 * @param soleElement for a message whose only part is an element, that element
 */
public record DataType(Kind kind, QName name, Optional<QName> soleElement) {
    public enum Kind {
        MESSAGE,
        ELEMENT,
        TYPE
    }
}
