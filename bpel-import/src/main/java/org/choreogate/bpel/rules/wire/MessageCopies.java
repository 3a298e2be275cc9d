package org.choreogate.bpel.rules.wire;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.schema.ElementDeclaration;
import org.choreogate.bpel.schema.Schemas;
import org.choreogate.bpel.schema.compare.Difference;
import org.choreogate.bpel.schema.compare.Inclusion;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.wsdl.WsdlLibrary;
import org.choreogate.bpel.xml.Namespaces;

/**
 * Compares two processes' copies of a message. A copy is read with the schemas that its own WSDL document imports,
 * so that a process's other partners do not matter. Copies with the same bytes are one copy, and are not read at all.
 */
final class MessageCopies {
    private final Function<Definitions, WsdlLibrary> libraries;
    private final Function<Document, Object> content;
    private final Map<Document, Library> byDocument = new HashMap<>();
    private final Map<Definitions, Library> byProcess = new HashMap<>();
    private final Map<List<Object>, Library> byContent = new HashMap<>();
    private final Map<List<Object>, Optional<Difference>> compared = new HashMap<>();

    /** The schemas of some documents. There is one object for each list of contents. */
    private static final class Library {
        final Schemas schemas;
        final Set<String> namespaces = new HashSet<>(Set.of(Namespaces.XSD));

        Library(Definitions definitions) {
            schemas = Schemas.of(definitions);
            definitions.schemas().forEach(schema -> namespaces.add(schema.targetNamespace()));
        }

        boolean covers(Wsdl.Part part) {
            return part.element().or(part::type).stream().allMatch(name -> namespaces.contains(name.getNamespaceURI()));
        }

        List<ElementDeclaration> parts(Wsdl.Message message) {
            return message.parts().stream().map(schemas::part).toList();
        }
    }

    /**
     * @param libraries where each process's definitions came from
     * @param content gives equal keys for documents with the same bytes
     */
    MessageCopies(Function<Definitions, WsdlLibrary> libraries, Function<Document, Object> content) {
        this.libraries = libraries;
        this.content = content;
    }

    /** A message that the sender's copy allows and the receiver's does not. A missing copy differs from nothing. */
    Optional<Difference> difference(Definitions sender, QName sent, Definitions receiver, QName expected) {
        Optional<Wsdl.Message> own = sender.message(sent);
        Optional<Wsdl.Message> other = receiver.message(expected);
        if (own.isEmpty() || other.isEmpty()) {
            return Optional.empty();
        }
        Library from = libraryOf(sender, own.get());
        Library to = libraryOf(receiver, other.get());
        if (from.equals(to) && sent.equals(expected)) {
            return Optional.empty();
        }
        return compared.computeIfAbsent(
                List.of(from, sent, to, expected),
                key -> Inclusion.difference(from.parts(own.get()), from.schemas, to.parts(other.get()), to.schemas));
    }

    private Library libraryOf(Definitions process, Wsdl.Message message) {
        Library own = byDocument.computeIfAbsent(
                process.documentOfMessage(message.name()).orElseThrow(),
                document -> shared(libraries.apply(process).closure(List.of(document))));
        return message.parts().stream().allMatch(own::covers) ? own : byProcess.computeIfAbsent(process, this::shared);
    }

    private Library shared(Definitions definitions) {
        List<Object> contents = new ArrayList<>();
        definitions.wsdls().forEach(wsdl -> contents.add(content.apply(wsdl.document())));
        definitions.schemas().forEach(schema -> contents.add(content.apply(schema.document())));
        return byContent.computeIfAbsent(contents, key -> new Library(definitions));
    }
}
