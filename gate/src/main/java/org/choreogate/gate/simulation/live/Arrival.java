package org.choreogate.gate.simulation.live;

import com.sun.net.httpserver.HttpExchange;
import org.choreogate.conformance.Payload;

/** Something that comes from the service. */
sealed interface Arrival {
    /** @param exchange stays open until it is answered */
    record Request(HttpExchange exchange, Payload payload) implements Arrival {}

    /** @param call tells which request it answers */
    record Answer(Object call, int status, Payload payload) implements Arrival {}

    /** No answer will come. */
    record Failure(Object call, Throwable cause) implements Arrival {}
}
