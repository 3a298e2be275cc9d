package org.choreogate.gate.simulation.soap;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.Schemas;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.conformance.model.Signature;
import org.choreogate.gate.monitor.BoundMessage;

/**
 * How one message of an operation stands in an envelope.
 *
 * @param content the path to what holds the parts: the body, or a fault's detail
 * @param wrapper the element around the parts in RPC style
 * @param rules where the monitor looks for correlation values
 */
record Layout(BoundMessage parts, List<String> content, Optional<QName> wrapper, List<Signature.KeyRule> rules) {
    static final String HEADER = "Header";
    static final String BODY = "Body";

    private List<Wsdl.Part> all() {
        return Stream.concat(parts.headers().stream().map(BoundMessage.Header::part), parts.body().stream())
                .toList();
    }

    /** The path from below the envelope to the element that holds a part's value. */
    List<String> root(Wsdl.Part part) {
        String own = part.element().map(QName::getLocalPart).orElse(part.name());
        if (!parts.body().contains(part)) {
            return List.of(HEADER, own);
        }
        return wrapper.map(name -> part.element().isPresent()
                        ? List.of(BODY, name.getLocalPart(), part.name(), own)
                        : List.of(BODY, name.getLocalPart(), own))
                .orElse(Stream.concat(content.stream(), Stream.of(own)).toList());
    }

    /** @param steps a part's name, and then the names below its element */
    Optional<List<String>> path(List<String> steps) {
        return all().stream()
                .filter(part ->
                        steps.isEmpty() ? all().size() == 1 : part.name().equals(steps.get(0)))
                .findFirst()
                .map(part -> Stream.concat(root(part).stream(), steps.stream().skip(1))
                        .toList());
    }

    List<KeyPlace> keys() {
        Map<String, KeyPlace> places = new LinkedHashMap<>();
        for (Signature.KeyRule rule : rules) {
            List<String> properties = List.of(rule.type().split(" (?=\\{)"));
            for (int i = 0; i < Math.min(properties.size(), rule.properties().size()); i++) {
                String property = properties.get(i);
                Signature.Alias alias = rule.properties().get(i);
                alias.paths().stream()
                        .filter(path -> all().stream()
                                .anyMatch(part -> below(part, path).isPresent()))
                        .findFirst()
                        .map(path -> new KeyPlace(property, path, properties.size() == 1, alias.numeric()))
                        .ifPresent(place -> places.merge(property, place, (one, other) -> one.isAlone() ? one : other));
            }
        }
        return List.copyOf(places.values());
    }

    private Optional<List<String>> below(Wsdl.Part part, List<String> path) {
        List<String> root = root(part);
        return path.size() >= root.size()
                        && IntStream.range(0, root.size()).allMatch(i -> Node.matches(path.get(i), root.get(i)))
                ? Optional.of(path.subList(root.size(), path.size()))
                : Optional.empty();
    }

    /** Adds the parts, with a node at each of the paths where their schemas allow one. */
    void fill(Node header, Node body, List<List<String>> paths, Schemas schemas, Texts texts) {
        Node parent = wrapper.map(Node::new).orElse(body);
        wrapper.ifPresent(name -> body.children.add(parent));
        for (Wsdl.Part part : all()) {
            Node value = Instances.of(
                    schemas.part(part),
                    paths.stream().flatMap(path -> below(part, path).stream()).toList(),
                    schemas,
                    texts);
            if (!parts.body().contains(part)) {
                header.children.add(value);
            } else {
                parent.children.add(
                        wrapper.isPresent() && part.element().isPresent()
                                ? new Node(new QName(part.name()), value)
                                : value);
            }
        }
    }
}
