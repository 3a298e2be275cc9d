package org.choreogate.bpel.engines;

import java.util.ArrayList;
import java.util.List;
import javax.xml.namespace.QName;
import org.choreogate.bpel.wiring.End;
import org.choreogate.bpel.wiring.Routes;
import org.choreogate.bpel.xml.XmlElement;

/**
 * The {@code .pdd} files of ActiveBPEL and ActiveVOS. A role is served under a name, which is the last step of its
 * URL. A static partner gives such a URL or name itself, or names a WSDL service that has it.
 */
final class ActiveBpel implements Engine {
    @Override
    public void describe(Estate estate, Routes routes) {
        estate.entries(estate.descriptors("process", "pdd"), List::of, process -> process.reference("name"))
                .forEach((party, entry) -> {
                    routes.describe(party);
                    for (XmlElement link : entry.element().grandchildren("partnerLinks", "partnerLink")) {
                        estate.end(party, link.token("name"), link).ifPresent(end -> describe(link, end, routes));
                    }
                });
    }

    private static void describe(XmlElement link, End end, Routes routes) {
        link.child("myRole").ifPresent(role -> routes.listen(end, address(role.token("service"))));
        link.child("partnerRole")
                .filter(role -> role.token("endpointReference").equals("static"))
                .ifPresent(role -> {
                    List<String> addresses = new ArrayList<>();
                    role.find("Address").forEach(url -> addresses.add(address(url.text())));
                    for (XmlElement element : role.find("ServiceName")) {
                        QName name = element.qualify(element.text().strip());
                        end.party().definitions().service(name).ifPresent(service -> service.ports()
                                .forEach(port -> port.address().ifPresent(url -> addresses.add(address(url)))));
                        addresses.add(address(name.getLocalPart()));
                    }
                    routes.send(end, addresses);
                });
    }

    private static String address(String url) {
        String path = url.strip().replaceFirst("/?(\\?.*)?$", "");
        return "active " + path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(':')) + 1);
    }
}
