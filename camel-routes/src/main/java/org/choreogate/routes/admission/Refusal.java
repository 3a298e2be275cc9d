package org.choreogate.routes.admission;

import java.util.Optional;
import org.choreogate.gate.report.PlainText;

/** A request that cannot be carried out. The message is one sentence for the user. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    /** @param status the HTTP status that says so */
    public Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    public static Refusal unusable(String message) {
        return new Refusal(400, message);
    }

    public static Refusal missing(String what) {
        return new Refusal(404, "there is no " + what);
    }

    public static Refusal tooLarge(long limit) {
        return new Refusal(413, "the upload is past the limit of " + PlainText.count(limit, "byte"));
    }

    /** The refusal that a failure comes down to, if it is one. */
    public static Optional<Refusal> behind(Throwable failure) {
        return failure instanceof Refusal refusal
                ? Optional.of(refusal)
                : Optional.ofNullable(failure.getCause()).flatMap(Refusal::behind);
    }

    public int status() {
        return status;
    }
}
