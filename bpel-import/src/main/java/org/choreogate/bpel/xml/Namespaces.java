package org.choreogate.bpel.xml;

/** The namespaces that several readers know. */
public final class Namespaces {
    public static final String WSDL = "http://schemas.xmlsoap.org/wsdl/";
    public static final String XSD = "http://www.w3.org/2001/XMLSchema";
    public static final String ORACLE = "http://schemas.oracle.com/bpel/extension";

    private Namespaces() {}
}
