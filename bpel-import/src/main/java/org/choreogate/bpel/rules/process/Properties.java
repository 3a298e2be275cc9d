package org.choreogate.bpel.rules.process;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.wsdl.Wsdl;

/** Which types have an alias for which property. */
final class Properties {
    private static final QName EVERY_TYPE = new QName("*");

    private final Inspection process;
    private final References references;
    private final Map<QName, Set<QName>> aliased = new HashMap<>();

    Properties(Inspection process, References references) {
        this.process = process;
        this.references = references;
    }

    /** Reports a use of a property that is not defined, or that has no alias for the variable's type. */
    void use(Node use, QName property, Optional<DataType> type) {
        if (references.property(use, property).isPresent()) {
            type.ifPresent(known -> requireAlias("SA00021", use, property, known));
        }
    }

    /** An alias for a message's only element serves the message too. */
    void requireAlias(String rule, Node use, QName property, DataType type) {
        Set<QName> types = aliased.computeIfAbsent(property, this::aliasedTypes);
        if (process.defines(type)
                && !types.contains(EVERY_TYPE)
                && process.seesAll()
                && !process.source.dialect().isBpel4ws()
                && !types.contains(type.name())
                && type.soleElement().filter(types::contains).isEmpty()) {
            references.once(
                    rule,
                    use,
                    "The property " + property.getLocalPart() + " has no usable alias for "
                            + type.name().getLocalPart() + ".");
        }
    }

    private boolean hasPart(QName message, Optional<String> part) {
        return part.isEmpty()
                || process.definitions
                        .message(message)
                        .flatMap(found -> found.part(part.get()))
                        .isPresent();
    }

    private Set<QName> aliasedTypes(QName property) {
        Set<QName> types = new HashSet<>();
        for (Wsdl.PropertyAlias alias : process.definitions.aliases(property)) {
            alias.messageType()
                    .filter(message -> hasPart(message, alias.part()))
                    .ifPresent(types::add);
            alias.element().ifPresent(types::add);
            alias.type().ifPresent(types::add);
            if (Vendors.isTransportAlias(alias)) {
                types.add(EVERY_TYPE);
            }
        }
        return types;
    }
}
