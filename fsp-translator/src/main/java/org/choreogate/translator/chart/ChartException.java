package org.choreogate.translator.chart;

import org.choreogate.bpel.model.Position;

/** Charts that cannot be used. The message is one line, and starts with the file and line. */
public final class ChartException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ChartException(Position position, String reason) {
        super(position + ": " + reason);
    }
}
