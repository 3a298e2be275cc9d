package org.choreogate.translator.plan;

import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.map.Resource;

/** How large each kind of resource may grow. */
public final class Sizes {
    /** The most branches of a parallel forEach, and so the most copies of any part of a process. */
    public static final int MOST_COPIES = 128;

    public static final int MOST_THREADS = 200_000;

    static final int MOST_INSTANCES = 50_000;

    private Sizes() {}

    /** A resource that something uses as often as {@code demand} says. */
    public static Resource resource(
            Resource.Kind kind, BpelProcess process, String name, Position position, Count demand) {
        int least =
                switch (kind) {
                    case QUEUED_MESSAGES -> 4;
                    case COMPENSABLE_ROUNDS, NESTED_INSTANCES -> 3;
                    case ABANDONED_CALLS, INSTANCES, RUNNING_HANDLERS, ROUNDS -> 2;
                };
        int wanted = demand.isLimit() ? Math.max(1, demand.times()) : Math.max(least, demand.times());
        int most = Math.min(wanted, kind == Resource.Kind.QUEUED_MESSAGES ? 1024 : MOST_COPIES);
        return new Resource(kind, process.toString(), name, position, most, demand.isLimit() && most == wanted);
    }
}
