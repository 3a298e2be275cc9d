package org.choreogate.translator.control;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Handlers;
import org.choreogate.bpel.model.Variable;

/** Which handler of a scope takes a fault, by section 12.5 of WS-BPEL 2.0. */
final class CatchSelection {
    private CatchSelection() {}

    static Optional<Handlers.Catch> select(Handlers handlers, Fault fault) {
        Predicate<Handlers.Catch> named = handler -> handler.faultName().equals(Optional.of(fault.name()));
        Predicate<Handlers.Catch> nameless = handler -> handler.faultName().isEmpty();
        Predicate<Handlers.Catch> dataless = handler -> handler.variable().isEmpty();
        // A fault variable without a type, which some engines allow, takes any data.
        Predicate<Handlers.Catch> sameType = handler -> fault.data().isPresent()
                && handler.variable()
                        .filter(variable -> variable.type().isEmpty()
                                || same(variable.type().get(), fault.data().get()))
                        .isPresent();
        Predicate<Handlers.Catch> sameElement = handler -> handler.variable()
                .flatMap(Variable::type)
                .filter(type -> type.kind() == DataType.Kind.ELEMENT
                        && fault.data().flatMap(DataType::soleElement).equals(Optional.of(type.name())))
                .isPresent();
        // An engine's own fault carries the data that its catch expects.
        Predicate<Handlers.Catch> unknownData =
                handler -> fault.data().isEmpty() && Outages.isEngineFault(fault.name());
        return Stream.of(
                        named.and(sameType),
                        named.and(sameElement),
                        named.and(dataless),
                        named.and(unknownData),
                        nameless.and(sameType),
                        nameless.and(sameElement))
                .flatMap(rule -> handlers.catches().stream().filter(rule))
                .findFirst()
                .or(() -> handlers.catchAll()
                        .map(activity -> new Handlers.Catch(Optional.empty(), Optional.empty(), activity)));
    }

    private static boolean same(DataType one, DataType other) {
        return one.kind() == other.kind() && one.name().equals(other.name());
    }
}
