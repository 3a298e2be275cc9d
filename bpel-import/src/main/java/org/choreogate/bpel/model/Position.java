package org.choreogate.bpel.model;

/**
 * A place in a user's file.
 *
 * @param file the path as the user would name it, with {@code !/} after an archive
 */
public record Position(String file, int line, int column) {
    @Override
    public String toString() {
        return file + ":" + line;
    }
}
