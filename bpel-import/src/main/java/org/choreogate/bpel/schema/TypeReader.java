package org.choreogate.bpel.schema;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.SchemaIndex.Component;
import org.choreogate.bpel.schema.regular.Regular;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.choreogate.bpel.schema.value.BuiltInTypes;
import org.choreogate.bpel.schema.value.Facet;
import org.choreogate.bpel.schema.value.SimpleType;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;

/** Reads one type with its bases and attributes. The types of its child elements are left for later. */
final class TypeReader {
    private final Schemas schemas;
    private int depth;

    TypeReader(Schemas schemas) {
        this.schemas = schemas;
    }

    static Optional<Type> builtIn(QName name) {
        if (!name.getNamespaceURI().equals(Namespaces.XSD)) {
            return Optional.empty();
        }
        return name.getLocalPart().equals("anyType")
                ? Optional.of(Type.ANY)
                : BuiltInTypes.named(name.getLocalPart()).map(type -> Type.of(new Type.Value(type)));
    }

    Type named(QName name, Optional<Component> definition) {
        return builtIn(name)
                .or(() -> definition.map(found -> defined(found.element(), found.document())))
                .orElse(Type.UNKNOWN);
    }

    Type ofElement(XmlElement declaration, SchemaDocument document) {
        return referenced(declaration, "type", document)
                .or(() -> document.reference(declaration, "substitutionGroup").map(head -> schemas.index()
                        .find(Space.ELEMENT, head)
                        .map(found -> deeper(declaration, () -> ofElement(found.element(), found.document())))
                        .orElse(Type.UNKNOWN)))
                .orElse(Type.ANY);
    }

    SimpleType attributeType(XmlElement declaration, SchemaDocument document) {
        SimpleType type = document.reference(declaration, "ref")
                .map(name -> schemas.index()
                        .find(Space.ATTRIBUTE, name)
                        .map(found -> deeper(declaration, () -> attributeType(found.element(), found.document())))
                        .orElse(SimpleType.UNKNOWN))
                .or(() -> referenced(declaration, "type", document).map(TypeReader::value))
                .orElse(SimpleType.ANY);
        return declaration
                .attribute("fixed")
                .map(fixed -> type.restricted(Facet.Kind.ENUMERATION, List.of(fixed)))
                .orElse(type);
    }

    /** The type that an attribute names, or else the anonymous one inside. */
    private Optional<Type> referenced(XmlElement parent, String attribute, SchemaDocument document) {
        return document.reference(parent, attribute)
                .map(name -> named(name, schemas.index().follow(Space.TYPE, parent, name)))
                .or(() -> parent.child("simpleType")
                        .or(() -> parent.child("complexType"))
                        .map(inner -> defined(inner, document)));
    }

    private Type defined(XmlElement definition, SchemaDocument document) {
        Type type = document.types.get(definition);
        if (type == null) {
            type = deeper(
                    definition,
                    () -> definition.localName().equals("simpleType")
                            ? Type.of(new Type.Value(simple(definition, document)))
                            : complex(definition, document));
            document.types.put(definition, type);
        }
        return type;
    }

    private <T> T deeper(XmlElement at, Supplier<T> reader) {
        if (++depth > ContentReader.MAX_DEPTH) {
            throw new TooComplexException("the definition at " + at.position() + " is circular or too deep");
        }
        T result = reader.get();
        depth--;
        return result;
    }

    private SimpleType simple(XmlElement definition, SchemaDocument document) {
        for (XmlElement child : definition.children()) {
            switch (child.localName()) {
                case "restriction" -> {
                    return restricted(value(referenced(child, "base", document).orElse(Type.UNKNOWN)), child);
                }
                case "list" -> {
                    return SimpleType.listOf(
                            value(referenced(child, "itemType", document).orElse(Type.UNKNOWN)));
                }
                case "union" -> {
                    List<SimpleType> members = new ArrayList<>();
                    for (String member : SchemaDocument.tokens(child.token("memberTypes"))) {
                        QName name = document.adopted(child.qualify(member));
                        members.add(value(named(name, schemas.index().find(Space.TYPE, name))));
                    }
                    child.children("simpleType").forEach(inner -> members.add(value(defined(inner, document))));
                    return SimpleType.unionOf(members);
                }
                default -> {}
            }
        }
        return SimpleType.UNKNOWN;
    }

    private static SimpleType restricted(SimpleType base, XmlElement restriction) {
        SimpleType type = base;
        for (Facet.Kind kind : Facet.Kind.values()) {
            List<String> values = new ArrayList<>();
            restriction.children(kind.schemaName).forEach(facet -> facet.attribute("value")
                    .ifPresent(values::add));
            type = values.isEmpty() ? type : type.restricted(kind, values);
        }
        return switch (restriction
                .child("whiteSpace")
                .map(facet -> facet.token("value"))
                .orElse("")) {
            case "replace" -> type.with(SimpleType.WhiteSpace.REPLACE);
            case "collapse" -> type.with(SimpleType.WhiteSpace.COLLAPSE);
            default -> type;
        };
    }

    private static SimpleType value(Type type) {
        return type.content() instanceof Type.Value value ? value.type() : SimpleType.UNKNOWN;
    }

    private Type complex(XmlElement definition, SchemaDocument document) {
        XmlElement body = SchemaIndex.derivation(definition).orElse(definition);
        boolean extending = body.localName().equals("extension");
        Type base = body.attribute("base").isPresent()
                ? referenced(body, "base", document).orElse(Type.UNKNOWN)
                : Type.ANY;
        Attributes attributes = new Attributes(base);
        Optional<Wildcard> own = attributes.add(body, document);
        Optional<Wildcard> inherited = extending ? base.anyAttribute() : Optional.empty();
        return new Type(
                definition.attribute("name").map(name -> new QName(document.namespace, name.strip())),
                SchemaDocument.isTrue(definition, "abstract"),
                document.blocked(definition),
                attributes.uses,
                combined(own, inherited, true),
                base.content() instanceof Type.Unknown || !attributes.complete
                        ? Type.UNKNOWN.content()
                        : content(definition, body, base, document));
    }

    private Type.Content content(XmlElement definition, XmlElement body, Type base, SchemaDocument document) {
        if (definition.child("simpleContent").isPresent()) {
            Type inner = body.child("simpleType")
                    .map(type -> defined(type, document))
                    .orElse(base);
            return new Type.Value(restricted(value(inner), body));
        }
        Optional<Regular<Term>> own = new ContentReader(schemas).read(body, document);
        if (own.isEmpty()) {
            return Type.UNKNOWN.content();
        }
        boolean mixed = SchemaDocument.isTrue(
                definition
                        .child("complexContent")
                        .filter(content -> content.attribute("mixed").isPresent())
                        .orElse(definition),
                "mixed");
        if (!body.localName().equals("extension")) {
            return new Type.Children(own.get(), mixed);
        }
        return base.content() instanceof Type.Children inherited
                ? new Type.Children(
                        new Regular.Sequence<>(List.of(inherited.model(), own.get())), mixed || inherited.mixed())
                : base.content();
    }

    private static Optional<Wildcard> combined(Optional<Wildcard> first, Optional<Wildcard> second, boolean union) {
        return first.isPresent() && second.isPresent()
                ? Optional.of(first.get().combined(second.get(), union))
                : first.or(() -> second);
    }

    private final class Attributes {
        final Map<QName, Type.Attribute> uses;
        final Set<XmlElement> groups = Collections.newSetFromMap(new IdentityHashMap<>());
        boolean complete = true;

        Attributes(Type base) {
            uses = new LinkedHashMap<>(base.attributes());
        }

        /** Adds the attributes inside an element, and returns what all the wildcards there allow. */
        Optional<Wildcard> add(XmlElement parent, SchemaDocument document) {
            Optional<Wildcard> wildcard =
                    parent.child("anyAttribute").map(any -> Wildcard.read(any, document.namespace));
            for (XmlElement use : parent.children("attribute")) {
                QName name = document.reference(use, "ref").orElseGet(() -> document.localName(use));
                if (use.token("use").equals("prohibited")) {
                    uses.remove(name);
                } else {
                    uses.put(
                            name,
                            new Type.Attribute(use.token("use").equals("required"), attributeType(use, document)));
                }
            }
            for (XmlElement reference : parent.children("attributeGroup")) {
                Optional<Component> group = document.reference(reference, "ref")
                        .flatMap(name -> schemas.index().follow(Space.ATTRIBUTE_GROUP, reference, name));
                complete &= group.isPresent();
                if (group.isPresent() && groups.add(group.get().element())) {
                    Component found = group.get();
                    wildcard =
                            combined(wildcard, deeper(reference, () -> add(found.element(), found.document())), false);
                }
            }
            return wildcard;
        }
    }
}
