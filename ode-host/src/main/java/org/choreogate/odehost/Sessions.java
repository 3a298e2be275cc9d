package org.choreogate.odehost;

import static org.apache.ode.bpel.iapi.MessageExchange.PROPERTY_SEP_MYROLE_SESSIONID;
import static org.apache.ode.bpel.iapi.MessageExchange.PROPERTY_SEP_PARTNERROLE_EPR;
import static org.apache.ode.bpel.iapi.MessageExchange.PROPERTY_SEP_PARTNERROLE_SESSIONID;
import static org.apache.ode.utils.Namespaces.INTALIO_SESSION_NS;
import static org.apache.ode.utils.Namespaces.ODE_SESSION_NS;
import static org.apache.ode.utils.Namespaces.WS_ADDRESSING_ANON_URI;
import static org.apache.ode.utils.Namespaces.WS_ADDRESSING_NS;
import static org.choreogate.odehost.SoapMessage.element;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import javax.xml.namespace.QName;
import org.apache.ode.bpel.epr.MutableEndpoint;
import org.apache.ode.bpel.iapi.MyRoleMessageExchange;
import org.apache.ode.bpel.iapi.PartnerRoleMessageExchange;
import org.apache.ode.utils.DOMUtils;
import org.w3c.dom.Element;

/** The addressing headers of ODE's requests, and those by which instances find each other without correlation sets. */
final class Sessions {
    private static final List<String> NAMESPACES = List.of(ODE_SESSION_NS, INTALIO_SESSION_NS);
    private static final QName SESSION = new QName(ODE_SESSION_NS, "session");
    private static final QName CALLBACK = new QName(ODE_SESSION_NS, "callback");

    private Sessions() {}

    static List<Element> ofRequest(PartnerRoleMessageExchange exchange, String target, String action) {
        List<Element> headers = new ArrayList<>(List.of(
                element(WS_ADDRESSING_NS, "addr:To", target), element(WS_ADDRESSING_NS, "addr:Action", action)));
        if (exchange.getOperation().getOutput() != null) {
            headers.add(element(WS_ADDRESSING_NS, "addr:ReplyTo", List.of(address(WS_ADDRESSING_ANON_URI))));
            headers.add(element(WS_ADDRESSING_NS, "addr:MessageID", "uuid:" + UUID.randomUUID()));
        }
        String theirs = exchange.getProperty(PROPERTY_SEP_PARTNERROLE_SESSIONID);
        if (theirs != null) {
            NAMESPACES.forEach(namespace -> headers.add(element(namespace, "s:session", theirs)));
        }
        if (exchange.getMyRoleEndpointReference() instanceof MutableEndpoint mine) {
            headers.addAll(callback(mine.getUrl(), exchange.getProperty(PROPERTY_SEP_MYROLE_SESSIONID)));
        }
        return headers;
    }

    static List<Element> ofResponse(MyRoleMessageExchange exchange, SoapPort port) {
        String mine = exchange.getProperty(PROPERTY_SEP_MYROLE_SESSIONID);
        return mine == null || exchange.getEndpointReference() == null ? List.of() : callback(port.address(), mine);
    }

    static void read(List<Element> headers, MyRoleMessageExchange exchange) {
        for (Element header : headers) {
            if (SoapMessage.nameOf(header).equals(SESSION)) {
                exchange.setProperty(PROPERTY_SEP_MYROLE_SESSIONID, header.getTextContent());
            } else if (SoapMessage.nameOf(header).equals(CALLBACK)) {
                Element session = DOMUtils.findChildByName(header, SESSION);
                Element address = DOMUtils.findChildByName(header, new QName(WS_ADDRESSING_NS, "Address"));
                exchange.setProperty(PROPERTY_SEP_PARTNERROLE_SESSIONID, session.getTextContent());
                exchange.setProperty(
                        PROPERTY_SEP_PARTNERROLE_EPR,
                        DOMUtils.domToString(
                                element(WS_ADDRESSING_NS, "addr:EndpointReference", List.of(session, address))));
            }
        }
    }

    private static List<Element> callback(String address, String session) {
        return NAMESPACES.stream()
                .map(namespace -> element(
                        namespace, "s:callback", List.of(address(address), element(namespace, "s:session", session))))
                .toList();
    }

    private static Element address(String url) {
        return element(WS_ADDRESSING_NS, "addr:Address", url);
    }
}
