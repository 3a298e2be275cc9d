package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.engines.Origins;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.model.Service;
import org.choreogate.conformance.model.Signature;

/** The services at which the partner links of a deployment are reached, each with its operations. */
final class Services {
    final KeyRules keys;
    final SchemaTexts schemas = new SchemaTexts();
    final Map<QName, Entry> all = new LinkedHashMap<>();

    private final Definitions everything;
    private final Map<Origins.Role, QName> described;
    private final Map<BpelProcess, Party> parties = new HashMap<>();
    private final Map<QName, Set<QName>> byPortType = new HashMap<>();
    private final Map<QName, List<Wsdl.Binding>> bindings = new HashMap<>();
    private final Set<String> names = new HashSet<>();

    /** A service while its users are collected. */
    static final class Entry {
        final String name;
        final Set<String> aliases = new LinkedHashSet<>();
        final Set<String> addresses = new LinkedHashSet<>();
        final Map<List<String>, Operation> operations = new LinkedHashMap<>();
        boolean callback;

        Entry(String name) {
            this.name = name;
        }

        Service toModel() {
            List<String> paths = addresses.stream()
                    .map(address ->
                            address.replaceFirst("^[^/?#]*//[^/?#]*", "").replaceFirst("[?#].*", ""))
                    .map(path -> path.isEmpty() ? "/" : path)
                    .filter(path -> path.startsWith("/"))
                    .distinct()
                    .toList();
            return new Service(name, List.copyOf(aliases), List.copyOf(addresses), paths, callback);
        }
    }

    /** An operation of a service while its ends are collected. */
    static final class Operation {
        final Entry service;
        final Signature signature;
        final Definitions definitions;
        final Set<Route.End> senders = new LinkedHashSet<>();
        final Set<Route.End> receivers = new LinkedHashSet<>();
        boolean served;

        Operation(Entry service, Signature signature, Definitions definitions) {
            this.definitions = definitions;
            this.service = service;
            this.signature = signature;
        }
    }

    Services(Origins origins) {
        everything = origins.everything();
        described = origins.services();
        keys = new KeyRules(origins.parties(), everything);
        origins.parties().forEach(party -> parties.put(party.process(), party));
        for (Wsdl wsdl : everything.wsdls()) {
            for (Wsdl.Binding binding : wsdl.bindings().all()) {
                binding.portType().ifPresent(type -> bindings.computeIfAbsent(type, key -> new ArrayList<>())
                        .add(binding));
            }
            for (Wsdl.Service service : wsdl.services().all()) {
                service.ports().forEach(port -> portType(port).ifPresent(type -> byPortType
                        .computeIfAbsent(type, key -> new LinkedHashSet<>())
                        .add(service.name())));
            }
        }
    }

    private Optional<QName> portType(Wsdl.Port port) {
        return port.binding().flatMap(everything::binding).flatMap(Wsdl.Binding::portType);
    }

    /**
     * The operations of a role, at the service that the descriptor names, or else at each that has its port type. A
     * role whose port type is not known has none.
     */
    List<Operation> of(Origins.Role role) {
        Party party = Objects.requireNonNull(parties.get(role.process()));
        Optional<Wsdl.PortType> portType = party.portType(role.link(), role.provides());
        if (portType.isEmpty()) {
            return List.of();
        }
        QName type = portType.get().name();
        Set<QName> services =
                described.containsKey(role) ? Set.of(described.get(role)) : byPortType.getOrDefault(type, Set.of(type));
        return at(services, portType.get(), party.definitions());
    }

    /** Adds the services that no partner link reaches. */
    void addUnused() {
        byPortType.keySet().stream()
                .sorted(Comparator.comparing(QName::toString))
                .forEach(type -> everything
                        .portType(type)
                        .ifPresent(portType -> at(byPortType.getOrDefault(type, Set.of()), portType, everything)));
    }

    private List<Operation> at(Set<QName> services, Wsdl.PortType portType, Definitions definitions) {
        QName type = portType.name();
        List<Operation> operations = new ArrayList<>();
        for (QName service : services) {
            Entry entry = all.computeIfAbsent(
                    service, name -> new Entry(names.add(name.getLocalPart()) ? name.getLocalPart() : name.toString()));
            entry.aliases.addAll(List.of(service.toString(), type.toString(), service.getLocalPart()));
            everything.service(service).stream()
                    .flatMap(found -> found.ports().stream())
                    .filter(port -> portType(port).orElse(type).equals(type))
                    .forEach(port -> port.address().map(String::strip).ifPresent(entry.addresses::add));
            for (Wsdl.Operation operation : portType.operations()) {
                if (!operation.outputFirst()) {
                    operations.add(entry.operations.computeIfAbsent(
                            List.of(type.toString(), operation.name()),
                            key -> new Operation(entry, signature(definitions, portType, operation), definitions)));
                }
            }
        }
        return operations;
    }

    private Signature signature(Definitions definitions, Wsdl.PortType portType, Wsdl.Operation operation) {
        return new Signatures(
                        definitions,
                        portType,
                        bindings.getOrDefault(portType.name(), List.of()),
                        keys,
                        schemas.of(definitions))
                .of(operation);
    }
}
