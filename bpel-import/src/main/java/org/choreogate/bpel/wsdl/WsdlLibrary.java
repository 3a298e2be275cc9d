package org.choreogate.bpel.wsdl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.Import;
import org.choreogate.bpel.files.Lazy;
import org.choreogate.bpel.files.Nearest;
import org.choreogate.bpel.files.Resolver;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.xml.Namespaces;

/** The WSDL documents of a deployment, each read once. It may be used from any thread. */
public final class WsdlLibrary {
    private final Resolver resolver;
    private final Map<Document, Wsdl> wsdls = new ConcurrentHashMap<>();
    private final Lazy<Map<Key, Nearest<Document>>> index = new Lazy<>(this::buildIndex);

    /** The kinds of definition that can be found by name alone. */
    public enum Kind {
        MESSAGE(Wsdl::messages),
        PORT_TYPE(Wsdl::portTypes),
        PARTNER_LINK_TYPE(Wsdl::partnerLinkTypes),
        PROPERTY(Wsdl::properties),
        ALIAS(Wsdl::aliases);

        @SuppressWarnings("ImmutableEnumChecker") // An accessor holds no state.
        private final Function<Wsdl, Wsdl.Table<?>> table;

        Kind(Function<Wsdl, Wsdl.Table<?>> table) {
            this.table = table;
        }
    }

    private record Key(Kind kind, QName name) {}

    public WsdlLibrary(Resolver resolver) {
        this.resolver = resolver;
    }

    /** What these documents define, with everything that they import. Imports may form cycles. */
    public Definitions closure(List<Document> documents) {
        List<Wsdl> found = new ArrayList<>();
        List<Schema> schemas = new ArrayList<>();
        List<Import> unresolved = new ArrayList<>();
        Set<Document> seen = new LinkedHashSet<>(documents);
        Deque<Document> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            Document document = pending.remove();
            if (isWsdl(document)) {
                Wsdl wsdl = wsdl(document);
                found.add(wsdl);
                schemas.addAll(wsdl.schemas());
            } else if (document.root().is(Namespaces.XSD, "schema")) {
                schemas.add(new Schema(document, document.root()));
            }
            for (Import imported : resolver.imports(document)) {
                if (imported.document().isEmpty()) {
                    unresolved.add(imported);
                } else if (seen.add(imported.document().get())) {
                    pending.add(imported.document().get());
                }
            }
        }
        // An import without a location only says that some schema at hand has the namespace.
        Set<String> present = new HashSet<>(Set.of("", Namespaces.XSD, Namespaces.WSDL));
        schemas.forEach(schema -> present.add(schema.targetNamespace()));
        unresolved.removeIf(imported -> imported.location().isEmpty()
                && present.contains(imported.namespace().orElse("")));
        return new Definitions(found, schemas, unresolved);
    }

    /** The document nearest to a file that defines a name, whether or not anything imports it. */
    public Optional<Document> defining(Kind kind, QName name, SourceFile near) {
        return Optional.ofNullable(index.get().get(new Key(kind, name))).flatMap(candidates -> candidates.to(near));
    }

    private static boolean isWsdl(Document document) {
        return document.root().is(Namespaces.WSDL, "definitions");
    }

    private Wsdl wsdl(Document document) {
        return wsdls.computeIfAbsent(document, WsdlReader::read);
    }

    private Map<Key, Nearest<Document>> buildIndex() {
        Map<Key, Nearest<Document>> names = new HashMap<>();
        for (Document document : resolver.library()) {
            for (Kind kind : isWsdl(document) ? Kind.values() : new Kind[0]) {
                for (Wsdl.Definition definition :
                        kind.table.apply(wsdl(document)).all()) {
                    names.computeIfAbsent(new Key(kind, definition.name()), key -> new Nearest<>())
                            .put(document.file(), document);
                }
            }
        }
        return names;
    }
}
