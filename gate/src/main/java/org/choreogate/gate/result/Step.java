package org.choreogate.gate.result;

/**
 * One entry of a trace: a message between two parties, or an action of a model that the user wrote in FSP.
 *
 * @param from the sender; empty for an action
 * @param to the receiver; empty for an action
 * @param operation the operation's name, or the action's label
 */
public record Step(String from, String to, String operation, Kind kind) {
    public enum Kind {
        REQUEST,
        RESPONSE,
        FAULT,
        ACTION
    }

    public static Step action(String label) {
        return new Step("", "", label, Kind.ACTION);
    }
}
