package org.choreogate.bpel.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Operation;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.XmlElement;

/** The model's view of WSDL definitions. */
public final class Types {
    private Types() {}

    /** The type that a variable, a catch or an event handler declares. */
    public static Optional<DataType> declared(XmlElement element, Definitions definitions) {
        return element.reference("messageType")
                .or(() -> element.reference("faultMessageType"))
                .map(name -> message(name, definitions))
                .or(() -> plain(
                        element.reference("element").or(() -> element.reference("faultElement")),
                        element.reference("type")));
    }

    public static DataType message(QName name, Definitions definitions) {
        return new DataType(
                DataType.Kind.MESSAGE, name, definitions.message(name).flatMap(Wsdl.Message::soleElement));
    }

    public static Optional<DataType> plain(Optional<QName> element, Optional<QName> type) {
        return element.map(name -> new DataType(DataType.Kind.ELEMENT, name, Optional.empty()))
                .or(() -> type.map(name -> new DataType(DataType.Kind.TYPE, name, Optional.empty())));
    }

    public static Optional<Wsdl.Operation> find(Optional<QName> portType, String operation, Definitions definitions) {
        return portType.flatMap(definitions::portType).flatMap(type -> type.operation(operation));
    }

    static Optional<Operation> operation(Optional<QName> portType, String name, Definitions definitions) {
        return find(portType, name, definitions).map(operation -> {
            List<Fault> faults = new ArrayList<>();
            operation
                    .faults()
                    .forEach((fault, message) -> faults.add(new Fault(
                            new QName(portType.orElseThrow().getNamespaceURI(), fault),
                            Optional.of(message(message, definitions)))));
            return new Operation(name, operation.output().isPresent() && !operation.outputFirst(), faults);
        });
    }
}
