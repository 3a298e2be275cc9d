package org.choreogate.bpel.schema;

import javax.xml.namespace.QName;

/** What one child element is matched against. */
public sealed interface Term permits ElementDeclaration, Wildcard {
    boolean matches(QName name);
}
