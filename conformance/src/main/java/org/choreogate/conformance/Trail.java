package org.choreogate.conformance;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A request's place in its conversation, for those who act on the request once the monitor has seen it. */
public interface Trail {
    /** Names its operation, as {@link Event#route} does. */
    String route();

    /** The routes of the conversation's latest requests before this one, oldest first. */
    List<String> earlier();

    /**
     * Changes, in one step, the marks that are kept and saved with the conversation. They mean nothing to the monitor.
     *
     * @param change must be quick, and give an immutable map
     * @return the new marks; none if this monitor keeps no conversations
     */
    Map<String, Integer> mark(UnaryOperator<Map<String, Integer>> change);
}
