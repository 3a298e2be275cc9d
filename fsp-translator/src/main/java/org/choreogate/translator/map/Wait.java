package org.choreogate.translator.map;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.Position;
import org.choreogate.connector.RequestReplyPort;

/**
 * A state in which a thread cannot go on by itself.
 *
 * @param instance the number of the instance that waits
 * @param partners the parties that it waits for
 * @param suppliers the instances that could end the wait
 * @param senders the FSP processes that hold an activity that sends what is awaited, or start one that does
 * @param call the connector of the call, for {@link Kind#REPLY}
 */
public record Wait(
        Kind kind,
        String process,
        int instance,
        List<String> partners,
        List<String> operations,
        Set<Integer> suppliers,
        Set<String> senders,
        Optional<RequestReplyPort<?, ?>> call,
        Position position) {
    public enum Kind {
        /** For a message of another process. */
        MESSAGE,
        /** For the next message in a loop that has no end by design. */
        SERVICE,
        /** For the reply to a call. */
        REPLY,
        /** For a request of an open client whose earlier one is still unanswered. */
        REPEATED_REQUEST,
        /** For a message of an open client that an adaptation keeps from coming. */
        BARRED_MESSAGE
    }

    /** A state of an FSP process. */
    public record Spot(String machine, int state) {}
}
