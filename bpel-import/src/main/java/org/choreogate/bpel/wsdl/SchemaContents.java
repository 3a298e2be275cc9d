package org.choreogate.bpel.wsdl;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.choreogate.bpel.files.Lazy;
import org.choreogate.bpel.xml.XmlElement;

/** The top level of one schema. It is gone through once, however many processes import the schema. */
public final class SchemaContents {
    private final XmlElement root;
    private final Lazy<Map<String, List<XmlElement>>> byName;
    private final Lazy<Boolean> repeats;

    public SchemaContents(XmlElement root) {
        this.root = root;
        byName =
                new Lazy<>(() -> root.children().stream().collect(Collectors.groupingBy(child -> child.token("name"))));
        repeats = new Lazy<>(() -> byName.get().entrySet().stream()
                .anyMatch(entry -> !entry.getKey().isEmpty() && hasTwoOfAKind(entry.getValue())));
    }

    /** The {@code xsd:schema} element. */
    public XmlElement root() {
        return root;
    }

    /** The children with this name, of any kind, in their order. */
    public List<XmlElement> named(String name) {
        return byName.get().getOrDefault(name, List.of());
    }

    /** Its includes, imports, redefinitions and annotations. */
    public List<XmlElement> unnamed() {
        return named("");
    }

    /** Whether it defines one name twice, as a type or as one other kind of component. */
    public boolean repeatsAName() {
        return repeats.get();
    }

    private static boolean hasTwoOfAKind(List<XmlElement> namesakes) {
        return namesakes.stream()
                        .map(child -> child.localName().endsWith("Type") ? "type" : child.localName())
                        .distinct()
                        .count()
                < namesakes.size();
    }
}
