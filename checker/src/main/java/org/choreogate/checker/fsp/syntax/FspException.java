package org.choreogate.checker.fsp.syntax;

/** FSP that has no meaning, or is past a limit. The message does not repeat the place. */
public final class FspException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int line;
    private final int column;

    public FspException(Place at, String message) {
        super(message);
        this.line = at.line();
        this.column = at.column();
    }

    /** One line that starts with the file, and with the line and column if there are any. */
    public String describe(String file) {
        return file + (line == 0 ? "" : ":" + line + ":" + column) + ": " + getMessage();
    }

    public Place at() {
        return new Place(line, column);
    }
}
