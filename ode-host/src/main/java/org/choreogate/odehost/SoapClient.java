package org.choreogate.odehost;

import jakarta.xml.ws.Service;
import jakarta.xml.ws.soap.SOAPBinding;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.xml.namespace.QName;
import javax.xml.transform.Source;
import javax.xml.transform.dom.DOMSource;
import org.apache.cxf.binding.soap.SoapBindingConstants;
import org.apache.cxf.endpoint.Client;
import org.apache.cxf.headers.Header;
import org.apache.cxf.jaxws.DispatchImpl;
import org.apache.cxf.transport.http.HTTPConduit;

/** Sends SOAP requests, and only to the origins on the loopback interface that it was given. */
final class SoapClient {
    private static final String DISPATCH = "http://cxf.apache.org/jaxws/dispatch";

    private final Set<String> origins = ConcurrentHashMap.newKeySet();
    private final Map<URI, Client> clients = new ConcurrentHashMap<>();

    void allow(URI origin) {
        if (!InetAddress.getLoopbackAddress().getHostAddress().equals(origin.getHost())) {
            throw new IllegalArgumentException(origin + " is not on the loopback interface");
        }
        origins.add(originOf(origin));
    }

    /** Throws a {@code SoapFault} if the answer is one. */
    Optional<SoapMessage> call(URI address, String action, SoapMessage request, boolean expectsReply) throws Exception {
        if (!origins.contains(originOf(address))) {
            throw new IOException(address + " is none of the test's servers");
        }
        Client client = clients.computeIfAbsent(address, SoapClient::connect);
        Map<String, Object> sent = new HashMap<>(Map.of(
                Header.HEADER_LIST,
                new ArrayList<>(request.headersForCxf()),
                SoapBindingConstants.SOAP_ACTION,
                action));
        Map<String, Object> received = new HashMap<>();
        Object[] answer = client.invoke(
                client.getEndpoint()
                        .getBinding()
                        .getBindingInfo()
                        .getOperation(new QName(DISPATCH, expectsReply ? "Invoke" : "InvokeOneWay")),
                new Object[] {new DOMSource(request.body())},
                new HashMap<>(Map.of(Client.REQUEST_CONTEXT, sent, Client.RESPONSE_CONTEXT, received)));
        return answer == null || answer.length == 0 || answer[0] == null
                ? Optional.empty()
                : Optional.of(SoapMessage.of(received, (Source) answer[0]));
    }

    private static Client connect(URI address) {
        QName name = new QName("urn:choreogate:ode-host", "Partner");
        Service service = Service.create(name);
        service.addPort(name, SOAPBinding.SOAP11HTTP_BINDING, address.toString());
        Client client =
                ((DispatchImpl<?>) service.createDispatch(name, Source.class, Service.Mode.PAYLOAD)).getClient();
        client.getEndpoint().getEndpointInfo().setProperty("force.urlconnection.http.conduit", true);
        ((HTTPConduit) client.getConduit()).getClient().setReceiveTimeout(Inbound.PATIENCE.toMillis());
        return client;
    }

    private static String originOf(URI address) {
        return address.getScheme() + "://" + address.getRawAuthority();
    }
}
