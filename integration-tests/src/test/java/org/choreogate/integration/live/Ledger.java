package org.choreogate.integration.live;

import jakarta.jws.Oneway;
import jakarta.jws.WebMethod;
import jakarta.jws.WebParam;
import jakarta.jws.WebResult;
import jakarta.jws.WebService;
import jakarta.jws.soap.SOAPBinding;
import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlType;
import jakarta.xml.ws.WebFault;
import java.util.ArrayList;
import java.util.List;

/** The port type of ledger/ledger.wsdl. */
@WebService(name = "Ledger", targetNamespace = Ledger.NAMESPACE)
@SOAPBinding(parameterStyle = SOAPBinding.ParameterStyle.BARE)
public interface Ledger {
    String NAMESPACE = "urn:test:ledger";

    @WebMethod(action = NAMESPACE + ":open")
    @WebResult(name = "opened", targetNamespace = NAMESPACE)
    Entry open(@WebParam(name = "open", targetNamespace = NAMESPACE) Entry entry) throws Refused;

    @Oneway
    @WebMethod(action = NAMESPACE + ":note")
    void note(@WebParam(name = "note", targetNamespace = NAMESPACE) Entry entry);

    @WebMethod(action = NAMESPACE + ":settle")
    @WebResult(name = "settled", targetNamespace = NAMESPACE)
    Entry settle(@WebParam(name = "settle", targetNamespace = NAMESPACE) Entry entry);

    @XmlAccessorType(XmlAccessType.FIELD)
    @XmlType(
            name = "Entry",
            namespace = NAMESPACE,
            propOrder = {"account", "amount", "line", "scan"})
    final class Entry {
        @XmlElement(namespace = NAMESPACE)
        String account;

        @XmlElement(namespace = NAMESPACE)
        int amount;

        @XmlElement(namespace = NAMESPACE)
        List<String> line = new ArrayList<>();

        @XmlElement(namespace = NAMESPACE)
        byte[] scan;

        static Entry of(String account, int amount, String... lines) {
            Entry entry = new Entry();
            entry.account = account;
            entry.amount = amount;
            entry.line.addAll(List.of(lines));
            return entry;
        }
    }

    @WebFault(name = "refused", targetNamespace = NAMESPACE)
    final class Refused extends Exception {
        private final Entry entry;

        public Refused(String message, Entry entry) {
            super(message);
            this.entry = entry;
        }

        public Entry getFaultInfo() {
            return entry;
        }
    }
}
