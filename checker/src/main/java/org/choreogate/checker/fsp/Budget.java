package org.choreogate.checker.fsp;

import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.checker.fsp.syntax.Place;

/** Bounds what a short text can expand to, and how deeply definitions can use each other. */
final class Budget {
    static final int STEPS = 5_000_000;
    static final int DEPTH = 600;
    static final int LABEL_LENGTH = 2_000;

    private long spent;
    private int depth;

    /** Starts on another target. */
    void reset() {
        spent = 0;
        depth = 0;
    }

    void spend(long steps, Place at) {
        spent += steps;
        if (spent > STEPS) {
            throw new FspException(
                    at, "this expands to more than " + STEPS + " labels, states and transitions; use smaller ranges");
        }
    }

    /** Goes deeper, by more levels for what takes more of the stack. Returns the depth to go back to. */
    int enter(int levels, Place at) {
        depth += levels;
        if (depth > DEPTH) {
            throw new FspException(at, "definitions use each other too deeply; does a recursion end?");
        }
        return depth - levels;
    }

    void leave(int outer) {
        depth = outer;
    }

    String join(String prefix, String rest, Place at) {
        int length = prefix.length() + rest.length();
        if (length >= LABEL_LENGTH) {
            throw new FspException(at, "a label grows longer than " + LABEL_LENGTH + " characters");
        }
        spend(length / 64, at);
        return prefix.isEmpty() ? rest : prefix + "." + rest;
    }
}
