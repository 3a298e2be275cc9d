package org.choreogate.gate.simulation.soap;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.ElementDeclaration;
import org.choreogate.bpel.schema.Schemas;
import org.choreogate.bpel.schema.Space;
import org.choreogate.bpel.schema.Term;
import org.choreogate.bpel.schema.Type;
import org.choreogate.bpel.schema.Wildcard;
import org.choreogate.bpel.schema.regular.Regular;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.choreogate.bpel.schema.value.BuiltInTypes;
import org.choreogate.bpel.schema.value.Facet;
import org.choreogate.bpel.schema.value.Primitive;
import org.choreogate.bpel.schema.value.SimpleType;
import org.choreogate.conformance.model.Signature;
import org.jspecify.annotations.Nullable;

/**
 * Builds one valid element that has a node at each of some paths. A process fails where it copies from what is missing,
 * so whatever is optional is there once too, as long as the element is small and does not recur.
 */
final class Instances {
    private static final QName NIL = new QName(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil");
    private static final String OTHER_NAMESPACE = "urn:example:other";
    private static final int OPTIONAL_NODES = 200;
    private static final int OPTIONAL_DEPTH = 8;
    private static final int MOST_NODES = 100_000;

    private final Schemas schemas;
    private final Texts texts;
    private final Deque<Type> enclosing = new ArrayDeque<>();
    private final Map<String, Integer> occurrences = new HashMap<>();
    private int nodes;

    private Instances(Schemas schemas, Texts texts) {
        this.schemas = schemas;
        this.texts = texts;
    }

    /**
     * @param paths below the element
     * @throws TooComplexException if the element has no instance, or only huge ones
     */
    static Node of(ElementDeclaration element, List<List<String>> paths, Schemas schemas, Texts texts) {
        Instances instances = new Instances(schemas, texts);
        Node root = (element.traits().isAbstract() ? schemas.substitutionGroup(element.name()) : List.of(element))
                .stream()
                        .flatMap(member -> instances.element(member, paths).stream())
                        .findFirst()
                        .orElseThrow(() -> new TooComplexException(
                                "its schema allows no " + element.name().getLocalPart()));
        List<Node> all = root.all();
        all.stream().filter(node -> isName(node.type, "ID")).findFirst().ifPresent(id -> all.stream()
                .filter(node -> isName(node.type, "IDREF"))
                .forEach(reference -> reference.text = id.text));
        return root;
    }

    private static boolean isName(@Nullable SimpleType type, String kind) {
        return type != null && BuiltInTypes.isNameOfKind(type, kind);
    }

    /** Whether a value of the type is valid only beside something that it names. */
    private static boolean refers(@Nullable SimpleType type) {
        return isName(type, "IDREF") || isName(type, "ENTITY");
    }

    /** Empty if the element can only hold itself for ever. A path may lead into a recursion, since it ends. */
    private Optional<Node> element(ElementDeclaration element, List<List<String>> paths) {
        if (++nodes > MOST_NODES) {
            throw new TooComplexException("its smallest instance is too large");
        }
        Map<Type, Optional<QName>> variants = new LinkedHashMap<>();
        if (!element.type().isAbstract()) {
            variants.put(element.type(), Optional.empty());
        }
        if (variants.isEmpty() || !paths.isEmpty()) {
            schemas.subtypes(element).forEach((name, type) -> variants.put(type, Optional.of(name)));
        }
        List<Type> types = variants.keySet().stream()
                .sorted(Comparator.comparingLong(type ->
                        -paths.stream().filter(path -> holds(type, path)).count()))
                .toList();
        for (boolean isNil : element.traits().nillable() ? new boolean[] {false, true} : new boolean[] {false}) {
            for (Type type : types) {
                Node node = new Node(element.name());
                node.subtype = variants.getOrDefault(type, Optional.empty()).orElse(null);
                if (isNil ? node.attributes.add(Node.constant(NIL, "true")) : fill(node, element, type, paths)) {
                    addAttributes(node, type, paths);
                    return Optional.of(node);
                }
            }
        }
        return Optional.empty();
    }

    private static boolean holds(Type type, List<String> path) {
        return !path.isEmpty()
                && (path.get(0).startsWith("@")
                        ? type.attributes().keySet().stream()
                                .anyMatch(name -> Node.matches(path.get(0), name.getLocalPart()))
                        : type.content() instanceof Type.Children children && declares(children.model(), path.get(0)));
    }

    private static boolean declares(Regular<Term> model, String step) {
        return model.anyLeaf(term -> term instanceof ElementDeclaration element
                && Node.matches(step, element.name().getLocalPart()));
    }

    private boolean fill(Node node, ElementDeclaration element, Type type, List<List<String>> paths) {
        if (type.content() instanceof Type.Value value) {
            node.type = element.traits()
                    .fixed()
                    .map(fixed -> value.type().restricted(Facet.Kind.ENUMERATION, List.of(fixed)))
                    .orElse(value.type());
            node.text = text(node.type, node.name);
            return true;
        }
        Type known = type.content() instanceof Type.Unknown ? Type.ANY : type;
        if (paths.isEmpty() && !known.equals(Type.ANY) && enclosing.contains(known)) {
            return false;
        }
        Type.Children content = (Type.Children) known.content();
        Map<String, List<List<String>>> wanted = new LinkedHashMap<>();
        paths.stream()
                .filter(path -> !path.isEmpty() && !path.get(0).startsWith("@"))
                .forEach(path -> {
                    String step = wanted.keySet().stream()
                            .filter(other -> Node.localName(other).equals(Node.localName(path.get(0))))
                            .findFirst()
                            .orElse(path.get(0));
                    wanted.computeIfAbsent(step, key -> new ArrayList<>()).add(path.subList(1, path.size()));
                });
        enclosing.push(known);
        boolean isFilled = new Content(content.model(), wanted, node.children).add(content.model());
        enclosing.pop();
        if (content.mixed() && node.children.isEmpty()) {
            node.type = SimpleType.ANY;
            node.text = element.traits().fixed().orElse("");
        }
        return isFilled;
    }

    private void addAttributes(Node node, Type type, List<List<String>> paths) {
        Set<String> wanted = paths.stream()
                .filter(path -> !path.isEmpty() && path.get(0).startsWith("@"))
                .map(path -> Node.localName(path.get(0)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        type.attributes().forEach((name, use) -> {
            boolean isSafe = !refers(use.type())
                    && use.type().primitive() != Primitive.UNKNOWN
                    && use.type().primitive() != Primitive.NOTATION;
            if (wanted.remove(name.getLocalPart()) || use.required() || (isSafe && hasRoom())) {
                node.attributes.add(Node.leaf(name, use.type(), text(use.type(), name)));
            }
        });
        if (type.content() instanceof Type.Unknown
                || type.anyAttribute().filter(any -> any.matches(new QName(""))).isPresent()) {
            wanted.remove(Signature.ANY);
            wanted.forEach(name -> node.attributes.add(Node.leaf(new QName(name), SimpleType.ANY, "")));
        }
    }

    private String text(SimpleType type, QName name) {
        return texts.plain(type, name.getLocalPart(), occurrences.merge(name.getLocalPart(), 1, Integer::sum));
    }

    private boolean hasRoom() {
        return nodes < OPTIONAL_NODES && enclosing.size() < OPTIONAL_DEPTH;
    }

    /** The children of one element, and the paths below each child that is still wanted. */
    private final class Content {
        private final Regular<Term> whole;
        private final Map<String, List<List<String>>> wanted;
        private final List<Node> children;

        Content(Regular<Term> whole, Map<String, List<List<String>>> wanted, List<Node> children) {
            this.whole = whole;
            this.wanted = wanted;
            this.children = children;
        }

        /** Changes nothing if it fails. */
        boolean add(Regular<Term> model) {
            int size = children.size();
            Map<String, List<List<String>>> before = new LinkedHashMap<>(wanted);
            boolean isAdded;
            if (model instanceof Regular.Leaf<Term> leaf) {
                isAdded = leaf.symbol() instanceof Wildcard any
                        ? addAny(any)
                        : addElement((ElementDeclaration) leaf.symbol());
            } else if (model instanceof Regular.Repeat<Term> repeat) {
                isAdded = addRounds(repeat);
            } else if (model instanceof Regular.Choice<Term>) {
                isAdded = model.items().stream()
                        .sorted(Comparator.comparingLong(item -> -wants(item)))
                        .anyMatch(this::add);
            } else {
                isAdded = model.items().stream().allMatch(this::add);
            }
            if (!isAdded) {
                children.subList(size, children.size()).clear();
                wanted.putAll(before);
            }
            return isAdded;
        }

        private boolean addRounds(Regular.Repeat<Term> repeat) {
            boolean isPlain = !repeat.body()
                    .anyLeaf(term -> !(term instanceof ElementDeclaration element)
                            || element.type().content() instanceof Type.Unknown
                            || (element.type().content() instanceof Type.Value value && refers(value.type())));
            for (int round = 0; round < repeat.max(); round++) {
                int left = wanted.size();
                boolean isOptional = round >= repeat.min();
                if (isOptional && wants(repeat.body()) == 0 && !(round == 0 && isPlain && hasRoom())) {
                    break;
                }
                if (!add(repeat.body()) || (isOptional && wanted.size() == left)) {
                    return isOptional;
                }
            }
            return true;
        }

        private long wants(Regular<Term> model) {
            return wanted.keySet().stream()
                    .filter(step -> declares(model, step)
                            || (!declares(whole, step) && model.anyLeaf(Wildcard.class::isInstance)))
                    .count();
        }

        private boolean addElement(ElementDeclaration element) {
            List<List<String>> paths = wanted.keySet().stream()
                    .filter(step -> Node.matches(step, element.name().getLocalPart()))
                    .findFirst()
                    .map(wanted::remove)
                    .orElse(List.of());
            return element(element, paths).map(children::add).isPresent();
        }

        /** A name that the schemas declare is validated by that declaration, unless the wildcard skips it. */
        private boolean addAny(Wildcard any) {
            Optional<String> step = wanted.keySet().stream()
                    .filter(name -> !declares(whole, name) && !name.endsWith(Signature.ANY))
                    .findFirst();
            boolean isStrict = any.processing() == Wildcard.Processing.STRICT;
            Stream<ElementDeclaration> declared = schemas.names(Space.ELEMENT).stream()
                    .filter(name -> any.matches(name)
                            && step.map(own -> Node.matches(own, name.getLocalPart()))
                                    .orElse(isStrict))
                    .map(schemas::element)
                    .filter(element -> !element.traits().isAbstract());
            Stream<ElementDeclaration> free = Stream.concat(
                            step.stream()
                                    .filter(own -> own.startsWith("{") && !own.startsWith("{*}"))
                                    .map(own -> QName.valueOf(own).getNamespaceURI()),
                            Stream.concat(Stream.of("", OTHER_NAMESPACE), any.namespaces().stream()))
                    .map(namespace ->
                            new QName(namespace, step.map(Node::localName).orElse("other")))
                    .filter(name -> any.matches(name) && !isStrict)
                    .map(name -> ElementDeclaration.of(name, Type.ANY));
            return Stream.concat(declared, free).anyMatch(element -> add(new Regular.Leaf<>(element)));
        }
    }
}
