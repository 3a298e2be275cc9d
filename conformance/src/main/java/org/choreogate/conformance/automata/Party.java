package org.choreogate.conformance.automata;

import java.util.List;
import java.util.stream.IntStream;
import org.choreogate.conformance.model.Automaton.Act;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.model.Signature;

/**
 * One end of a route, with the symbols by which its process knows the route's messages. A symbol that the process can
 * never do is {@link Machine#NONE}.
 */
final class Party {
    final Machine machine;
    final boolean open;
    final int request;
    final int response;
    /** The failure of a caller's request, or any fault that a provider answers with. */
    final int failure;
    /** For a caller, each declared fault. */
    final List<Integer> faults;

    Party(Machine machine, Route.End end, Signature signature, boolean calls) {
        this.machine = machine;
        open = end.open();
        String operation = signature.operation();
        request = machine.symbol(calls ? Act.SEND : Act.TAKE, end.link(), operation, "");
        response = machine.symbol(calls ? Act.GET_RESPONSE : Act.RESPOND, end.link(), operation, "");
        failure = machine.symbol(calls ? Act.GET_FAILURE : Act.REFUSE, end.link(), operation, "");
        faults = signature.faults().stream()
                .map(fault -> machine.symbol(Act.GET_FAULT, end.link(), operation, fault.name()))
                .map(symbol -> symbol == Machine.NONE ? failure : symbol)
                .toList();
    }

    IntStream symbols() {
        return IntStream.concat(
                        IntStream.of(request, response, failure),
                        faults.stream().mapToInt(Integer::intValue))
                .filter(symbol -> symbol != Machine.NONE);
    }

    boolean starts() {
        return request != Machine.NONE && machine.starts.get(request);
    }

    /** Whether an instance that exists can take the request. */
    boolean continues() {
        return request != Machine.NONE && machine.later.get(request);
    }
}
