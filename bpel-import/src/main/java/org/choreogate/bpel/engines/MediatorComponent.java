package org.choreogate.bpel.engines;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.Resolver;
import org.choreogate.bpel.lower.Mediator;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.PartnerLink;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.WsdlLibrary;
import org.choreogate.bpel.xml.XmlElement;

/** Gathers a Mediator's interfaces: 12c has them in the composite, and 11g in a {@code .componentType} file. */
final class MediatorComponent {
    private static final Pattern INTERFACE = Pattern.compile("(.*)#wsdl\\.interface\\((.*)\\)");
    private static final String DESIGNER = "http://xmlns.oracle.com/soa/designer/";

    private MediatorComponent() {}

    /** Adds the Mediator to the estate. */
    static Optional<Party> read(Document composite, XmlElement component, String source, Estate estate) {
        Optional<Party> party = estate.resolver
                .file(composite.file(), source)
                .flatMap(estate::read)
                .map(plan -> lower(composite, component, plan, estate));
        party.ifPresent(estate::add);
        return party;
    }

    private static Party lower(Document composite, XmlElement component, Document plan, Estate estate) {
        String name = component.token("name");
        XmlElement type = component
                .child("componentType")
                .or(() -> estate.resolver
                        .file(plan.file(), name + ".componentType")
                        .flatMap(estate::read)
                        .map(Document::root))
                .orElse(component);
        List<Document> wsdls = new ArrayList<>();
        List<PartnerLink> services = new ArrayList<>();
        List<PartnerLink> references = new ArrayList<>();
        for (XmlElement contract : type.children()) {
            boolean service = contract.localName().equals("service");
            if (service || contract.localName().equals("reference")) {
                Optional<QName> main = portType(contract, "interface");
                Optional<QName> callback = portType(contract, "callbackInterface");
                (service ? services : references)
                        .add(new PartnerLink(
                                contract.token("name"),
                                Optional.empty(),
                                service || callback.isPresent(),
                                !service || callback.isPresent(),
                                service ? main : callback,
                                service ? callback : main,
                                contract.position()));
                estate.resolver
                        .resolve(
                                composite,
                                Resolver.Kind.WSDL,
                                main.map(QName::getNamespaceURI),
                                contract.attribute(DESIGNER, "wsdlLocation"))
                        .ifPresent(wsdls::add);
            }
        }
        Definitions named = estate.library.closure(wsdls);
        Stream.concat(services.stream(), references.stream())
                .flatMap(link -> Stream.concat(link.myPortType().stream(), link.partnerPortType().stream()))
                .filter(portType -> named.portType(portType).isEmpty())
                .forEach(portType -> estate.library
                        .defining(WsdlLibrary.Kind.PORT_TYPE, portType, plan.file())
                        .ifPresent(wsdls::add));
        Definitions definitions = estate.library.closure(wsdls);
        PartnerLink service = services.stream().findFirst().orElseGet(() -> undeclaredService(composite, name, plan));
        QName qualified = new QName(composite.root().token("name"), name);
        return Mediator.lower(qualified, plan, service, references, definitions, estate.valueTypes.apply(definitions));
    }

    /** Without a component type, the wire that leads to the Mediator names its service. */
    private static PartnerLink undeclaredService(Document composite, String component, Document plan) {
        String name = composite.root().find("target.uri").stream()
                .map(uri -> uri.text().strip())
                .filter(uri -> uri.startsWith(component + "/"))
                .map(uri -> uri.substring(component.length() + 1))
                .findFirst()
                .orElse(component);
        boolean callsBack = !plan.root().find("callback").isEmpty();
        return new PartnerLink(
                name,
                Optional.empty(),
                true,
                callsBack,
                Optional.empty(),
                Optional.empty(),
                plan.root().position());
    }

    private static Optional<QName> portType(XmlElement contract, String attribute) {
        return Optional.of(INTERFACE.matcher(OracleComposites.interfaceOf(contract, attribute)))
                .filter(Matcher::matches)
                .map(match -> new QName(match.group(1), match.group(2)));
    }
}
