package org.choreogate.conformance.model;

import java.util.List;
import java.util.Map;

/** The conditions on one port type, with all that it inherits. */
public record Contract(
        String name, String portType, List<State> states, List<Expression> invariants, List<Operation> operations) {
    /**
     * XPath as the user wrote it.
     *
     * @param position its file and line
     */
    public record Expression(String text, Map<String, String> namespaces, String position) {}

    /** A state with the value that it starts with, or is updated to. */
    public record State(String name, Expression value) {}

    public record Operation(String name, List<Case> cases, List<State> updates) {}

    /** The clauses of one kind must all hold. */
    public record Case(List<Expression> requires, List<Expression> ensures, List<Signal> signals) {}

    /** @param fault the name of a declared fault, or empty for every fault */
    public record Signal(String fault, Expression condition) {}
}
