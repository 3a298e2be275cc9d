package org.choreogate.gate.simulation.live;

import com.sun.net.httpserver.HttpExchange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.Payload;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.simulation.soap.Letter;
import org.choreogate.gate.simulation.soap.SoapOperation;

/** The open partners of one test: the calls that they have made and taken, and all that they have seen. */
final class Partners {
    final List<Signal> history = new ArrayList<>();

    private final Signals signals;
    private final Line line;
    private final Correlation correlation;
    private final Map<Object, Outgoing> outgoing = new HashMap<>();
    private final Map<SoapOperation, Deque<Incoming>> incoming = new LinkedHashMap<>();
    private int unacknowledged;

    /** A client's request. */
    record Outgoing(Signal signal, Exchange observed) {}

    private record Incoming(HttpExchange exchange, Exchange observed) {}

    Partners(Signals signals, Line line, Correlation correlation) {
        this.signals = signals;
        this.line = line;
        this.correlation = correlation;
    }

    /** Whether a one-way message may not be in its port yet, so that another could overtake it. */
    boolean isDelivering() {
        return unacknowledged > 0;
    }

    boolean hasCallOf(SoapOperation operation) {
        return incoming.containsKey(operation);
    }

    void send(Signal signal, Letter letter) {
        SoapOperation operation = signal.operation();
        String envelope = letter.text(correlation.keys, signal.isRequest() ? addressing(letter) : Optional.empty());
        Payload payload = Payload.of(envelope, operation.action);
        history.add(signal);
        correlation.sent(letter);
        if (signal.isRequest()) {
            Object call = new Object();
            outgoing.put(call, new Outgoing(signal, line.inspector.observe(operation, payload)));
            unacknowledged += operation.signature.hasReply() ? 0 : 1;
            line.send(call, operation, envelope);
        } else {
            Deque<Incoming> calls = Objects.requireNonNull(incoming.get(operation));
            Incoming call = calls.remove();
            if (calls.isEmpty()) {
                incoming.remove(operation);
            }
            int status = signal.kind() == Step.Kind.FAULT ? 500 : 200;
            call.observed().response(status, payload, System.currentTimeMillis());
            line.answer(call.exchange(), status, operation.contentType(false), envelope);
        }
        // What is wrong with the test's own messages is not the service's fault.
        line.inspector.takeViolations();
    }

    /** A one-way message says where its callback goes, and a callback what it relates to. */
    private Optional<Letter.Addressing> addressing(Letter letter) {
        String replyTo = letter.step.message().operation().hasReply()
                ? ""
                : signals.callbackOf(letter.step).map(line::addressOf).orElse("");
        String relatesTo = correlation.relatesTo(letter.step);
        return replyTo.isEmpty() && relatesTo.isEmpty()
                ? Optional.empty()
                : Optional.of(new Letter.Addressing(correlation.keys.messageId(history.size()), relatesTo, replyTo));
    }

    /** Empty for the call of an earlier test. */
    Optional<Outgoing> close(Object call) {
        Optional<Outgoing> closed = Optional.ofNullable(outgoing.remove(call));
        closed.filter(request -> !request.signal().operation().signature.hasReply())
                .ifPresent(request -> unacknowledged--);
        return closed;
    }

    /** Accepts a one-way message, and holds any other until it is answered. */
    void take(SoapOperation operation, Arrival.Request request) {
        Exchange observed = line.inspector.observe(operation, request.payload());
        if (operation.signature.hasReply()) {
            incoming.computeIfAbsent(operation, key -> new ArrayDeque<>())
                    .add(new Incoming(request.exchange(), observed));
        } else {
            line.answer(request.exchange(), 202, "", "");
        }
    }

    /** Fails the calls that the service still waits for. */
    void hangUp() {
        incoming.values().forEach(calls -> calls.forEach(call -> line.answer(call.exchange(), 503, "", "")));
        incoming.clear();
    }
}
