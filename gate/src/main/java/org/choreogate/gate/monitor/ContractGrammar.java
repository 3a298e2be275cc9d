package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import org.choreogate.bpel.engines.Origins;
import org.choreogate.bpel.settings.SettingsException;
import org.choreogate.bpel.xml.XmlElement;

/** What may stand where in a file of contracts. A clause that was passed over would be a false pass. */
final class ContractGrammar {
    private static final Map<String, List<String>> CHILDREN = Map.of(
            "contracts", List.of("contract"),
            "contract", List.of("state", "invariant", "operation"),
            "operation", List.of("case", "update"),
            "case", List.of("requires", "ensures", "signals"));
    private static final Map<String, List<String>> REQUIRED = Map.of(
            "contract", List.of("name"),
            "state", List.of("name", "initial"),
            "operation", List.of("name"),
            "update", List.of("state"));
    private static final Map<String, List<String>> OPTIONAL =
            Map.of("contract", List.of("extends", "portType"), "signals", List.of("fault"));

    private ContractGrammar() {}

    static void check(XmlElement element) throws SettingsException {
        String name = element.localName();
        if (!element.namespace().equals(Origins.CONTRACTS)) {
            throw new SettingsException(
                    "<" + name + "> must be in the namespace " + Origins.CONTRACTS, element.position());
        }
        List<String> allowed = new ArrayList<>(REQUIRED.getOrDefault(name, List.of()));
        allowed.addAll(OPTIONAL.getOrDefault(name, List.of()));
        for (QName attribute : element.attributes().keySet()) {
            if (attribute.getNamespaceURI().isEmpty()) {
                SettingsException.require("attribute", attribute.getLocalPart(), allowed, element.position());
            }
        }
        for (String attribute : REQUIRED.getOrDefault(name, List.of())) {
            if (element.token(attribute).isEmpty()) {
                throw new SettingsException("<" + name + "> needs the attribute " + attribute, element.position());
            }
        }
        if ((CHILDREN.containsKey(name) || name.equals("state"))
                && !element.text().isBlank()) {
            throw new SettingsException("<" + name + "> may hold no text", element.position());
        }
        for (XmlElement child : element.children()) {
            SettingsException.require(
                    "element in <" + name + ">:",
                    child.localName(),
                    CHILDREN.getOrDefault(name, List.of()),
                    child.position());
            check(child);
        }
    }
}
