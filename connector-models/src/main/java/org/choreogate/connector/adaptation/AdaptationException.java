package org.choreogate.connector.adaptation;

/** A mistake in a file of adaptations, with its file and line. */
public final class AdaptationException extends Exception {
    private static final long serialVersionUID = 1;

    public AdaptationException(String file, int line, String message) {
        super(file + ":" + line + ": " + message);
    }

    public AdaptationException(Adaptation adaptation, String message) {
        this(adaptation.file(), adaptation.line(), "the adaptation " + adaptation.name() + " " + message);
    }
}
