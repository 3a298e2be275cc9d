package org.choreogate.translator.plan;

import java.util.List;
import org.choreogate.translator.map.Resource;

/** Where the message of an invoke goes. */
public sealed interface Route {
    /** To a partner that has no process here. */
    record Open() implements Route {}

    /** To each of these mailboxes. A call has one. */
    record Wired(List<Mailbox> mailboxes) implements Route {}

    /** To an instance nested deeper than the model goes. */
    record TooDeep(Resource resource) implements Route {}

    /**
     * A port that any of some instances may take from: those of a pool, the one that a callback is meant for, or none
     * if nobody starts the process.
     */
    record Mailbox(Outline outline, List<Pool.Slot> slots, Port port) {}
}
