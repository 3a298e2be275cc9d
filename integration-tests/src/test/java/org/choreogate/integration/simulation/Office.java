package org.choreogate.integration.simulation;

import jakarta.xml.ws.BindingType;
import jakarta.xml.ws.Dispatch;
import jakarta.xml.ws.Provider;
import jakarta.xml.ws.Service;
import jakarta.xml.ws.WebServiceException;
import jakarta.xml.ws.WebServiceProvider;
import jakarta.xml.ws.soap.SOAPBinding;
import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLStreamException;
import javax.xml.transform.Source;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamSource;
import org.apache.cxf.Bus;
import org.apache.cxf.BusFactory;
import org.apache.cxf.binding.soap.Soap12;
import org.apache.cxf.binding.soap.SoapFault;
import org.apache.cxf.binding.soap.SoapMessage;
import org.apache.cxf.bus.CXFBusFactory;
import org.apache.cxf.jaxws.EndpointImpl;
import org.apache.cxf.jaxws.ServiceImpl;
import org.apache.cxf.phase.PhaseInterceptorChain;
import org.apache.cxf.staxutils.StaxUtils;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/** The process {@code office.bpel} as a CXF service, which calls its partners by CXF too. */
@WebServiceProvider(serviceName = "OfficeService", portName = "Soap", targetNamespace = Office.NAMESPACE)
@BindingType(SOAPBinding.SOAP12HTTP_BINDING)
public final class Office implements Provider<Source>, AutoCloseable {
    static final String NAMESPACE = "urn:test:claims";

    final String origin = "http://127.0.0.1:" + freePort();
    final int partnersPort = freePort();
    volatile Quirk quirk = Quirk.NONE;

    private final Bus bus = new CXFBusFactory().createBus();
    private final Set<String> unsigned = ConcurrentHashMap.newKeySet();

    enum Quirk {
        NONE,
        /** The model allows it, since it does not know the cost. */
        ASSESSES_EVERY_CLAIM,
        NEVER_PAYS,
        PAYS_BEFORE_THE_SIGNATURE,
        PAYS_ANOTHER_CLAIM,
        PAYS_TWICE,
        ACCEPTS_WITHOUT_AN_OPINION,
        CRASHES_WITHOUT_AN_OPINION,
        SENDS_AN_INVALID_NOTE
    }

    Office() throws IOException {
        BusFactory.setDefaultBus(null);
        BusFactory.setThreadDefaultBus(null);
        new EndpointImpl(bus, this).publish(origin + "/office");
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    @Override
    public @Nullable Source invoke(Source request) {
        Element body = read(request);
        if (body.getLocalName().equals("claim")) {
            SoapMessage message = (SoapMessage) PhaseInterceptorChain.getCurrentMessage();
            Element ticket =
                    (Element) message.getHeader(new QName(NAMESPACE, "ticket")).getObject();
            return file(ticket.getAttribute("number"), body);
        }
        String number = text(body, "number");
        if (unsigned.remove(number) && quirk != Quirk.NEVER_PAYS) {
            pay(quirk == Quirk.PAYS_ANOTHER_CLAIM ? "ZZ-0000" : number);
            if (quirk == Quirk.PAYS_TWICE) {
                pay(number);
            }
        }
        return null;
    }

    private Source file(String number, Element claim) {
        if ((Double.parseDouble(text(claim, "cost")) > 500 || quirk == Quirk.ASSESSES_EVERY_CLAIM)
                && isRejected(number, claim)) {
            SoapFault rejection = new SoapFault("rejected", Soap12.getInstance().getReceiver());
            Element detail = rejection.getOrCreateDetail();
            detail.appendChild(detail.getOwnerDocument().importNode(read(note(number)), true));
            throw rejection;
        }
        if (quirk == Quirk.PAYS_BEFORE_THE_SIGNATURE) {
            pay(number);
        }
        unsigned.add(number);
        return note(quirk == Quirk.SENDS_AN_INVALID_NOTE ? "none" : number);
    }

    private boolean isRejected(String number, Element claim) {
        try {
            Source opinion = partner("/assessor")
                    .invoke(xml("<a:assess xmlns:a='urn:test:assessor'><number>" + number + "</number></a:assess>"));
            return text(read(opinion), "grade").equals("doubtful")
                    && !text(claim, "remark").startsWith("urgent");
        } catch (WebServiceException busy) {
            if (quirk == Quirk.CRASHES_WITHOUT_AN_OPINION) {
                throw new SoapFault("no opinion", Soap12.getInstance().getReceiver());
            }
            return quirk != Quirk.ACCEPTS_WITHOUT_AN_OPINION;
        }
    }

    private void pay(String number) {
        partner("/holder").invokeOneWay(note(number));
    }

    private Dispatch<Source> partner(String path) {
        QName name = new QName(NAMESPACE, "partner");
        ServiceImpl service = new ServiceImpl(bus, null, name, null);
        service.addPort(name, SOAPBinding.SOAP11HTTP_BINDING, "http://127.0.0.1:" + partnersPort + path);
        return service.createDispatch(name, Source.class, Service.Mode.PAYLOAD);
    }

    private static Source note(String number) {
        return xml("<note xmlns='" + NAMESPACE + "'><number>" + number + "</number></note>");
    }

    private static Source xml(String text) {
        return new DOMSource(read(new StreamSource(new StringReader(text))));
    }

    private static Element read(Source source) {
        try {
            return StaxUtils.read(source).getDocumentElement();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String text(Element parent, String name) {
        return parent.getElementsByTagNameNS("*", name).item(0).getTextContent();
    }

    @Override
    public void close() {
        bus.shutdown(true);
    }
}
