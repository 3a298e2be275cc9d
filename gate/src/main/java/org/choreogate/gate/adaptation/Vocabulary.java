package org.choreogate.gate.adaptation;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Spelling;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.bpel.xpath.XPath;
import org.choreogate.bpel.xpath.XPathParser;
import org.choreogate.conformance.model.Signature;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.gate.result.Finding;

/** The names that the schemas give to elements. A condition over any other finds nothing, and so quietly never holds. */
final class Vocabulary {
    private final Set<QName> names = new HashSet<>();

    /** The namespaces of the schemas that allow elements which they do not name. */
    private final Set<String> open = new HashSet<>();

    Vocabulary(Definitions definitions) {
        definitions.schemas().forEach(schema -> {
            XmlElement root = schema.element();
            List<XmlElement> globals = root.children("element");
            for (XmlElement element : root.find("element")) {
                boolean isQualified = globals.contains(element)
                        || element.attribute("form")
                                .orElse(root.token("elementFormDefault"))
                                .equals("qualified");
                names.add(new QName(isQualified ? schema.targetNamespace() : "", element.token("name")));
                if (element.token("type").endsWith("anyType")
                        || (element.children().isEmpty()
                                && element.token("type").isEmpty()
                                && element.token("ref").isEmpty())) {
                    open.add(schema.targetNamespace());
                }
            }
            if (!root.find("any").isEmpty()) {
                open.add(schema.targetNamespace());
            }
        });
    }

    /** @param operations those that the pointcut matches */
    Optional<Finding> check(Aspect aspect, List<Directory.Listing> operations) {
        boolean isClosed = operations.stream()
                .map(Directory.Listing::signature)
                .flatMap(signature -> Stream.concat(signature.requests().stream(), signature.responses().stream()))
                .allMatch(this::isClosed);
        return aspect
                .adaptation()
                .pointcut()
                .condition()
                .filter(text -> isClosed && !operations.isEmpty())
                .flatMap(XPathParser::tryParse)
                .stream()
                .flatMap(condition -> condition.all(XPath.LocationPath.class).stream())
                .flatMap(path -> path.steps().stream())
                .filter(step -> step.axis().equals("child")
                        && !step.test().endsWith(")")
                        && !step.test().contains("*"))
                .map(XPath.Step::test)
                .filter(written -> !names.contains(name(written, aspect)))
                .findFirst()
                .map(written -> aspect.finding(
                        "adaptation-condition",
                        "looks for the element " + written + ", which no schema has" + hint(name(written, aspect)),
                        "looks for " + written));
    }

    private boolean isClosed(Signature.Form form) {
        return form.validated() && !open.contains(QName.valueOf(form.element()).getNamespaceURI());
    }

    private static QName name(String written, Aspect aspect) {
        int colon = written.indexOf(':');
        return colon < 0
                ? new QName(written)
                : new QName(
                        aspect.adaptation().pointcut().namespaces().getOrDefault(written.substring(0, colon), ""),
                        written.substring(colon + 1));
    }

    private String hint(QName wanted) {
        return names.stream()
                .filter(name -> name.getLocalPart().equals(wanted.getLocalPart()))
                .map(QName::getNamespaceURI)
                .sorted()
                .findFirst()
                .map(namespace ->
                        "; there is one in " + (namespace.isEmpty() ? "no namespace" : "the namespace " + namespace))
                .or(() -> Spelling.nearest(
                                wanted.getLocalPart(),
                                names.stream().map(QName::getLocalPart).sorted().toList())
                        .map("; the nearest is "::concat))
                .orElse("");
    }
}
