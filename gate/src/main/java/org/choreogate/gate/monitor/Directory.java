package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import org.choreogate.bpel.engines.Origins;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.model.Service;
import org.choreogate.conformance.model.Signature;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.translator.Translator;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;
import org.choreogate.translator.plan.Wiring;

/** Every operation of a deployment's WSDL, under the names that the monitor has for them, and who is at its ends. */
public final class Directory {
    private final Wiring wiring;
    private final Definitions definitions;
    private final KeyRules keys;
    private final Map<Endpoint, Listing> listings = new LinkedHashMap<>();
    private final Map<Endpoint, Definitions> sources = new LinkedHashMap<>();

    /**
     * @param action the binding's {@code soapAction}
     * @param soap12 whether the service's first address is one for SOAP 1.2
     * @param senders the partner links through which processes send it
     * @param receivers those on which processes take it
     * @param providers the roles that serve it, even if they never take it
     */
    public record Listing(
            Service service,
            Signature signature,
            String action,
            boolean soap12,
            Set<Origins.Role> senders,
            Set<Origins.Role> receivers,
            Set<Origins.Role> providers) {
        public Endpoint endpoint() {
            return new Endpoint(service.name(), signature.operation());
        }

        public boolean isUsed() {
            return !senders.isEmpty() || !receivers.isEmpty();
        }
    }

    public Directory(Deployment deployment) {
        wiring = new Translator(deployment, false, Set.of()).wiring();
        definitions = deployment.origins().everything();
        Services services = new Services(deployment.origins());
        keys = services.keys;
        Map<Services.Operation, List<Origins.Role>> providers = new LinkedHashMap<>();
        List<Outline> outlines = new Routing(services, wiring).outlines();
        for (Outline outline : outlines) {
            for (Port port : outline.ports()) {
                Origins.Role role = new Origins.Role(outline.process(), port.link(), true);
                services.of(role).forEach(operation -> providers
                        .computeIfAbsent(operation, key -> new ArrayList<>())
                        .add(role));
            }
        }
        services.addUnused();
        services.all.forEach((name, entry) -> {
            for (Services.Operation operation : entry.operations.values()) {
                Optional<Wsdl.Port> port = definitions.service(name).stream()
                        .flatMap(service -> service.ports().stream())
                        .filter(found -> found.address().isPresent())
                        .findFirst();
                Listing listing = new Listing(
                        entry.toModel(),
                        operation.signature,
                        port.flatMap(found -> action(found, operation.signature.operation()))
                                .orElse(""),
                        port.stream()
                                .flatMap(found -> found.source().children().stream())
                                .anyMatch(address -> address.namespace().contains("soap12")),
                        roles(operation.senders, outlines, false),
                        roles(operation.receivers, outlines, true),
                        Set.copyOf(providers.getOrDefault(operation, List.of())));
                listings.putIfAbsent(listing.endpoint(), listing);
                sources.putIfAbsent(listing.endpoint(), operation.definitions);
            }
        });
    }

    private static Set<Origins.Role> roles(Set<Route.End> ends, List<Outline> outlines, boolean provides) {
        return ends.stream()
                .map(end -> new Origins.Role(outlines.get(end.process()).process(), end.link(), provides))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private Optional<String> action(Wsdl.Port port, String operation) {
        return port.binding().flatMap(definitions::binding).stream()
                .flatMap(binding -> binding.source().children("operation").stream())
                .filter(bound -> bound.token("name").equals(operation))
                .flatMap(bound -> bound.children().stream())
                .flatMap(soap -> soap.attribute("soapAction").stream())
                .findFirst();
    }

    public Wiring wiring() {
        return wiring;
    }

    public Definitions definitions() {
        return definitions;
    }

    /** The documents by which the monitor reads an operation's messages, where several copies of a WSDL differ. */
    public Definitions definitionsOf(Listing listing) {
        return sources.getOrDefault(listing.endpoint(), definitions);
    }

    /** The correlation values in a part that stands at a path below the envelope. */
    public List<Signature.KeyRule> keysIn(QName message, Wsdl.Part part, List<String> path) {
        return keys.of(List.of(new KeyRules.Placed(message, part, List.of(path))));
    }

    public List<Listing> all() {
        return List.copyOf(listings.values());
    }

    public Optional<Listing> find(Endpoint endpoint) {
        return Optional.ofNullable(listings.get(endpoint));
    }

    /** The namespace that the schema of a global element gives to the elements inside it. */
    public Optional<String> namespaceInside(QName element) {
        return definitions.schemas().stream()
                .filter(schema -> schema.targetNamespace().equals(element.getNamespaceURI()))
                .filter(schema -> schema.element().children("element").stream()
                        .anyMatch(global -> global.token("name").equals(element.getLocalPart())))
                .findFirst()
                .map(schema -> schema.element().token("elementFormDefault").equals("qualified")
                        ? element.getNamespaceURI()
                        : "");
    }

    /** The WSDL's own text of an operation. */
    public Optional<Wsdl.Operation> declaration(Listing listing) {
        return definitions
                .portType(QName.valueOf(listing.signature().portType()))
                .flatMap(type -> type.operation(listing.signature().operation()));
    }
}
