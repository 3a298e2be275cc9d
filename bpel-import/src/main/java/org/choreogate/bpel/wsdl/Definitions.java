package org.choreogate.bpel.wsdl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.Import;

/** Some documents and all that they import, nearest first. Where a name is defined twice, the first one counts. */
public final class Definitions {
    private final List<Wsdl> wsdls;
    private final List<Schema> schemas;
    private final List<Import> unresolved;
    private final Map<String, List<Wsdl>> byNamespace = new HashMap<>();
    private final List<Wsdl> withAliases = new ArrayList<>();

    Definitions(List<Wsdl> wsdls, List<Schema> schemas, List<Import> unresolved) {
        this.wsdls = List.copyOf(wsdls);
        this.schemas = List.copyOf(schemas);
        this.unresolved = List.copyOf(unresolved);
        for (Wsdl wsdl : wsdls) {
            byNamespace
                    .computeIfAbsent(wsdl.document().targetNamespace(), namespace -> new ArrayList<>())
                    .add(wsdl);
            if (!wsdl.aliases().all().isEmpty()) {
                withAliases.add(wsdl);
            }
        }
    }

    public List<Wsdl> wsdls() {
        return wsdls;
    }

    /** The inline schemas and the schema files, those that other schemas import or include too. */
    public List<Schema> schemas() {
        return schemas;
    }

    /** The imports, at any depth, that lead nowhere. While there is one, a missing definition proves nothing. */
    public List<Import> unresolved() {
        return unresolved;
    }

    public Optional<Wsdl.Message> message(QName name) {
        return find(name, Wsdl::messages);
    }

    /** The document that holds what {@link #message} finds. */
    public Optional<Document> documentOfMessage(QName name) {
        return byNamespace.getOrDefault(name.getNamespaceURI(), List.of()).stream()
                .filter(wsdl -> !wsdl.messages().named(name).isEmpty())
                .map(Wsdl::document)
                .findFirst();
    }

    public Optional<Wsdl.PortType> portType(QName name) {
        return find(name, Wsdl::portTypes);
    }

    public Optional<Wsdl.PartnerLinkType> partnerLinkType(QName name) {
        return find(name, Wsdl::partnerLinkTypes);
    }

    public Optional<Wsdl.Property> property(QName name) {
        return find(name, Wsdl::properties);
    }

    public Optional<Wsdl.Binding> binding(QName name) {
        return find(name, Wsdl::bindings);
    }

    public Optional<Wsdl.Service> service(QName name) {
        return find(name, Wsdl::services);
    }

    public List<Wsdl.PropertyAlias> aliases(QName property) {
        List<Wsdl.PropertyAlias> found = new ArrayList<>();
        for (Wsdl wsdl : withAliases) {
            found.addAll(wsdl.aliases().named(property));
        }
        return found;
    }

    private <T extends Wsdl.Definition> Optional<T> find(QName name, Function<Wsdl, Wsdl.Table<T>> table) {
        for (Wsdl wsdl : byNamespace.getOrDefault(name.getNamespaceURI(), List.of())) {
            List<T> found = table.apply(wsdl).named(name);
            if (!found.isEmpty()) {
                return Optional.of(found.get(0));
            }
        }
        return Optional.empty();
    }
}
