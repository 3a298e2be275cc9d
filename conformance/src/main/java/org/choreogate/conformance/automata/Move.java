package org.choreogate.conformance.automata;

/** A message of a route, or the lack of one, packed into an {@code int} so that a conversation's history is small. */
public final class Move {
    public static final int REQUEST = 0;
    public static final int RESPONSE = 1;
    /** The request failed in the transport. */
    public static final int FAILURE = 2;
    /** There is an answer, or may be one, but what it is cannot be seen. */
    public static final int UNSEEN = 3;

    public static final int UNDECLARED_FAULT = 4;
    /** The operation's first declared fault. The others follow. */
    public static final int FAULT = 5;

    public static final int KINDS = 256;

    private Move() {}

    public static int of(int route, int kind) {
        return route * KINDS + kind;
    }

    public static int route(int move) {
        return move / KINDS;
    }

    public static int kind(int move) {
        return move % KINDS;
    }
}
