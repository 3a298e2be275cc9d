package org.choreogate.gate.simulation.soap;

import java.util.List;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.Schemas;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.conformance.model.Service;
import org.choreogate.conformance.model.Signature;
import org.choreogate.gate.monitor.BoundMessage;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.gate.result.Step;

/** An operation of a service, as its first SOAP binding has it. Two are equal only if they are the same object. */
public final class SoapOperation {
    private static final String SOAP_11 = "http://schemas.xmlsoap.org/soap/envelope/";
    private static final String SOAP_12 = "http://www.w3.org/2003/05/soap-envelope";

    public final Service service;
    public final Signature signature;
    public final boolean isSoap12;

    /** The {@code soapAction}. */
    public final String action;

    /** That of the port which has the binding. */
    public final Optional<String> address;

    private final Directory directory;
    private final Definitions definitions;
    private final Wsdl.Operation declaration;
    private final Schemas schemas;
    private final Layout request;
    private final Layout response;

    SoapOperation(
            Directory.Listing listing,
            Wsdl.Operation declaration,
            Directory directory,
            Schemas schemas,
            Optional<Catalogue.Port> port) {
        this.directory = directory;
        definitions = directory.definitionsOf(listing);
        this.declaration = declaration;
        this.schemas = schemas;
        service = listing.service();
        signature = listing.signature();
        address = port.flatMap(Catalogue.Port::address);
        Optional<XmlElement> bound = port.flatMap(found -> found.binding().source().children("operation").stream()
                .filter(operation -> operation.token("name").equals(declaration.name()))
                .findFirst());
        isSoap12 = port.stream()
                .flatMap(found -> BoundMessage.soap(found.binding().source(), "binding"))
                .anyMatch(soap -> soap.namespace().contains("soap12"));
        action = bound.stream()
                .flatMap(operation -> BoundMessage.soap(operation, "operation"))
                .map(soap -> soap.token("soapAction"))
                .findFirst()
                .orElse(declaration.name());
        boolean isRpc = bound.map(
                        operation -> BoundMessage.isRpc(port.orElseThrow().binding(), operation))
                .orElseGet(() -> parts(declaration.input(), Optional.empty()).body().stream()
                        .anyMatch(part -> part.element().isEmpty()));
        request = layout(
                declaration.input(),
                bound.flatMap(one -> one.child("input")),
                isRpc ? name() : "",
                signature.requests());
        response = layout(
                declaration.output(),
                bound.flatMap(one -> one.child("output")),
                isRpc ? name() + "Response" : "",
                signature.responses());
    }

    private BoundMessage parts(Optional<QName> message, Optional<XmlElement> bound) {
        return BoundMessage.of(definitions, message.orElse(new QName("")), bound);
    }

    private Layout layout(
            Optional<QName> message, Optional<XmlElement> bound, String wrapper, List<Signature.Form> forms) {
        String namespace = bound.stream()
                .flatMap(one -> BoundMessage.soap(one, "body"))
                .flatMap(soap -> soap.attribute("namespace").stream())
                .findFirst()
                .orElse(QName.valueOf(signature.portType()).getNamespaceURI());
        return new Layout(
                parts(message, bound),
                List.of(Layout.BODY),
                wrapper.isEmpty() ? Optional.empty() : Optional.of(new QName(namespace.strip(), wrapper)),
                forms.stream().flatMap(form -> form.keys().stream()).toList());
    }

    /** What the monitor takes for this service and no other. */
    public String serviceName() {
        return service.aliases().get(0);
    }

    public String name() {
        return signature.operation();
    }

    public String contentType(boolean isRequest) {
        return !isSoap12
                ? "text/xml; charset=UTF-8"
                : "application/soap+xml; charset=UTF-8"
                        + (isRequest && !action.isEmpty() ? "; action=\"" + action + '"' : "");
    }

    /** The element by which a fault is known on the wire, or empty if it is not declared. */
    public String detailOf(String fault) {
        return signature.faults().stream()
                .filter(declared -> declared.name().equals(fault))
                .map(Signature.Fault::element)
                .findFirst()
                .orElse("");
    }

    /** Those of a fault do not count, since it belongs to its request. */
    public List<KeyPlace> keys(Step.Kind kind) {
        return layout(kind, "").keys();
    }

    /** @param fault the name of a fault; an undeclared one has no detail */
    Layout layout(Step.Kind kind, String fault) {
        if (kind != Step.Kind.FAULT) {
            return kind == Step.Kind.REQUEST ? request : response;
        }
        Optional<QName> message = Optional.ofNullable(declaration.faults().get(fault));
        BoundMessage parts = parts(message, Optional.empty());
        List<String> detail = List.of(Layout.BODY, "Fault", isSoap12 ? "Detail" : "detail");
        Layout bare = new Layout(parts, detail, Optional.empty(), List.of());
        return new Layout(
                parts,
                detail,
                Optional.empty(),
                parts.body().stream()
                        .flatMap(part -> directory.keysIn(message.orElseThrow(), part, bare.root(part)).stream())
                        .toList());
    }

    /** Its two children are the header, which may be empty, and the body. */
    Node envelope(Step.Kind kind, String fault, List<List<String>> paths, Texts texts) {
        Node header = new Node(soap(Layout.HEADER));
        Node body = new Node(soap(Layout.BODY));
        Node content = kind == Step.Kind.FAULT ? new Node(isSoap12 ? soap("Detail") : new QName("detail")) : body;
        layout(kind, fault).fill(header, content, paths, schemas, texts);
        if (kind == Step.Kind.FAULT) {
            Node whole = fault(fault);
            if (!content.children.isEmpty()) {
                whole.children.add(content);
            }
            body.children.add(whole);
        }
        return new Node(soap("Envelope"), header, body);
    }

    private Node fault(String reason) {
        if (!isSoap12) {
            return new Node(
                    soap("Fault"),
                    Node.constant(new QName("faultcode"), "soap:Server"),
                    Node.constant(new QName("faultstring"), reason));
        }
        Node text = Node.constant(soap("Text"), reason);
        text.attributes.add(Node.constant(new QName(XMLConstants.XML_NS_URI, "lang"), "en"));
        return new Node(
                soap("Fault"),
                new Node(soap("Code"), Node.constant(soap("Value"), "soap:Receiver")),
                new Node(soap("Reason"), text));
    }

    private QName soap(String name) {
        return new QName(isSoap12 ? SOAP_12 : SOAP_11, name);
    }
}
