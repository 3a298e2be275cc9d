package org.choreogate.bpel.engines;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.PartnerLink;
import org.choreogate.bpel.wiring.End;
import org.choreogate.bpel.wiring.Routes;
import org.choreogate.bpel.xml.XmlElement;

/**
 * SwitchYard's {@code switchyard.xml}: a component's reference reaches the service of the same name. The {@code
 * deploy.xml} beside it gives each partner link such a name, and its ports mean nothing.
 */
final class SwitchYard implements Engine {
    private static final String SERVICE = "switchyard service ";
    private static final String REFERENCE = "switchyard reference ";

    @Override
    public void describe(Estate estate, Routes routes) {
        List<Document> descriptors = estate.descriptors("switchyard", "switchyard.xml");
        if (descriptors.isEmpty()) {
            return;
        }
        Map<Party, Estate.Entry> deployed = Ode.entries(estate);
        estate.entries(descriptors, root -> root.find("component"), SwitchYard::process)
                .forEach((party, component) -> {
                    routes.describe(party);
                    Optional<XmlElement> process =
                            Optional.ofNullable(deployed.get(party)).map(Estate.Entry::element);
                    for (End end : End.declared(party)) {
                        PartnerLink link = end.link().declaration();
                        deployedName(process, "provide", end)
                                .or(() -> declaredName(component.element().children("service"), end, link.myPortType()))
                                .ifPresent(name -> routes.listen(end, SERVICE + name));
                        deployedName(process, "invoke", end)
                                .or(() -> declaredName(
                                        component.element().children("reference"), end, link.partnerPortType()))
                                .ifPresent(name -> routes.send(
                                        end, List.of(promoted(component.descriptor(), name), SERVICE + name)));
                    }
                });
        for (Document descriptor : descriptors) {
            descriptor.root().find("composite").forEach(composite -> addPromotions(descriptor, composite, routes));
        }
    }

    private static void addPromotions(Document descriptor, XmlElement composite, Routes routes) {
        for (XmlElement service : composite.children("service")) {
            routes.forward(
                    descriptor.file(),
                    SERVICE + service.token("name"),
                    List.of(SERVICE + last(service.token("promote"))));
        }
        for (XmlElement reference : composite.children("reference")) {
            String target = reference.find("binding.sca").stream()
                    .flatMap(binding -> binding.attributes().entrySet().stream())
                    .filter(attribute -> attribute.getKey().getLocalPart().equals("target"))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(reference.token("name"));
            Pattern.compile("\\s+")
                    .splitAsStream(reference.token("promote"))
                    .forEach(inner -> routes.forward(
                            descriptor.file(), promoted(descriptor, last(inner)), List.of(SERVICE + target)));
        }
    }

    private static String promoted(Document descriptor, String reference) {
        return REFERENCE + descriptor.file().key() + " " + reference;
    }

    private static String last(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static Optional<QName> process(XmlElement component) {
        return component.find("implementation.bpel").stream().findFirst().flatMap(bpel -> bpel.reference("process"));
    }

    private static Optional<String> deployedName(Optional<XmlElement> process, String kind, End end) {
        return process.stream()
                .flatMap(entry -> entry.children(kind).stream())
                .filter(link -> link.token("partnerLink").equals(end.name()))
                .flatMap(link -> link.child("service").flatMap(service -> service.reference("name")).stream())
                .map(QName::getLocalPart)
                .findFirst();
    }

    /** The service or reference with the link's name, or else with its port type. */
    private static Optional<String> declaredName(List<XmlElement> contracts, End end, Optional<QName> portType) {
        String suffix = "(" + portType.map(QName::getLocalPart).orElse("") + ")";
        return Stream.concat(
                        contracts.stream()
                                .filter(contract -> contract.token("name").equals(end.name())),
                        contracts.stream().filter(contract -> contract.find("interface.wsdl").stream()
                                .anyMatch(wsdl -> wsdl.token("interface").endsWith(suffix))))
                .map(contract -> contract.token("name"))
                .findFirst();
    }
}
