package org.choreogate.checker.ltl;

import java.util.Set;

/**
 * Something that holds from an initiating action until a terminating one.
 *
 * @param momentary whether every action that does not initiate it terminates it
 */
public record Fluent(
        String name, Set<String> initiating, Set<String> terminating, boolean initially, boolean momentary) {
    /** Holds just where one of the actions happens. */
    public static Fluent ofActions(Set<String> actions) {
        return new Fluent("", actions, Set.of(), false, true);
    }
}
