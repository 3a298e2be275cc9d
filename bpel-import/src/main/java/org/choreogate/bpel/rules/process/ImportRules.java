package org.choreogate.bpel.rules.process;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.Import;
import org.choreogate.bpel.lower.Extensions;
import org.choreogate.bpel.schema.Space;
import org.choreogate.bpel.wsdl.Schema;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;

/** Imports say what they import and define nothing twice, and mandatory extensions are known. */
final class ImportRules {
    private final Inspection process;
    private final Map<String, XmlElement> defined = new HashMap<>();
    private final Set<String> clashingFiles = new HashSet<>();

    ImportRules(Inspection process) {
        this.process = process;
    }

    void check() {
        if (!process.isStandard()) {
            return;
        }
        IdentityHashMap<XmlElement, Document> targets = new IdentityHashMap<>();
        for (Import imported : process.source.imports()) {
            imported.document().ifPresent(document -> targets.put(imported.element(), document));
        }
        for (Node node : process.all("import")) {
            Document document = targets.get(node.xml);
            if (document != null) {
                checkNamespace(node, document);
            }
            checkType(node, Optional.ofNullable(document));
        }
        checkDuplicates();
        for (Node extension : process.all("extension")) {
            extension
                    .get("namespace")
                    .filter(namespace -> extension.isYes("mustUnderstand") && !Extensions.isUnderstood(namespace))
                    .ifPresent(namespace -> process.report(
                            "SA00009",
                            extension,
                            "An engine must refuse the process unless it knows the extension " + namespace + "."));
        }
    }

    private void checkNamespace(Node node, Document document) {
        String actual = document.targetNamespace();
        String file = node.get("location").orElse("The imported document");
        if (!node.has("namespace") && !actual.isEmpty()) {
            process.report("SA00012", node, "The import names no namespace, but " + file + " has " + actual + ".");
        }
        node.get("namespace")
                .filter(named -> !named.equals(actual))
                .ifPresent(named -> process.report(
                        "SA00011",
                        node,
                        "The import names " + named + ", but " + file + " has "
                                + (actual.isEmpty() ? "no namespace" : actual) + "."));
    }

    private void checkType(Node node, Optional<Document> document) {
        String location = node.xml.token("location");
        String actual = document.map(found -> found.root().namespace())
                .orElse(location.endsWith(".xsd") ? Namespaces.XSD : location.endsWith(".wsdl") ? Namespaces.WSDL : "");
        if ((actual.equals(Namespaces.XSD) || actual.equals(Namespaces.WSDL))
                && !node.get("importType").orElse(actual).equals(actual)) {
            process.report("SA00013", node, "The importType of " + location + " must be " + actual + ".");
        }
    }

    private void checkDuplicates() {
        Set<Object> contents = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<Document> originals = new HashSet<>();
        Predicate<Document> isOriginal = document ->
                originals.contains(document) || (contents.add(document.content()) && originals.add(document));
        for (Wsdl wsdl : process.source.imported().wsdls()) {
            if (isOriginal.test(wsdl.document())) {
                for (Wsdl.Table<?> table :
                        List.of(wsdl.messages(), wsdl.portTypes(), wsdl.partnerLinkTypes(), wsdl.properties())) {
                    table.all().forEach(each -> define(each.source().localName(), each.name(), each.source()));
                }
            }
        }
        List<Schema> schemas = process.source.imported().schemas().stream()
                .filter(schema -> isOriginal.test(schema.document()))
                .toList();
        Map<String, Long> sharing =
                schemas.stream().collect(Collectors.groupingBy(Schema::targetNamespace, Collectors.counting()));
        for (Schema schema : schemas) {
            boolean mayClash = sharing.getOrDefault(schema.targetNamespace(), 0L) > 1
                    || schema.contents().repeatsAName();
            checkSchema(
                    schema,
                    mayClash ? schema.element().children() : schema.contents().unnamed());
        }
    }

    private void checkSchema(Schema schema, List<XmlElement> children) {
        for (XmlElement child : children) {
            if (child.is(Namespaces.XSD, "redefine") && !child.children().isEmpty()) {
                process.report(
                        "SA00014", child, "The schema redefines parts of " + child.token("schemaLocation") + ".");
            }
            // A schema without a namespace may be meant to take that of another.
            if (!schema.targetNamespace().isEmpty()) {
                Space.of(child)
                        .ifPresent(space ->
                                define(space.name(), new QName(schema.targetNamespace(), child.token("name")), child));
            }
        }
    }

    /** Two versions of one document clash in many names, which is one cause. */
    private void define(String space, QName name, XmlElement definition) {
        XmlElement earlier = defined.putIfAbsent(space + name, definition);
        if (earlier != null
                && clashingFiles.add(
                        earlier.position().file() + "\n" + definition.position().file())) {
            process.report(
                    "SA00014",
                    definition,
                    "The " + definition.localName() + " " + name + " is also defined in "
                            + earlier.position().file().replaceFirst(".*[/\\\\]", "") + ".");
        }
    }
}
