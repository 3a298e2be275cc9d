package org.choreogate.gate.simulation.soap;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.schema.Schemas;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.gate.monitor.BoundMessage;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.translator.map.Detail;

/** Finds the SOAP operation at each end of a deployment's partner links. */
public final class Catalogue {
    final Texts texts = new Texts();

    private final Directory directory;
    private final Map<End, List<Directory.Listing>> byEnd = new HashMap<>();
    private final Map<List<String>, Directory.Listing> byName = new HashMap<>();
    private final Map<Endpoint, Optional<SoapOperation>> operations = new HashMap<>();
    private final Set<String> shared = new HashSet<>();
    private final Map<Definitions, Schemas> schemas = new HashMap<>();
    private final Map<Position, Map<String, Set<String>>> correlationSets = new HashMap<>();

    /** A process is known by its place, which weaving keeps. */
    private record End(Position process, String link, boolean provides, String operation) {}

    record Port(Wsdl.Binding binding, Optional<String> address) {}

    /** @param deployment as it was read, without its adaptations woven in */
    public Catalogue(Deployment deployment) {
        directory = new Directory(deployment);
        for (Directory.Listing listing : directory.all()) {
            String operation = listing.signature().operation();
            if (listing.service().name().startsWith("{")) {
                shared.add(QName.valueOf(listing.service().name()).getLocalPart());
            }
            byName.putIfAbsent(List.of(QName.valueOf(listing.service().name()).getLocalPart(), operation), listing);
            Stream.concat(listing.senders().stream(), listing.receivers().stream())
                    .map(role -> new End(role.process().position(), role.link(), role.provides(), operation))
                    .forEach(end -> byEnd.computeIfAbsent(end, key -> new ArrayList<>(1))
                            .add(listing));
        }
        for (Party party : deployment.origins().parties()) {
            Map<String, Set<String>> sets =
                    correlationSets.computeIfAbsent(party.process().position(), key -> new HashMap<>());
            for (XmlElement set : party.document().root().find("correlationSet")) {
                Stream.of(set.token("properties").split("\\s+"))
                        .forEach(property -> sets.computeIfAbsent(set.token("name"), key -> new HashSet<>())
                                .add(set.qualify(property).toString()));
            }
        }
    }

    /**
     * Empty if no WSDL has the operation. Where a link may reach several services, one with an address is taken. The
     * link by which advice reaches a service has that service's name.
     */
    public Optional<SoapOperation> of(Detail.Handled step) {
        String operation = step.message().operation().name();
        boolean provides = step.act() == Detail.Act.TAKE || step.act() == Detail.Act.ANSWER;
        return byEnd
                .getOrDefault(new End(step.process().position(), step.link(), provides, operation), List.of())
                .stream()
                .min(Comparator.comparing(listing -> listing.service().paths().isEmpty()))
                .or(() ->
                        Optional.ofNullable(byName.get(List.of(step.link().replaceFirst(" service$", ""), operation))))
                .flatMap(listing -> operations.computeIfAbsent(listing.endpoint(), key -> bind(listing)));
    }

    /** The service's local name, unless another has it too. */
    String shortName(SoapOperation operation) {
        return shared.contains(operation.service.name()) ? operation.serviceName() : operation.service.name();
    }

    /** The properties of the correlation sets that an activity initiates, or of those that it only uses. */
    public Set<String> properties(Detail.Handled step, boolean initiated) {
        Map<String, Set<String>> sets =
                correlationSets.getOrDefault(step.process().position(), Map.of());
        return step.message().correlations().stream()
                .filter(correlation -> correlation.initiates() == initiated)
                .flatMap(correlation -> sets.getOrDefault(correlation.set(), Set.of()).stream())
                .collect(Collectors.toSet());
    }

    private Optional<SoapOperation> bind(Directory.Listing listing) {
        Definitions own = directory.definitionsOf(listing);
        QName portType = QName.valueOf(listing.signature().portType());
        return own.portType(portType)
                .flatMap(type -> type.operation(listing.signature().operation()))
                .map(declaration -> new SoapOperation(
                        listing,
                        declaration,
                        directory,
                        schemas.computeIfAbsent(own, Schemas::of),
                        port(listing, portType)));
    }

    private Optional<Port> port(Directory.Listing listing, QName portType) {
        Definitions all = directory.definitions();
        Predicate<Port> fits = port -> port.binding().portType().equals(Optional.of(portType))
                && BoundMessage.soap(port.binding().source(), "binding")
                        .findAny()
                        .isPresent();
        return all.service(QName.valueOf(listing.service().aliases().get(0))).stream()
                .flatMap(service -> service.ports().stream())
                .flatMap(port -> port
                        .binding()
                        .flatMap(all::binding)
                        .map(binding -> new Port(binding, port.address().map(String::strip)))
                        .stream())
                .filter(fits)
                .findFirst()
                .or(() -> all.wsdls().stream()
                        .flatMap(wsdl -> wsdl.bindings().all().stream())
                        .map(binding -> new Port(binding, Optional.empty()))
                        .filter(fits)
                        .findFirst());
    }
}
