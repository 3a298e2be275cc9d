package org.choreogate.bpel.engines;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.wiring.End;
import org.choreogate.bpel.wiring.Routes;
import org.choreogate.bpel.xml.XmlElement;

/** The {@code deploy.xml} of Apache ODE, WSO2 and RiftSaw: an invoke reaches the provide with its service and port. */
final class Ode implements Engine {
    private static final String RETIRED = " retired";

    /** The {@code process} element for each process. */
    static Map<Party, Estate.Entry> entries(Estate estate) {
        return estate.entries(
                estate.descriptors("deploy", "deploy.xml", "bpel-deploy.xml"),
                root -> root.children("process"),
                process -> process.reference("name"));
    }

    @Override
    public void describe(Estate estate, Routes routes) {
        entries(estate).forEach((party, entry) -> {
            XmlElement process = entry.element();
            routes.describe(party);
            noteInitialValues(party, estate);
            // A retired process starts no instances, so callers reach it only for want of another.
            String state = says(process, "active", "false") || says(process, "retired", "true") ? RETIRED : "";
            for (XmlElement provide : process.children("provide")) {
                Optional<End> end = estate.end(party, provide.token("partnerLink"), provide);
                Optional<String> address = address(provide).map(service -> service + state);
                if (end.isPresent() && address.isPresent()) {
                    routes.listen(end.get(), address.get());
                    provide.child("enableSharing").ifPresent(sharing -> routes.share(end.get(), address.get()));
                }
            }
            for (XmlElement invoke : process.children("invoke")) {
                estate.end(party, invoke.token("partnerLink"), invoke)
                        .ifPresent(end -> routes.send(
                                end,
                                address(invoke)
                                        .map(address -> List.of(address, address + RETIRED))
                                        .orElse(List.of())));
            }
        });
    }

    @Override
    public Map<Origins.Role, QName> services(Estate estate) {
        Map<Origins.Role, QName> services = new HashMap<>();
        entries(estate).forEach((party, entry) -> {
            for (XmlElement link : entry.element().children()) {
                Origins.Role role = new Origins.Role(
                        party.process(),
                        link.token("partnerLink"),
                        link.localName().equals("provide"));
                link.child("service")
                        .flatMap(service -> service.reference("name"))
                        .ifPresent(name -> services.put(role, name));
            }
        });
        return services;
    }

    /** ODE's compiler does not read a variable's {@code from}. Other engines with this descriptor may. */
    private static void noteInitialValues(Party party, Estate estate) {
        List<XmlElement> initialised = party.document().root().find("variables").stream()
                .flatMap(variables -> variables.children("variable").stream())
                .filter(variable -> variable.child("from").isPresent())
                .toList();
        if (!initialised.isEmpty()) {
            String names = initialised.stream()
                    .map(variable -> variable.token("name"))
                    .distinct()
                    .collect(Collectors.joining(", "));
            estate.add(new Diagnostic(
                    "engine-difference",
                    "Apache ODE 1.3 ignores the initial value of " + names
                            + ", and raises uninitializedVariable if it is read before an assign sets it.",
                    initialised.get(0).position(),
                    party.name() + " initial values",
                    List.of(party.name())));
        }
    }

    private static boolean says(XmlElement process, String flag, String value) {
        return process.child(flag)
                .filter(element -> element.text().strip().equals(value))
                .isPresent();
    }

    private static Optional<String> address(XmlElement link) {
        return link.child("service")
                .flatMap(service -> service.reference("name").map(name -> "ode " + name + " " + service.token("port")));
    }
}
