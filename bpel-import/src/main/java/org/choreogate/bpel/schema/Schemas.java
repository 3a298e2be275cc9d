package org.choreogate.bpel.schema;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Lazy;
import org.choreogate.bpel.schema.SchemaIndex.Component;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.choreogate.bpel.schema.value.SimpleType;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Schema;
import org.choreogate.bpel.wsdl.SchemaContents;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.XmlElement;

/**
 * Schemas that are read together. Nothing is built until it is asked for, and then only that. A circular or
 * excessive definition gives a {@link TooComplexException}. It may be used from any thread.
 */
public final class Schemas {
    private final Lazy<SchemaIndex> index;

    /** @param schemas the root elements, with all that they include and import */
    public Schemas(List<XmlElement> schemas) {
        this(new Lazy<>(
                () -> new SchemaIndex(schemas.stream().map(SchemaContents::new).toList())));
    }

    private Schemas(Lazy<SchemaIndex> index) {
        this.index = index;
    }

    public static Schemas of(Definitions definitions) {
        return new Schemas(new Lazy<>(() -> new SchemaIndex(
                definitions.schemas().stream().map(Schema::contents).toList())));
    }

    public boolean defines(Space space, QName name) {
        return (space == Space.TYPE && TypeReader.builtIn(name).isPresent())
                || index().find(space, name).isPresent();
    }

    /** The global element, which has an unknown type if it is not defined. */
    public synchronized ElementDeclaration element(QName name) {
        return new ContentReader(this).globalElement(name);
    }

    public synchronized Type type(QName name) {
        return new TypeReader(this).named(name, index().find(Space.TYPE, name));
    }

    /** The element that holds a part's value in a message. */
    public ElementDeclaration part(Wsdl.Part part) {
        return part.element()
                .map(this::element)
                .orElseGet(() -> ElementDeclaration.of(
                        new QName(part.name()), part.type().map(this::type).orElse(Type.UNKNOWN)));
    }

    public synchronized Optional<SimpleType> attribute(QName name) {
        return index().find(Space.ATTRIBUTE, name)
                .map(found -> new TypeReader(this).attributeType(found.element(), found.document()));
    }

    public List<QName> names(Space space) {
        return index().all(space).stream().map(Component::name).toList();
    }

    /** The element and those that may stand in for it, but for abstract ones. */
    public synchronized List<ElementDeclaration> substitutionGroup(QName head) {
        return new ContentReader(this).substitutionGroup(head);
    }

    /** The complex types that an {@code xsi:type} may give the element instead of its own, by name. */
    public Map<QName, Type> subtypes(ElementDeclaration element) {
        Type declared = element.type();
        Map<QName, Type> found = new LinkedHashMap<>();
        Deque<QName> open = new ArrayDeque<>(declared.name().stream().toList());
        while (!open.isEmpty()) {
            for (Component subtype : index().subtypes(open.remove())) {
                String way =
                        SchemaIndex.derivation(subtype.element()).orElseThrow().localName();
                if (!declared.blocked().contains(way)
                        && !element.traits().blocked().contains(way)
                        && found.putIfAbsent(subtype.name(), type(subtype.name())) == null) {
                    open.add(subtype.name());
                }
            }
        }
        found.values().removeIf(Type::isAbstract);
        return found;
    }

    SchemaIndex index() {
        return index.get();
    }

    synchronized Type typeOf(XmlElement declaration, SchemaDocument document) {
        return new TypeReader(this).ofElement(declaration, document);
    }
}
