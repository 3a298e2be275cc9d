package org.choreogate.bpel.xml;

import java.util.Objects;
import org.choreogate.bpel.model.Position;

/** A file that cannot be read. The message is one line that completes a sentence about the file. */
public final class ReadException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient Position position;

    public ReadException(String reason, Position position) {
        super(reason, null, false, false);
        this.position = position;
    }

    public ReadException(String reason, String file) {
        this(reason, new Position(file, 1, 1));
    }

    public Position position() {
        return position;
    }

    public String reason() {
        return Objects.requireNonNull(getMessage());
    }
}
