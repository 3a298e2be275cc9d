package org.choreogate.bpel.rules.process;

import org.choreogate.bpel.schema.Space;
import org.choreogate.bpel.wsdl.Wsdl;

/** Which types have an alias for which property. */
final class Properties {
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

    /** An alias for a message's only element serves the message, and the other way round. */
    void requireAlias(String rule, Node use, QName property, DataType type) {
        Set<QName> types = aliased.computeIfAbsent(property, this::aliasedTypes);
        boolean defined =
                switch (type.kind()) {
                    case MESSAGE -> process.definitions.message(type.name()).isPresent();
                    case ELEMENT -> process.schemas.defines(Space.ELEMENT, type.name());
                    case TYPE -> process.schemas.defines(Space.TYPE, type.name());
                };
        if (defined
                && process.seesAll()
                && !process.source.dialect().isBpel4ws()
                && !types.contains(type.name())
                && type.soleElement().filter(types::contains).isEmpty()) {
            references.once(
                    rule,
                    use,
                    "The property " + property.getLocalPart() + " has no alias for "
                            + type.name().getLocalPart() + ".");
        }
    }

    private Set<QName> aliasedTypes(QName property) {
        Set<QName> types = new HashSet<>();
        for (Wsdl.PropertyAlias alias : process.definitions.aliases(property)) {
            alias.messageType().ifPresent(types::add);
            alias.element().ifPresent(types::add);
            alias.type().ifPresent(types::add);
        }
        return types;
    }
}
