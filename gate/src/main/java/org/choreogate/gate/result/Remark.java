package org.choreogate.gate.result;

import org.choreogate.bpel.model.Position;

/** Something said about one place in a user's file. */
public record Remark(String text, Position position) {
    @Override
    public String toString() {
        return position + ": " + text;
    }
}
