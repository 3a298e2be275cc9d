package org.choreogate.bpel.engines;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.Originals;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.wiring.End;
import org.choreogate.bpel.wiring.Routes;
import org.choreogate.bpel.xml.XmlElement;

/**
 * The {@code composite.xml} of Oracle SOA Suite 11g and 12c. A wire leads from a source to a target, each named as
 * {@code component/link}, or as a service or reference of the composite. Other kinds of component listen nowhere, and
 * so are open partners.
 */
final class OracleComposites implements Engine {
    /** {@code /soa-infra/services/partition/composite!revision/service}, or a direct binding's address. */
    private static final Pattern SERVICE_URL =
            Pattern.compile("(?:/soa-infra/(?:services|directWsdl)|^soadirect:)/[^/]+/([^/!?]+)[^/?]*/([^/?]+)");

    /** Stands for all sub-process components at once; no component can have this name. */
    private static final String SUB_PROCESSES = "/";

    private static List<Document> descriptors(Estate estate) {
        return estate.descriptors("composite", "composite.xml");
    }

    @Override
    public Stream<SourceFile> routedByAddress(Estate estate) {
        return estate.sources(descriptors(estate), "implementation.bpel");
    }

    @Override
    public void describe(Estate estate, Routes routes) {
        List<Document> composites = descriptors(estate);
        Set<List<String>> callbacks = new HashSet<>();
        for (Document composite : composites) {
            composite
                    .root()
                    .children("service")
                    .forEach(service -> callbacks.add(
                            List.of(address(composite, service), interfaceOf(service, "callbackInterface"))));
        }
        for (Document composite :
                Originals.of(composites, document -> document.root().token("name"))) {
            Map<String, List<XmlElement>> ends = wireEnds(composite);
            addWires(composite, routes);
            addServices(composite, routes);
            addReferences(composite, callbacks, estate, routes);
            for (XmlElement component : composite.root().children("component")) {
                implementation(composite, component, estate)
                        .ifPresent(party -> addLinks(composite, component.token("name"), party, ends, estate, routes));
            }
        }
    }

    private static Optional<Party> implementation(Document composite, XmlElement component, Estate estate) {
        Optional<XmlElement> bpel = component.child("implementation.bpel");
        Optional<XmlElement> implementation = bpel.or(() -> component.child("implementation.mediator"));
        String source = implementation.map(element -> element.token("src")).orElse("");
        if (implementation.isPresent()
                && estate.resolver.file(composite.file(), source).isEmpty()) {
            estate.missingProcess(source, implementation.get());
        }
        return bpel.isPresent()
                ? estate.partyAt(composite, source)
                : implementation.flatMap(mediator -> MediatorComponent.read(composite, component, source, estate));
    }

    /** @param ends the ends of the composite's wires, by the component that each names */
    private static void addLinks(
            Document composite,
            String component,
            Party party,
            Map<String, List<XmlElement>> ends,
            Estate estate,
            Routes routes) {
        routes.describe(party);
        End.declared(party).forEach(end -> routes.listen(end, target(composite, component + "/" + end.name())));
        for (XmlElement uri : ends.getOrDefault(component, List.of())) {
            estate.end(party, link(uri), uri).ifPresent(end -> sendFrom(composite, uri, end, routes));
        }
        // A sub-process is a component with wires of its own, and its partner links are now the caller's.
        for (XmlElement uri : ends.getOrDefault(SUB_PROCESSES, List.of())) {
            End.of(party, link(uri)).ifPresent(end -> sendFrom(composite, uri, end, routes));
        }
    }

    private static void sendFrom(Document composite, XmlElement uri, End end, Routes routes) {
        if (uri.localName().equals("source.uri")) {
            routes.send(end, List.of(source(composite, uri.text().strip())));
        }
    }

    private static Map<String, List<XmlElement>> wireEnds(Document composite) {
        Set<String> subProcesses = new HashSet<>();
        for (XmlElement component : composite.root().children("component")) {
            component.child("implementation.sbpel").ifPresent(file -> subProcesses.add(component.token("name")));
        }
        return composite.root().children("wire").stream()
                .flatMap(wire -> wire.children().stream())
                .filter(uri -> uri.text().contains("/"))
                .collect(Collectors.groupingBy(uri -> {
                    String component = uri.text().strip().split("/", 2)[0];
                    return subProcesses.contains(component) ? SUB_PROCESSES : component;
                }));
    }

    private static String link(XmlElement uri) {
        return uri.text().substring(uri.text().indexOf('/') + 1).strip();
    }

    private static void addWires(Document composite, Routes routes) {
        for (XmlElement wire : composite.root().children("wire")) {
            String target = target(composite, uri(wire, "target.uri"));
            routes.forward(composite.file(), source(composite, uri(wire, "source.uri")), List.of(target));
        }
    }

    private static void addServices(Document composite, Routes routes) {
        for (XmlElement service : composite.root().children("service")) {
            List<String> inside = List.of(source(composite, service.token("name")));
            routes.forward(composite.file(), address(composite, service), inside);
            for (XmlElement binding : service.children("binding.ws")) {
                routes.forwardForOthers(composite.file(), "oracle port " + binding.token("port"), inside);
            }
        }
    }

    /** @param callbacks each service with its callback interface; a reference with that one only borrows its WSDL */
    private static void addReferences(Document composite, Set<List<String>> callbacks, Estate estate, Routes routes) {
        for (XmlElement reference : composite.root().children("reference")) {
            List<String> addresses = new ArrayList<>();
            for (XmlElement binding : reference.children()) {
                if (binding.localName().equals("binding.ws")
                        || binding.localName().equals("binding.direct")) {
                    locations(composite, binding, estate)
                            .map(SERVICE_URL::matcher)
                            .filter(Matcher::find)
                            .forEach(url -> addresses.add("oracle service " + url.group(1) + "/" + url.group(2)));
                    binding.attribute("port").ifPresent(port -> addresses.add("oracle port " + port.strip()));
                }
            }
            String portType = interfaceOf(reference, "interface");
            if (portType.isEmpty()
                    || addresses.stream().noneMatch(address -> callbacks.contains(List.of(address, portType)))) {
                routes.forward(composite.file(), target(composite, reference.token("name")), addresses);
            }
        }
    }

    /** Where a binding may say its partner is: an endpoint property first, a local WSDL document's address last. */
    private static Stream<String> locations(Document composite, XmlElement binding, Estate estate) {
        return Stream.of(
                        binding.children("property").stream().map(XmlElement::text),
                        Stream.of(binding.token("location"), binding.token("address")),
                        OracleSuitcases.locationsIn(composite, binding.token("location"), estate))
                .flatMap(Function.identity());
    }

    private static String address(Document composite, XmlElement service) {
        return "oracle service " + composite.root().token("name") + "/" + service.token("name");
    }

    static String interfaceOf(XmlElement contract, String attribute) {
        return contract.child("interface.wsdl")
                .map(wsdl -> wsdl.token(attribute))
                .orElse("");
    }

    private static String uri(XmlElement wire, String end) {
        return wire.child(end).map(element -> element.text().strip()).orElse("");
    }

    private static String source(Document composite, String uri) {
        return "oracle source " + composite.file().key() + " " + uri;
    }

    private static String target(Document composite, String uri) {
        return "oracle target " + composite.file().key() + " " + uri;
    }
}
