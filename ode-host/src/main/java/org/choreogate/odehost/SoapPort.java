package org.choreogate.odehost;

import static org.choreogate.odehost.SoapMessage.element;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.wsdl.BindingOperation;
import javax.wsdl.Message;
import javax.wsdl.Operation;
import javax.wsdl.Part;
import javax.wsdl.Port;
import javax.wsdl.extensions.ElementExtensible;
import javax.wsdl.extensions.soap.SOAPAddress;
import javax.wsdl.extensions.soap.SOAPBinding;
import javax.wsdl.extensions.soap.SOAPBody;
import javax.wsdl.extensions.soap.SOAPOperation;
import javax.xml.namespace.QName;
import org.apache.ode.bpel.epr.MutableEndpoint;
import org.apache.ode.bpel.epr.WSAEndpoint;
import org.apache.ode.bpel.iapi.Endpoint;
import org.apache.ode.bpel.iapi.ProcessConf;
import org.apache.ode.utils.DOMUtils;
import org.w3c.dom.Element;

/**
 * A port with a literal SOAP 1.1 binding, in RPC or document style. ODE keeps a message as one element with a child for
 * each part, and this turns that into the body's element and back.
 */
record SoapPort(QName service, Port port) {
    static SoapPort of(ProcessConf process, Endpoint endpoint) {
        QName service = endpoint.serviceName;
        return new SoapPort(
                service,
                process.getDefinitionForService(service).getService(service).getPort(endpoint.portName));
    }

    String address() {
        return extension(port, SOAPAddress.class).orElseThrow().getLocationURI();
    }

    WSAEndpoint reference() {
        return new WSAEndpoint(new HashMap<>(Map.of(
                MutableEndpoint.ADDRESS,
                address(),
                MutableEndpoint.SERVICE_QNAME,
                service,
                MutableEndpoint.PORT_NAME,
                port.getName())));
    }

    String action(Operation operation) {
        return extension(bound(operation), SOAPOperation.class)
                .map(SOAPOperation::getSoapActionURI)
                .orElse("");
    }

    /** The action decides where the body fits several. */
    Operation operation(Element body, String action) {
        List<Operation> fitting = all(port.getBinding().getPortType().getOperations(), Operation.class)
                .filter(operation -> isRpc()
                        ? operation.getName().equals(body.getLocalName())
                        : SoapMessage.nameOf(body)
                                .equals(first(operation.getInput().getMessage()).getElementName()))
                .toList();
        return fitting.stream()
                .filter(operation -> fitting.size() == 1 || action(operation).equals(action))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no operation takes " + body.getLocalName()));
    }

    Element request(Operation operation, Element message) {
        return body(
                bound(operation).getBindingInput(),
                operation.getName(),
                operation.getInput().getMessage(),
                message);
    }

    Element response(Operation operation, Element message) {
        return body(
                bound(operation).getBindingOutput(),
                operation.getName() + "Response",
                operation.getOutput().getMessage(),
                message);
    }

    private Element body(ElementExtensible binding, String wrapper, Message type, Element message) {
        List<Element> parts = all(type.getOrderedParts(null), Part.class)
                .map(part -> DOMUtils.findChildByName(message, new QName(part.getName())))
                .toList();
        return isRpc()
                ? element(extension(binding, SOAPBody.class).orElseThrow().getNamespaceURI(), "odens:" + wrapper, parts)
                : DOMUtils.getFirstChildElement(parts.get(0));
    }

    Element message(Message type, Element body) {
        return isRpc()
                ? element(
                        null,
                        "message",
                        all(type.getOrderedParts(null), Part.class)
                                .map(part -> DOMUtils.findChildByName(body, new QName(part.getName())))
                                .toList())
                : messageOfOnePart(type, body);
    }

    static Element messageOfOnePart(Message type, Element content) {
        return element(null, "message", List.of(element(null, first(type).getName(), List.of(content))));
    }

    private boolean isRpc() {
        return "rpc"
                .equals(extension(port.getBinding(), SOAPBinding.class)
                        .orElseThrow()
                        .getStyle());
    }

    private BindingOperation bound(Operation operation) {
        return port.getBinding().getBindingOperation(operation.getName(), null, null);
    }

    private static Part first(Message type) {
        return (Part) type.getOrderedParts(null).get(0);
    }

    private static <T> Optional<T> extension(ElementExtensible owner, Class<T> type) {
        return all(owner.getExtensibilityElements(), type).findFirst();
    }

    private static <T> Stream<T> all(List<?> things, Class<T> type) {
        return things.stream().filter(type::isInstance).map(type::cast);
    }
}
