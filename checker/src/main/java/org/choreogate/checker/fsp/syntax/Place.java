package org.choreogate.checker.fsp.syntax;

/** Where something is written. Lines and columns count from 1. */
public record Place(int line, int column) {
    /** The place of a node that was built and not read. */
    public static final Place NONE = new Place(0, 0);
}
