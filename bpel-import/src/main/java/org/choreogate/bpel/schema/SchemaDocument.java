package org.choreogate.bpel.schema;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringTokenizer;
import javax.xml.namespace.QName;
import org.choreogate.bpel.wsdl.SchemaContents;
import org.choreogate.bpel.xml.XmlElement;

/** A schema in one namespace. One without a target namespace takes that of each schema that includes it. */
final class SchemaDocument {
    final SchemaContents contents;
    final XmlElement root;
    final String namespace;

    /** What has been built from its elements, so that each is built once and recursion closes. */
    final IdentityHashMap<XmlElement, Type> types = new IdentityHashMap<>();

    final IdentityHashMap<XmlElement, ElementDeclaration> elements = new IdentityHashMap<>();

    SchemaDocument(SchemaContents contents, String namespace) {
        this.contents = contents;
        this.root = contents.root();
        this.namespace = namespace;
    }

    Optional<QName> reference(XmlElement element, String attribute) {
        return element.reference(attribute).map(this::adopted);
    }

    QName adopted(QName name) {
        return name.getNamespaceURI().isEmpty() && root.token("targetNamespace").isEmpty()
                ? new QName(namespace, name.getLocalPart())
                : name;
    }

    /** The name of a local element or attribute. */
    QName localName(XmlElement declaration) {
        String form = declaration.attribute("form").orElse(root.token(declaration.localName() + "FormDefault"));
        return new QName(form.strip().equals("qualified") ? namespace : "", declaration.token("name"));
    }

    Set<String> blocked(XmlElement declaration) {
        List<String> ways = tokens(declaration.attribute("block").orElse(root.token("blockDefault")));
        return ways.contains("#all") ? Set.of("extension", "restriction", "substitution") : Set.copyOf(ways);
    }

    static boolean isTrue(XmlElement element, String attribute) {
        return element.token(attribute).equals("true")
                || element.token(attribute).equals("1");
    }

    static List<String> tokens(String list) {
        List<String> tokens = new ArrayList<>();
        for (StringTokenizer words = new StringTokenizer(list); words.hasMoreTokens(); ) {
            tokens.add(words.nextToken());
        }
        return tokens;
    }
}
