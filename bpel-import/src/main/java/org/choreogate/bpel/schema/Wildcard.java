package org.choreogate.bpel.schema;

import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import javax.xml.namespace.QName;
import org.choreogate.bpel.xml.XmlElement;

/**
 * An {@code any} or {@code anyAttribute}.
 *
 * @param excludes whether it allows all namespaces but those listed, or only those; the empty one stands for none
 */
public record Wildcard(boolean excludes, SortedSet<String> namespaces, Processing processing) implements Term {
    static final Wildcard ANYTHING = new Wildcard(true, Collections.emptySortedSet(), Processing.LAX);

    public enum Processing {
        STRICT,
        LAX,
        SKIP
    }

    static Wildcard read(XmlElement any, String target) {
        Processing processing =
                switch (any.token("processContents")) {
                    case "lax" -> Processing.LAX;
                    case "skip" -> Processing.SKIP;
                    default -> Processing.STRICT;
                };
        SortedSet<String> namespaces = new TreeSet<>();
        String written = any.attribute("namespace").orElse("##any").strip();
        for (String token : SchemaDocument.tokens(written)) {
            switch (token) {
                case "##any" -> {}
                case "##other" -> namespaces.addAll(List.of("", target));
                case "##local" -> namespaces.add("");
                case "##targetNamespace" -> namespaces.add(target);
                default -> namespaces.add(token);
            }
        }
        return new Wildcard(written.equals("##any") || written.equals("##other"), namespaces, processing);
    }

    @Override
    public boolean matches(QName name) {
        return allows(name.getNamespaceURI());
    }

    private boolean allows(String namespace) {
        return excludes != namespaces.contains(namespace);
    }

    /** The union or intersection of the namespaces, with this wildcard's processing. */
    Wildcard combined(Wildcard other, boolean union) {
        boolean excluding = union ? excludes || other.excludes : excludes && other.excludes;
        SortedSet<String> listed = new TreeSet<>(namespaces);
        listed.addAll(other.namespaces);
        listed.removeIf(
                each -> excluding == (union ? allows(each) || other.allows(each) : allows(each) && other.allows(each)));
        return new Wildcard(excluding, listed, processing);
    }
}
