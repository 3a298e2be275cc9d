package org.choreogate.gate.simulation.live;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.conformance.Payload;
import org.choreogate.connector.adaptation.Adaptation;
import org.choreogate.connector.adaptation.Advice;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.gate.adaptation.Aspect;
import org.choreogate.gate.adaptation.JoinPoint;

/**
 * The advice that can take an open client's call away. The model has only what that does to the provider, so a test must
 * know apart from it what the client may get.
 */
public final class Diversions {
    private final Map<Endpoint, List<Aspect>> aspects = new HashMap<>();

    public Diversions(List<JoinPoint> points) {
        points.forEach(point -> aspects.put(point.operation().endpoint(), point.aspects()));
    }

    /** The name of the adaptation whose refusal this answer is. */
    Optional<String> refuser(Signal request, Payload answer) {
        return Charges.faultText(answer).flatMap(text -> at(request)
                .filter(adaptation -> adaptation.advice().stream()
                        .anyMatch(advice -> advice instanceof Advice.Refuse refuse
                                && refuse.reason().strip().equals(text.strip())))
                .map(Adaptation::name)
                .findFirst());
    }

    /** How a test ends, if advice may have taken one of these requests, or its reply, without saying so. */
    Optional<String> doubt(List<Signal> requests) {
        return requests.stream()
                .filter(signal -> signal.isRequest() && !signal.isFromService())
                .flatMap(request -> at(request)
                        .filter(adaptation -> adaptation.advice().stream()
                                .anyMatch(advice -> advice instanceof Advice.Drop
                                        || (advice.diverts()
                                                && !adaptation.isAfter()
                                                && !(advice instanceof Advice.Refuse))))
                        .map(adaptation -> "stops, because the adaptation " + adaptation.name() + " may have taken "
                                + request.operation().name() + " away"))
                .findFirst();
    }

    private Stream<Adaptation> at(Signal request) {
        Endpoint endpoint = new Endpoint(
                request.operation().service.name(), request.operation().name());
        return aspects.getOrDefault(endpoint, List.of()).stream().map(Aspect::adaptation);
    }
}
