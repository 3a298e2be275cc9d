package org.choreogate.bpel.lower;

import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Term;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.bpel.xpath.XPath;

/** Reads conditions that stand outside a process. */
public final class Conditions {
    private Conditions() {}

    /** Each variable is taken to hold an element, so no path in the result starts with a part. */
    public static Term term(XPath condition, Map<String, String> namespaces, Definitions definitions, Position at) {
        XmlElement holder = new XmlElement(new QName("condition"), Map.of(), namespaces, List.of(), "", at);
        return new Terms(new Places(definitions, Context.TOP, holder)).of(condition);
    }
}
