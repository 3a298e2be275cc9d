package org.choreogate.bpel.rules.process;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.bpel.xpath.XPath;
import org.choreogate.bpel.xpath.XPathParser;

/** What the standard asks of the WSDL documents that a process sees. */
final class WsdlRules {
    private final Inspection process;
    private final Map<String, Wsdl> aliasOwners = new HashMap<>();

    WsdlRules(Inspection process) {
        this.process = process;
    }

    void check() {
        for (Wsdl wsdl : process.definitions.wsdls()) {
            wsdl.portTypes().all().forEach(this::checkOperations);
            if (process.isStandard()) {
                wsdl.properties().all().forEach(this::checkProperty);
                wsdl.aliases().all().forEach(alias -> checkAlias(alias, wsdl));
            }
        }
    }

    private void checkOperations(Wsdl.PortType portType) {
        Set<String> names = new HashSet<>();
        for (Wsdl.Operation operation : portType.operations()) {
            boolean overloaded = !names.add(operation.name());
            if (overloaded || operation.outputFirst()) {
                process.report(
                        overloaded ? "SA00002" : "SA00001",
                        operation.source(),
                        "The operation " + operation.name() + " of "
                                + portType.name().getLocalPart()
                                + (overloaded ? " is overloaded." : " begins with its output."));
            }
        }
    }

    private void checkProperty(Wsdl.Property property) {
        if (property.type().isPresent() == property.element().isPresent()) {
            process.report(
                    "SA00019",
                    property.source(),
                    "The property " + property.name().getLocalPart() + " needs either a type or an element.");
        }
    }

    private void checkAlias(Wsdl.PropertyAlias alias, Wsdl owner) {
        if (Vendors.isTransportAlias(alias)) {
            return;
        }
        XmlElement source = alias.source();
        List<QName> subjects = Stream.of(alias.messageType(), alias.type(), alias.element())
                .flatMap(Optional::stream)
                .toList();
        String property = alias.name().getLocalPart();
        if (subjects.size() != 1
                || alias.messageType().isPresent() != alias.part().isPresent()) {
            process.report(
                    "SA00020",
                    source,
                    "An alias of " + property + " needs just one of: a messageType with a part, a type, an element.");
            return;
        }
        String named = "alias of " + property + " for " + subjects.get(0).getLocalPart();
        String key = alias.name() + " " + subjects + alias.type().isPresent()
                + alias.element().isPresent();
        Wsdl earlier = aliasOwners.putIfAbsent(key, owner);
        if (earlier != null && !isCopy(earlier, owner)) {
            process.report("SA00022", source, "There is more than one " + named + ".");
        }
        Optional<XPath> query = alias.query()
                .filter(text -> text.contains("$") || text.contains("("))
                .flatMap(XPathParser::tryParse);
        XmlElement holder = source.find("query").stream().findFirst().orElse(source);
        if (query.isPresent()
                && (!query.get().all(XPath.Reference.class).isEmpty()
                        || !ExpressionRules.bpelCalls(query.get(), holder).isEmpty())) {
            process.report("SA00029", source, "The query of the " + named + " uses a variable or a BPEL function.");
        }
    }

    private static boolean isCopy(Wsdl one, Wsdl other) {
        return !one.document().equals(other.document())
                && one.document().content().equals(other.document().content());
    }
}
