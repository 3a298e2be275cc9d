package org.choreogate.gate.result;

/**
 * One entry of a trace: a message between two parties, or an action of a model that the user wrote in FSP.
 *
 * @param from the sender; empty for an action
 * @param to the receiver; empty for an action
 * @param operation the operation's name, or the action's label
 * @param depth how many recursive calls the message is nested in
 */
public record Step(String from, String to, String operation, Kind kind, int depth) {
    public Step(String from, String to, String operation, Kind kind) {
        this(from, to, operation, kind, 0);
    }

    public Step atDepth(int other) {
        return new Step(from, to, operation, kind, other);
    }

    /** As in "shop sends order to depot". */
    public String sentence() {
        return switch (kind) {
            case REQUEST -> from + " sends " + operation + " to " + to;
            case RESPONSE -> from + " replies to " + operation + " of " + to;
            case FAULT -> from + " answers " + operation + " of " + to + " with a fault";
            case ACTION -> operation;
        };
    }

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
