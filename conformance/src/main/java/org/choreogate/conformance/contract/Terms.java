package org.choreogate.conformance.contract;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.choreogate.conformance.model.Contract;

/** One contract, compiled. */
final class Terms {
    static final String REQUEST = "request";
    static final String RESPONSE = "response";
    static final String FAULT = "fault";
    static final String OLD = "old.";

    final String name;
    final List<String> states;
    final List<Clause> initial;
    final List<Clause> invariants;
    final Map<String, Operation> operations = new HashMap<>();

    /** @param updates by the state's number */
    record Operation(List<Case> cases, Map<Integer, Clause> updates) {
        static final Operation FREE = new Operation(List.of(), Map.of());

        boolean uses(String variable) {
            return Stream.concat(
                            updates.values().stream(),
                            cases.stream()
                                    .flatMap(one -> Stream.of(
                                            one.requires().stream(),
                                            one.ensures().stream(),
                                            one.signals().stream().map(Signal::condition)))
                                    .flatMap(Function.identity()))
                    .anyMatch(clause -> clause.uses(variable));
        }
    }

    record Case(List<Clause> requires, List<Clause> ensures, List<Signal> signals) {}

    record Signal(String fault, Clause condition) {}

    Terms(Contract contract) {
        name = contract.name();
        states = contract.states().stream().map(Contract.State::name).toList();
        initial = compile(contract.states().stream().map(Contract.State::value).toList(), List.of());
        invariants = compile(contract.invariants(), states);
        for (Contract.Operation operation : contract.operations()) {
            Map<Integer, Clause> updates = new TreeMap<>();
            operation
                    .updates()
                    .forEach(update -> updates.put(
                            states.indexOf(update.name()),
                            Clause.bounded(update.value(), variables(true, REQUEST, RESPONSE))));
            operations.put(
                    operation.name(),
                    new Operation(operation.cases().stream().map(this::compile).toList(), updates));
        }
    }

    private Case compile(Contract.Case written) {
        return new Case(
                compile(written.requires(), variables(false, REQUEST)),
                compile(written.ensures(), variables(true, REQUEST, RESPONSE)),
                written.signals().stream()
                        .map(signal -> new Signal(
                                signal.fault(),
                                Clause.bounded(signal.condition(), variables(true, REQUEST, RESPONSE, FAULT))))
                        .toList());
    }

    private static List<Clause> compile(List<Contract.Expression> expressions, List<String> variables) {
        return expressions.stream()
                .map(expression -> Clause.bounded(expression, variables))
                .toList();
    }

    private List<String> variables(boolean withOld, String... messages) {
        List<String> variables = new ArrayList<>(List.of(messages));
        variables.addAll(states);
        states.stream().filter(state -> withOld).map(OLD::concat).forEach(variables::add);
        return variables;
    }
}
