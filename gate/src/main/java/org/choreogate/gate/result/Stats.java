package org.choreogate.gate.result;

/**
 * The size of a check.
 *
 * @param states the states of every product that was explored, partial ones too
 */
public record Stats(int processes, int wires, long states, long transitions) {
    public static final Stats NONE = new Stats(0, 0, 0, 0);
}
