package org.choreogate.bpel.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.Nearest;
import org.choreogate.bpel.files.Resolver;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.wsdl.WsdlLibrary;
import org.choreogate.bpel.wsdl.WsdlLibrary.Kind;
import org.choreogate.bpel.xml.XmlElement;

/** Gathers the definitions that a process sees. */
public final class SourceReader {
    /** A partner link type leads to port types, and those lead to messages. */
    private static final int LONGEST_CHAIN = 3;

    private final Resolver resolver;
    private final WsdlLibrary library;
    private final Map<String, Nearest<Document>> subProcesses = new HashMap<>();

    /** @param subProcesses the files that hold one Oracle sub-process each */
    public SourceReader(Resolver resolver, WsdlLibrary library, List<Document> subProcesses) {
        for (Document subProcess : subProcesses) {
            this.subProcesses
                    .computeIfAbsent(subProcess.root().token("name"), name -> new Nearest<>())
                    .put(subProcess.file(), subProcess);
        }
        this.resolver = resolver;
        this.library = library;
    }

    /** @param document one whose root is a BPEL process */
    public ProcessSource read(Document document) {
        Dialect dialect = Dialect.of(document.root()).orElseThrow();
        Set<Document> roots = new LinkedHashSet<>(List.of(document));
        Definitions imported = library.closure(List.of(document));
        List<Document> called = called(document);
        Definitions definitions = roots.addAll(called) ? library.closure(List.copyOf(roots)) : imported;
        for (int round = 0; round < LONGEST_CHAIN && roots.addAll(missing(document, definitions)); round++) {
            definitions = library.closure(List.copyOf(roots));
        }
        return new ProcessSource(document, dialect, resolver.imports(document), imported, definitions, called);
    }

    private List<Document> called(Document process) {
        List<Document> found = new ArrayList<>(List.of(process));
        for (int next = 0; next < found.size() && !subProcesses.isEmpty(); next++) {
            for (XmlElement call : found.get(next).root().find("call")) {
                Optional.ofNullable(subProcesses.get(
                                call.qualify(call.token("target")).getLocalPart()))
                        .flatMap(candidates -> candidates.to(process.file()))
                        .filter(subProcess -> !found.contains(subProcess))
                        .ifPresent(found::add);
            }
        }
        return List.copyOf(found.subList(1, found.size()));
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
