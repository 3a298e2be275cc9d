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
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;

/** The global components of some schemas by name. Of two with one name the first counts, unless it is redefined. */
final class SchemaIndex {
    private final Map<Space, Map<QName, Component>> components = new EnumMap<>(Space.class);
    private final Map<Space, Map<QName, Component>> redefinitions = new EnumMap<>(Space.class);

    /** The references by which a redefinition means the component that it replaces. */
    private final Set<XmlElement> toOriginal = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Map<QName, List<Component>> substitutes = new HashMap<>();
    private final Map<QName, List<Component>> subtypes = new HashMap<>();

    record Component(QName name, XmlElement element, SchemaDocument document) {}

    SchemaIndex(List<XmlElement> schemas) {
        for (Space space : Space.values()) {
            components.put(space, new LinkedHashMap<>());
            redefinitions.put(space, new HashMap<>());
        }
        for (SchemaDocument document : documents(schemas)) {
            for (XmlElement child : document.root.children()) {
                if (child.localName().equals("redefine")) {
                    child.children().forEach(redefinition -> addRedefinition(redefinition, document));
                } else {
                    add(child, document);
                }
            }
        }
    }

    Optional<Component> find(Space space, QName name) {
        return in(redefinitions, space, name).or(() -> in(components, space, name));
    }

    /** What a reference in a schema leads to. */
    Optional<Component> follow(Space space, XmlElement reference, QName name) {
        return toOriginal.contains(reference) ? in(components, space, name) : find(space, name);
    }

    Collection<Component> all(Space space) {
        return components.getOrDefault(space, Map.of()).values();
    }

    /** The elements that name this one as the head of their substitution group. */
    List<Component> substitutes(QName element) {
        return substitutes.getOrDefault(element, List.of());
    }

    /** The complex types that name this one as their base. */
    List<Component> subtypes(QName type) {
        return subtypes.getOrDefault(type, List.of());
    }

    /** The {@code extension} or {@code restriction} of a type definition. */
    static Optional<XmlElement> derivation(XmlElement type) {
        XmlElement parent = type.child("complexContent")
                .or(() -> type.child("simpleContent"))
                .orElse(type);
        return parent.child("extension").or(() -> parent.child("restriction"));
    }

    private static Optional<Component> in(Map<Space, Map<QName, Component>> table, Space space, QName name) {
        return Optional.ofNullable(table.getOrDefault(space, Map.of()).get(name));
    }

    private void add(XmlElement element, SchemaDocument document) {
        put(components, element, document).ifPresent(component -> {
            document.reference(element, "substitutionGroup").ifPresent(head -> link(substitutes, head, component));
            if (element.localName().equals("complexType")) {
                derivation(element)
                        .flatMap(derivation -> document.reference(derivation, "base"))
                        .ifPresent(base -> link(subtypes, base, component));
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
        Optional<Map<QName, Component>> names = Space.of(element).map(table::get);
        return names.isPresent() && names.get().putIfAbsent(component.name, component) == null
                ? Optional.of(component)
                : Optional.empty();
    }

    private static void link(Map<QName, List<Component>> links, QName from, Component to) {
        links.computeIfAbsent(from, unused -> new ArrayList<>()).add(to);
    }

    private static List<SchemaDocument> documents(List<XmlElement> schemas) {
        List<SchemaDocument> documents = new ArrayList<>();
        Map<String, List<XmlElement>> adoptable = new HashMap<>();
        for (XmlElement schema : schemas) {
            documents.add(new SchemaDocument(schema, schema.token("targetNamespace")));
            if (schema.token("targetNamespace").isEmpty()) {
                adoptable
                        .computeIfAbsent(fileName(schema.position().file()), unused -> new ArrayList<>())
                        .add(schema);
            }
        }
        Set<List<String>> adopted = new HashSet<>();
        for (int index = 0; index < documents.size() && !adoptable.isEmpty(); index++) {
            SchemaDocument including = documents.get(index);
            for (XmlElement child : including.root.children()) {
                String file = fileName(child.token("schemaLocation"));
                if ((child.is(Namespaces.XSD, "include") || child.is(Namespaces.XSD, "redefine"))
                        && !including.namespace.isEmpty()
                        && adopted.add(List.of(file, including.namespace))) {
                    for (XmlElement schema : adoptable.getOrDefault(file, List.of())) {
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
