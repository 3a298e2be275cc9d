package org.choreogate.bpel.schema;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Lazy;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.wsdl.SchemaContents;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;

/**
 * The global components of some schemas by name. Of two with one name the first counts, unless it is redefined. Finding
 * one costs nothing for the others, since each process has an index of its own over schemas that many share.
 */
final class SchemaIndex {
    private final List<SchemaDocument> documents;
    private final Map<String, List<SchemaDocument>> byNamespace = new HashMap<>();
    private final Map<Space, Map<QName, Component>> redefinitions = new EnumMap<>(Space.class);

    /** The references by which a redefinition means the component that it replaces. */
    private final Set<XmlElement> toOriginal = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Lazy<Survey> survey = new Lazy<>(this::survey);

    record Component(QName name, XmlElement element, SchemaDocument document) {}

    /** What only a pass over all components can tell. */
    private record Survey(
            Map<Space, Map<QName, Component>> components,
            Map<QName, List<Component>> substitutes,
            Map<QName, List<Component>> subtypes) {}

    SchemaIndex(List<SchemaContents> schemas) {
        documents = documents(schemas);
        for (SchemaDocument document : documents) {
            byNamespace
                    .computeIfAbsent(document.namespace, key -> new ArrayList<>())
                    .add(document);
            for (XmlElement child : document.contents.unnamed()) {
                if (child.localName().equals("redefine")) {
                    child.children().forEach(redefinition -> addRedefinition(redefinition, document));
                }
            }
        }
    }

    Optional<Component> find(Space space, QName name) {
        return Optional.ofNullable(redefinitions.getOrDefault(space, Map.of()).get(name))
                .or(() -> original(space, name));
    }

    /** What a reference in a schema leads to. */
    Optional<Component> follow(Space space, XmlElement reference, QName name) {
        return toOriginal.contains(reference) ? original(space, name) : find(space, name);
    }

    Collection<Component> all(Space space) {
        return survey.get().components.getOrDefault(space, Map.of()).values();
    }

    /** The elements that name this one as the head of their substitution group. */
    List<Component> substitutes(QName element) {
        return survey.get().substitutes.getOrDefault(element, List.of());
    }

    /** The complex types that name this one as their base. */
    List<Component> subtypes(QName type) {
        return survey.get().subtypes.getOrDefault(type, List.of());
    }

    /** The {@code extension} or {@code restriction} of a type definition. */
    static Optional<XmlElement> derivation(XmlElement type) {
        XmlElement parent = type.child("complexContent")
                .or(() -> type.child("simpleContent"))
                .orElse(type);
        return parent.child("extension").or(() -> parent.child("restriction"));
    }

    private Optional<Component> original(Space space, QName name) {
        for (SchemaDocument document : byNamespace.getOrDefault(name.getNamespaceURI(), List.of())) {
            for (XmlElement child : document.contents.named(name.getLocalPart())) {
                if (Space.of(child).equals(Optional.of(space))) {
                    return Optional.of(
                            new Component(new QName(document.namespace, name.getLocalPart()), child, document));
                }
            }
        }
        return Optional.empty();
    }

    private Survey survey() {
        Survey all = new Survey(new EnumMap<>(Space.class), new HashMap<>(), new HashMap<>());
        documents.forEach(document -> document.root.children().forEach(child -> add(all, child, document)));
        return all;
    }

    private static void add(Survey all, XmlElement element, SchemaDocument document) {
        put(all.components, element, document).ifPresent(component -> {
            document.reference(element, "substitutionGroup").ifPresent(head -> link(all.substitutes, head, component));
            if (element.localName().equals("complexType")) {
                derivation(element)
                        .flatMap(derivation -> document.reference(derivation, "base"))
                        .ifPresent(base -> link(all.subtypes, base, component));
            }
        });
    }

    private void addRedefinition(XmlElement element, SchemaDocument document) {
        put(redefinitions, element, document).ifPresent(component -> {
            derivation(element).ifPresent(toOriginal::add);
            element.find(element.localName()).stream()
                    .filter(inner -> document.reference(inner, "ref").equals(Optional.of(component.name)))
                    .forEach(toOriginal::add);
        });
    }

    private static Optional<Component> put(
            Map<Space, Map<QName, Component>> table, XmlElement element, SchemaDocument document) {
        Component component = new Component(new QName(document.namespace, element.token("name")), element, document);
        Optional<Map<QName, Component>> names =
                Space.of(element).map(space -> table.computeIfAbsent(space, key -> new LinkedHashMap<>()));
        return names.isPresent() && names.get().putIfAbsent(component.name, component) == null
                ? Optional.of(component)
                : Optional.empty();
    }

    private static void link(Map<QName, List<Component>> links, QName from, Component to) {
        links.computeIfAbsent(from, unused -> new ArrayList<>()).add(to);
    }

    private static List<SchemaDocument> documents(List<SchemaContents> schemas) {
        List<SchemaDocument> documents = new ArrayList<>();
        Map<String, List<SchemaContents>> adoptable = new HashMap<>();
        for (SchemaContents schema : schemas) {
            documents.add(new SchemaDocument(schema, schema.root().token("targetNamespace")));
            if (schema.root().token("targetNamespace").isEmpty()) {
                adoptable
                        .computeIfAbsent(fileName(schema.root().position().file()), unused -> new ArrayList<>())
                        .add(schema);
            }
        }
        Set<List<String>> adopted = new HashSet<>();
        for (int index = 0; index < documents.size() && !adoptable.isEmpty(); index++) {
            SchemaDocument including = documents.get(index);
            for (XmlElement child : including.contents.unnamed()) {
                String file = fileName(child.token("schemaLocation"));
                if ((child.is(Namespaces.XSD, "include") || child.is(Namespaces.XSD, "redefine"))
                        && !including.namespace.isEmpty()
                        && adopted.add(List.of(file, including.namespace))) {
                    for (SchemaContents schema : adoptable.getOrDefault(file, List.of())) {
                        documents.add(new SchemaDocument(schema, including.namespace));
                    }
                }
            }
        }
        return documents;
    }

    private static String fileName(String location) {
        return SourceFile.fileName(location.replace('\\', '/').replace("%20", " "));
    }
}
