package org.choreogate.bpel.engines;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.wiring.End;
import org.choreogate.bpel.wiring.Routes;
import org.choreogate.bpel.xml.XmlElement;

/**
 * The connections of an OpenESB service assembly, in {@code jbi.xml} or in the designer's {@code .casa} file. A
 * partner link is a service in its process's namespace, with an endpoint for each role. A connection to a binding's
 * endpoint goes on wherever that endpoint is connected as a consumer.
 */
final class OpenEsb implements Engine {
    @Override
    public void describe(Estate estate, Routes routes) {
        Set<String> connected = new HashSet<>();
        for (Document assembly : estate.descriptors("jbi", "jbi.xml")) {
            for (XmlElement connection : assembly.root().find("connection")) {
                connect(assembly, connection.child("consumer"), connection.child("provider"), connected, routes);
            }
        }
        for (Document assembly : estate.descriptors("casa", "casa")) {
            Map<String, XmlElement> endpoints = new HashMap<>();
            assembly.root()
                    .grandchildren("endpoints", "endpoint")
                    .forEach(endpoint -> endpoints.put(endpoint.token("name"), endpoint));
            for (XmlElement connection : assembly.root().grandchildren("connections", "connection")) {
                if (!connection.token("state").equals("deleted")) {
                    Function<String, Optional<XmlElement>> end =
                            role -> Optional.ofNullable(endpoints.get(connection.token(role)));
                    connect(assembly, end.apply("consumer"), end.apply("provider"), connected, routes);
                }
            }
        }
        for (Party party : connected.isEmpty() ? List.<Party>of() : estate.parties()) {
            for (End end : End.declared(party)) {
                QName service = new QName(party.process().name().getNamespaceURI(), end.name());
                String listening = address(service, end.link().myRole() + "_myRole");
                String sending = address(service, end.link().partnerRole() + "_partnerRole");
                if (connected.contains(listening)) {
                    routes.describe(party);
                    routes.listen(end, listening);
                }
                if (connected.contains(sending)) {
                    routes.describe(party);
                    routes.send(end, List.of(sending));
                }
            }
        }
    }

    private static void connect(
            Document assembly,
            Optional<XmlElement> consumer,
            Optional<XmlElement> provider,
            Set<String> connected,
            Routes routes) {
        if (consumer.isPresent() && provider.isPresent()) {
            connected.add(address(consumer.get()));
            connected.add(address(provider.get()));
            routes.forward(assembly.file(), address(consumer.get()), List.of(address(provider.get())));
        }
    }

    private static String address(XmlElement endpoint) {
        return address(endpoint.qualify(endpoint.token("service-name")), endpoint.token("endpoint-name"));
    }

    private static String address(QName service, String endpoint) {
        return "jbi " + service + " " + endpoint;
    }
}
