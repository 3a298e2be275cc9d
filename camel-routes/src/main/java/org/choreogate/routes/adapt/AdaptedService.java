package org.choreogate.routes.adapt;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.soap.Envelope;
import org.choreogate.conformance.soap.Reading;
import org.choreogate.conformance.soap.Recogniser;
import org.choreogate.conformance.soap.UnreadableException;
import org.choreogate.gate.adaptation.JoinPoint;
import org.choreogate.routes.proxy.Call;

/** Tells the operations of a service with join points apart, as the monitor does. */
final class AdaptedService {
    private final Map<String, JoinPoint> points = new HashMap<>();
    private final Recogniser recogniser;
    private final int limit;

    AdaptedService(String name, List<JoinPoint> own, MonitorModel model, int limit) {
        this.limit = limit;
        own.forEach(point -> points.put(point.operation().signature().operation(), point));
        List<Route> routes = model.routes().stream()
                .filter(route -> model.services().get(route.service()).name().equals(name))
                .toList();
        recogniser = new Recogniser(model, name, routes, false);
    }

    /** The operations that a request may be one of. The provider may well take what cannot be read here as any. */
    List<String> operationsOf(Call call) {
        Payload payload = call.body().payload(call.headers());
        Collection<String> routes;
        try {
            Reading reading = recogniser.request(Envelope.of(payload, limit), payload, false, 0);
            Event event = reading.event();
            routes = event == null ? reading.candidates() : List.of(event.route());
        } catch (UnreadableException e) {
            routes = recogniser.routes();
        }
        return routes.stream()
                .map(route -> recogniser.route(route).signature().operation())
                .distinct()
                .toList();
    }

    List<JoinPoint> at(List<String> operations) {
        return operations.stream().filter(points::containsKey).map(points::get).toList();
    }
}
