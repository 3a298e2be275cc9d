package org.choreogate.routes.adapt;

/** Why advice cannot be applied to a message. It never quotes the message. */
final class Inapplicable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Inapplicable(String reason) {
        super(reason, null, false, false);
    }
}
