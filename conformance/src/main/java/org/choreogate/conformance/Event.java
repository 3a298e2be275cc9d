package org.choreogate.conformance;

import java.util.List;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Route;
import org.jspecify.annotations.Nullable;

/**
 * A recognised message, without its payload. It means the same under every version of a model.
 *
 * @param route names the service, port type and operation
 * @param fault the name of a declared fault, or empty
 * @param keys those by which its conversation is found, and which that conversation learns
 * @param id its {@code wsa:MessageID}, which is only learnt
 * @param addressed whether it has the {@code wsa:To} of WS-Addressing 1.0, as every request of Apache ODE does
 */
public record Event(
        String route, Kind kind, String fault, List<Key> keys, @Nullable Key id, long time, boolean addressed) {
    public Event(String route, Kind kind, String fault, List<Key> keys, @Nullable Key id, long time) {
        this(route, kind, fault, keys, id, time, false);
    }

    public enum Kind {
        REQUEST,
        RESPONSE,
        FAULT,
        /** No answer will come. */
        FAILURE,
        /** The answer cannot be read, or goes another way. */
        UNSEEN
    }

    /** An outcome that is no message. */
    public static Event of(String route, Kind kind, long time) {
        return new Event(route, kind, "", List.of(), null, time);
    }

    public static String nameOf(MonitorModel model, Route route) {
        return model.services().get(route.service()).name() + " "
                + route.signature().portType() + " " + route.signature().operation();
    }

    public boolean hasProperties() {
        return !keys.isEmpty() && keys.get(0).fromProperties();
    }
}
