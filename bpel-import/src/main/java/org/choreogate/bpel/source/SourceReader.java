package org.choreogate.bpel.source;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.Resolver;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.wsdl.WsdlLibrary;
import org.choreogate.bpel.wsdl.WsdlLibrary.Kind;
import org.choreogate.bpel.xml.ReadException;
import org.choreogate.bpel.xml.XmlElement;

/** Gathers the definitions that a process sees. */
public final class SourceReader {
    /** A partner link type leads to port types, and those lead to messages. */
    private static final int LONGEST_CHAIN = 3;

    private final Resolver resolver;
    private final WsdlLibrary library;

    public SourceReader(Resolver resolver, WsdlLibrary library) {
        this.resolver = resolver;
        this.library = library;
    }

    public ProcessSource read(Document document) throws ReadException {
        XmlElement root = document.root();
        Dialect dialect = Dialect.of(root.namespace())
                .filter(known -> root.localName().equals("process"))
                .orElseThrow(() -> new ReadException(
                        "is not a BPEL process: its root element is " + root.name(), root.position()));
        Set<Document> roots = new LinkedHashSet<>(List.of(document));
        Definitions imported = library.closure(List.of(document));
        Definitions definitions = imported;
        for (int round = 0; round < LONGEST_CHAIN && roots.addAll(missing(document, definitions)); round++) {
            definitions = library.closure(List.copyOf(roots));
        }
        return new ProcessSource(document, dialect, resolver.imports(document), imported, definitions);
    }

    /** The documents that define what the process names and the definitions lack. */
    private List<Document> missing(Document process, Definitions definitions) {
        Search search = new Search(process, definitions);
        for (XmlElement element : process.root().subtree()) {
            element.reference("partnerLinkType")
                    .or(() -> element.reference("serviceLinkType"))
                    .ifPresent(search::partnerLinkType);
            element.reference("messageType").ifPresent(search::message);
            if (element.localName().equals("correlationSet")) {
                for (String property : element.token("properties").split("\\s+", -1)) {
                    search.property(element.qualify(property));
                }
            }
        }
        return search.found;
    }

    private final class Search {
        private final Document process;
        private final Definitions definitions;
        private final Set<QName> portTypes = new HashSet<>();
        private final List<Document> found = new ArrayList<>();

        Search(Document process, Definitions definitions) {
            this.process = process;
            this.definitions = definitions;
        }

        void partnerLinkType(QName name) {
            need(Kind.PARTNER_LINK_TYPE, name, definitions.partnerLinkType(name))
                    .ifPresent(type -> type.roles().values().forEach(this::portType));
        }

        void portType(QName name) {
            if (portTypes.add(name)) {
                need(Kind.PORT_TYPE, name, definitions.portType(name))
                        .ifPresent(type -> type.operations().forEach(this::operation));
            }
        }

        void operation(Wsdl.Operation operation) {
            operation.input().ifPresent(this::message);
            operation.output().ifPresent(this::message);
            operation.faults().values().forEach(this::message);
        }

        void message(QName name) {
            need(Kind.MESSAGE, name, definitions.message(name));
        }

        void property(QName name) {
            need(Kind.PROPERTY, name, definitions.property(name));
            need(Kind.ALIAS, name, definitions.aliases(name).stream().findFirst());
        }

        private <T> Optional<T> need(Kind kind, QName name, Optional<T> definition) {
            if (definition.isEmpty()) {
                library.defining(kind, name, process.file()).ifPresent(found::add);
            }
            return definition;
        }
    }
}
