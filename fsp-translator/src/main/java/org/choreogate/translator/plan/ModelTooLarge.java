package org.choreogate.translator.plan;

/** A conversation needs a larger model than is worth building. */
public final class ModelTooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ModelTooLarge(String message) {
        super(message);
    }
}
