package org.choreogate.conformance.soap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.Key;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.model.Signature;
import org.jspecify.annotations.Nullable;

/** Tells the messages of one service apart. It is safe for any number of threads. */
public final class Recogniser {
    private static final List<String> ADDRESSING = List.of(
            "http://www.w3.org/2005/08/addressing",
            "http://schemas.xmlsoap.org/ws/2004/08/addressing",
            "http://schemas.xmlsoap.org/ws/2004/03/addressing",
            "http://schemas.xmlsoap.org/ws/2003/03/addressing");
    private static final List<String> SESSIONS =
            List.of("http://www.apache.org/ode/type/session", "http://www.intalio.com/type/session");
    private static final String NO_RELATION = "http://www.w3.org/2005/08/addressing/unspecified";

    private static final int ACTION = 0;
    private static final int MESSAGE_ID = 1;
    private static final int RELATES_TO = 2;
    private static final int SESSION = 3;
    private static final int CALLBACK_SESSION = 4;
    private static final int TO = 5;
    private static final int FIRST_ALIAS = 6;

    private final Paths paths = new Paths("");
    private final Map<Signature.Alias, Integer> slots = new HashMap<>();
    private final List<Shape> requests = new ArrayList<>();
    private final Map<String, List<Shape>> responses = new HashMap<>();
    private final Map<String, Route> routes = new LinkedHashMap<>();
    private final Scanner ofRequests;
    private final Map<String, Scanner> ofAnswers = new HashMap<>();
    private final String service;
    private final boolean needsIds;

    /** @param needsIds whether a message with keys of its own must still be findable by its addressing headers */
    public Recogniser(MonitorModel model, String service, List<Route> ofService, boolean needsIds) {
        this.service = service;
        this.needsIds = needsIds;
        for (String namespace : ADDRESSING) {
            header(ACTION, namespace, "Action");
            header(MESSAGE_ID, namespace, "MessageID");
            header(RELATES_TO, namespace, "RelatesTo");
        }
        header(TO, ADDRESSING.get(0), "To");
        for (String namespace : SESSIONS) {
            header(SESSION, namespace, "session");
            header(CALLBACK_SESSION, namespace, "callback", "session");
        }
        for (Route route : ofService) {
            String name = Event.nameOf(model, route);
            Function<Signature.Form, Shape> shape = form -> new Shape(route, name, form, this::slot);
            routes.put(name, route);
            route.signature().requests().stream().map(shape).forEach(requests::add);
            responses.put(
                    name, route.signature().responses().stream().map(shape).toList());
        }
        ofRequests = scanner(requests);
        responses.forEach((name, shapes) -> ofAnswers.put(name, scanner(shapes)));
    }

    private void header(int slot, String namespace, String... names) {
        paths.add(
                Stream.concat(Stream.of("{*}Header"), Arrays.stream(names).map(name -> "{" + namespace + "}" + name))
                        .toList(),
                slot);
    }

    private int slot(Signature.Alias alias) {
        return slots.computeIfAbsent(alias, key -> {
            int slot = FIRST_ALIAS + slots.size();
            alias.paths().forEach(path -> paths.add(path, slot));
            return slot;
        });
    }

    public String service() {
        return service;
    }

    public Set<String> routes() {
        return Collections.unmodifiableSet(routes.keySet());
    }

    public Route route(String name) {
        return Objects.requireNonNull(routes.get(name));
    }

    /**
     * The body's element tells the operation. The action decides where that fits several, or is encrypted.
     *
     * @param whole whether to read on to the end, so that any malformed message is noticed
     */
    public Reading request(Envelope envelope, Payload payload, boolean whole, long time) throws UnreadableException {
        Scan scan = ofRequests.read(envelope, whole);
        List<Shape> shapes = matching(requests, scan);
        boolean hidden = shapes.isEmpty() && (scan.encrypted || !scan.sawBody);
        shapes = hidden ? requests : shapes;
        if (hidden || !isOneRoute(shapes)) {
            List<String> actions = actions(scan, payload);
            List<Shape> named = shapes.stream()
                    .filter(shape ->
                            !Collections.disjoint(shape.route.signature().actions(), actions))
                    .toList();
            shapes = named.isEmpty() ? shapes : named;
        }
        if (!isOneRoute(shapes)) {
            List<String> candidates =
                    shapes.stream().map(shape -> shape.routeName).distinct().toList();
            return new Reading(
                    null, candidates, new QName(scan.namespace, scan.name), scan.soap12, scan.encrypted, false);
        }
        return reading(scan, shapes.get(0).routeName, Event.Kind.REQUEST, "", shapes.get(0), time);
    }

    /** A fault is told by the body, whatever the status. Which declared one it is, its detail tells. */
    public Reading answer(String route, Envelope envelope, boolean whole, long time) throws UnreadableException {
        List<Shape> shapes = responses.getOrDefault(route, List.of());
        Scan scan = Objects.requireNonNull(ofAnswers.get(route)).read(envelope, whole);
        if (scan.fault) {
            List<Signature.Fault> faults = route(route).signature().faults().stream()
                    .filter(fault ->
                            !scan.name.isEmpty() && Signature.matches(fault.element(), scan.namespace, scan.name))
                    .toList();
            return reading(
                    scan,
                    route,
                    Event.Kind.FAULT,
                    faults.size() == 1 ? faults.get(0).name() : "",
                    null,
                    time);
        }
        List<Shape> matching = matching(shapes, scan);
        boolean hidden = matching.isEmpty() && (scan.encrypted || !scan.sawBody);
        return reading(
                scan,
                route,
                hidden ? Event.Kind.UNSEEN : Event.Kind.RESPONSE,
                "",
                matching.isEmpty() ? null : matching.get(0),
                time);
    }

    private Scanner scanner(List<Shape> shapes) {
        return new Scanner(paths, FIRST_ALIAS + slots.size(), sofar -> isEnough(shapes, sofar));
    }

    private static boolean isEnough(List<Shape> shapes, Scan scan) {
        for (Shape shape : shapes) {
            if (shape.matches(scan) && !shape.isFilled(scan)) {
                return false;
            }
        }
        return true;
    }

    /** Those that name the element exactly or, without any, those that name it in any namespace. */
    private static List<Shape> matching(List<Shape> shapes, Scan scan) {
        List<Shape> found = new ArrayList<>(1);
        for (Shape shape : shapes) {
            if (scan.sawBody && !scan.fault && shape.matches(scan)) {
                found.add(shape);
            }
        }
        if (found.size() > 1 && found.stream().anyMatch(shape -> shape.form.validated())) {
            found.removeIf(shape -> !shape.form.validated());
        }
        return found;
    }

    private static boolean isOneRoute(List<Shape> shapes) {
        return shapes.size() == 1
                || (!shapes.isEmpty()
                        && shapes.stream().allMatch(shape -> shape.routeName.equals(shapes.get(0).routeName)));
    }

    private static List<String> actions(Scan scan, Payload payload) {
        return Stream.concat(Stream.ofNullable(scan.values[ACTION]), MediaType.actions(payload))
                .toList();
    }

    private Reading reading(Scan scan, String route, Event.Kind kind, String fault, @Nullable Shape shape, long time) {
        List<Key> keys = new ArrayList<>(1);
        if (shape != null) {
            shape.addKeys(scan, keys);
        }
        Key id = null;
        if (needsIds || keys.isEmpty()) {
            boolean isRequest = kind == Event.Kind.REQUEST;
            id = isRequest ? id(scan, MESSAGE_ID, "MessageID") : null;
            for (Key key : Arrays.asList(
                    isRequest ? id(scan, RELATES_TO, "MessageID") : null,
                    id(scan, SESSION, "session"),
                    id(scan, CALLBACK_SESSION, "session"))) {
                if (key != null) {
                    keys.add(key);
                }
            }
        }
        return new Reading(
                new Event(route, kind, fault, keys, id, time, scan.values[TO] != null),
                List.of(),
                new QName(scan.namespace, scan.name),
                scan.soap12,
                scan.encrypted,
                shape != null && shape.form.validated() && shape.matches(scan));
    }

    private static @Nullable Key id(Scan scan, int slot, String type) {
        String value = scan.values[slot];
        return value == null || value.equals(NO_RELATION) ? null : Shape.key("", type, value);
    }
}
