package org.choreogate.bpel.xpath;

/** Text that is not an XPath 1.0 expression. */
public final class XPathException extends Exception {
    private static final long serialVersionUID = 1;

    XPathException(String message) {
        super(message, null, false, false);
    }
}
