package org.choreogate.connector.adaptation;

import java.util.List;

/**
 * A pointcut and its advice.
 *
 * @param precedes the names of the adaptations that come later wherever they share a join point with it
 */
public record Adaptation(
        String name, When when, Pointcut pointcut, List<Advice> advice, List<String> precedes, String file, int line) {
    public enum When {
        BEFORE,
        /** May keep the request from its provider. */
        AROUND,
        /** Once the operation has given a normal reply or, if it is one-way, has been accepted. */
        AFTER
    }

    public Adaptation {
        advice = List.copyOf(advice);
        precedes = List.copyOf(precedes);
    }

    public boolean isAfter() {
        return when == When.AFTER;
    }

    /** Whether the caller and the provider see the same with it as without it. */
    public boolean onlyNotifies() {
        return advice.stream().allMatch(Advice.Notify.class::isInstance);
    }
}
