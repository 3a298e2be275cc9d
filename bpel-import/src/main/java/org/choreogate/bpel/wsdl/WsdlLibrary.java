package org.choreogate.bpel.wsdl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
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
    private final Map<Document, Schema> schemaFiles = new ConcurrentHashMap<>();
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
        Closure closure = new Closure();
        closure.addAll(documents);
        return closure.finish();
    }

    private final class Closure {
        private final Set<Document> seen = new HashSet<>();
        private final List<Wsdl> found = new ArrayList<>();
        private final List<Schema> schemas = new ArrayList<>();
        private final List<Import> unresolved = new ArrayList<>();
        private final Deque<Import> withoutLocation = new ArrayDeque<>();
        private final Set<String> schemaNamespaces = new HashSet<>(Set.of("", Namespaces.XSD, Namespaces.WSDL));

        void addAll(List<Document> documents) {
            Deque<Document> pending = new ArrayDeque<>(documents);
            while (!pending.isEmpty()) {
                Document document = pending.remove();
                if (seen.add(document)) {
                    addDefinitions(document);
                    for (Import imported : resolver.imports(document)) {
                        if (imported.location().isEmpty()
                                && imported.element().namespace().equals(Namespaces.XSD)) {
                            withoutLocation.add(imported);
                        } else {
                            imported.document().ifPresentOrElse(pending::add, () -> unresolved.add(imported));
                        }
                    }
                }
            }
        }

        /** A schema's import without a location means a schema that is imported anyway, if there is one. */
        Definitions finish() {
            while (!withoutLocation.isEmpty()) {
                Import imported = withoutLocation.remove();
                if (!schemaNamespaces.contains(imported.namespace().orElse(""))) {
                    imported.document()
                            .ifPresentOrElse(document -> addAll(List.of(document)), () -> unresolved.add(imported));
                }
            }
            unresolved.removeIf(imported -> imported.location().isEmpty()
                    && imported.element().token("importType").equals(Namespaces.XSD)
                    && schemaNamespaces.contains(imported.namespace().orElse("")));
            return new Definitions(found, schemas, unresolved);
        }

        private void addDefinitions(Document document) {
            List<Schema> own = List.of();
            if (isWsdl(document)) {
                found.add(wsdl(document));
                own = wsdl(document).schemas();
            } else if (document.root().is(Namespaces.XSD, "schema")) {
                own = List.of(schemaFiles.computeIfAbsent(document, file -> new Schema(file, file.root())));
            }
            schemas.addAll(own);
            own.forEach(schema -> schemaNamespaces.add(schema.targetNamespace()));
        }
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
