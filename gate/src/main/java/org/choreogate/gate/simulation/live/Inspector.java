package org.choreogate.gate.simulation.live;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.Rule;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.model.Signature;
import org.choreogate.conformance.soap.Envelope;
import org.choreogate.conformance.soap.Reading;
import org.choreogate.conformance.soap.Recogniser;
import org.choreogate.conformance.soap.UnreadableException;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.simulation.soap.SoapOperation;

/**
 * Reads what the service sends as the monitor does, and holds it to the schemas, the contracts and the negative
 * scenarios. The order of messages is not its affair: the monitor excuses any outage, and a test must not.
 */
final class Inspector {
    private static final Set<Rule> OF_ORDER =
            Set.of(Rule.UNEXPECTED_MESSAGE, Rule.OVERDUE_MESSAGE, Rule.UNFINISHED_CONVERSATION);
    private static final int MOST_BYTES = Options.DEFAULT.maxBodyBytes();

    private final Monitor monitor;
    private final List<Violation> violations = new ArrayList<>();
    private final List<SoapOperation> served;
    private final Map<SoapOperation, Recogniser> recognisers = new HashMap<>();

    /** @param served the operations of open partners that the service calls */
    Inspector(MonitorModel model, List<SoapOperation> served, List<SoapOperation> called) {
        this.served = served;
        Map<String, List<Route>> routes = model.routes().stream()
                .collect(Collectors.groupingBy(
                        route -> model.services().get(route.service()).aliases().get(0) + "/"
                                + route.signature().operation()));
        Set<String> unobserved = new HashSet<>(routes.keySet());
        for (SoapOperation operation :
                Stream.concat(served.stream(), called.stream()).toList()) {
            String name = operation.serviceName() + "/" + operation.name();
            unobserved.remove(name);
            // The model has no route for a service that only advice calls.
            List<Route> own = routes.getOrDefault(
                    name,
                    List.of(new Route(0, operation.signature, "", "", "", List.of(), List.of(), false, true, null)));
            recognisers.put(operation, new Recogniser(model, operation.service.name(), own.subList(0, 1), false));
        }
        monitor = Monitor.of(
                model,
                Options.DEFAULT.withValidate(true).withPayloads(true).withUnobserved(unobserved),
                violations::add);
    }

    /** The operations that a request may be for: those at its path if there are any, and of them those with its action. */
    List<SoapOperation> recognise(String path, Payload payload) throws UnreadableException {
        Envelope envelope = Envelope.of(payload, MOST_BYTES);
        List<SoapOperation> there = served.stream()
                .filter(operation -> Target.pathOf(operation).equals(Optional.of(path)))
                .toList();
        List<SoapOperation> fitting = new ArrayList<>();
        for (SoapOperation operation : there.isEmpty() ? served : there) {
            if (recogniser(operation).request(envelope, payload, true, 0).event() != null) {
                fitting.add(operation);
            }
        }
        String actions = payload.soapAction() + " " + payload.contentType();
        List<SoapOperation> named = fitting.stream()
                .filter(operation ->
                        operation.action.equals(payload.soapAction()) || actions.contains('"' + operation.action + '"'))
                .toList();
        return named.isEmpty() ? fitting : named;
    }

    /** Whether an answer is a response or a fault, and which. */
    Signal classify(SoapOperation operation, Payload payload) throws UnreadableException {
        Recogniser recogniser = recogniser(operation);
        Reading reading =
                recogniser.answer(recogniser.routes().iterator().next(), Envelope.of(payload, MOST_BYTES), true, 0);
        if (Objects.requireNonNull(reading.event()).kind() != Event.Kind.FAULT) {
            return new Signal(operation, true, Step.Kind.RESPONSE, "");
        }
        QName detail = reading.element();
        return new Signal(
                operation,
                true,
                Step.Kind.FAULT,
                operation.signature.faults().stream()
                        .map(Signature.Fault::element)
                        .filter(element -> Signature.matches(element, detail.getNamespaceURI(), detail.getLocalPart()))
                        .findFirst()
                        .orElse(""));
    }

    private Recogniser recogniser(SoapOperation operation) {
        return Objects.requireNonNull(recognisers.get(operation));
    }

    /** Any answer is then told to the exchange. */
    Exchange observe(SoapOperation operation, Payload request) {
        return monitor.request(operation.serviceName(), request, System.currentTimeMillis());
    }

    /** What was found since the last call. */
    List<Violation> takeViolations() {
        List<Violation> found = violations.stream()
                .filter(violation -> !OF_ORDER.contains(violation.rule()))
                .toList();
        violations.clear();
        return found;
    }
}
