package org.choreogate.gate.simulation.live;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.soap.UnreadableException;
import org.choreogate.gate.result.Step;

/** Tells what each thing that comes over the line is, in the terms of the model. Whether it may come is not its affair. */
final class Reception {
    private final Line line;
    private final Partners partners;
    private final Correlation correlation;
    private final Charges charges;
    private final Diversions diversions;

    sealed interface News {}

    record Message(Signal signal, Payload payload) implements News {}

    /** @param how as in "the answer is HTTP 404" */
    record Refusal(Signal request, String how) implements News {}

    /** An adaptation has refused a request, as it may. */
    record Barred(Signal request, String adaptation) implements News {}

    /** What is wrong in any run, and ends the test. */
    record Breach(Runnable charge) implements News {}

    Reception(Line line, Partners partners, Correlation correlation, Charges charges, Diversions diversions) {
        this.line = line;
        this.partners = partners;
        this.correlation = correlation;
        this.charges = charges;
        this.diversions = diversions;
    }

    /**
     * Empty for an acknowledgement, and for what belongs to an earlier test.
     *
     * @param awaited what a request is taken for, if it could be of several operations
     */
    Optional<News> take(Arrival arrival, List<Signal> awaited) {
        if (arrival instanceof Arrival.Request request) {
            return onRequest(request, awaited);
        } else if (arrival instanceof Arrival.Answer answer) {
            return partners.close(answer.call()).flatMap(call -> onAnswer(call, answer));
        }
        Arrival.Failure failure = (Arrival.Failure) arrival;
        return partners.close(failure.call())
                .map(call -> new Refusal(call.signal(), "the call fails: " + Line.describe(failure)));
    }

    private Optional<News> onRequest(Arrival.Request request, List<Signal> awaited) {
        String path = request.exchange().getRequestURI().getRawPath();
        List<Signal> candidates;
        try {
            candidates = line.inspector.recognise(path, request.payload()).stream()
                    .map(operation -> Signal.request(operation, true))
                    .toList();
        } catch (UnreadableException e) {
            return stray(request, "invalid-message", path, "that " + e.getMessage());
        }
        if (candidates.isEmpty()) {
            return stray(
                    request, "unexpected-message", path, "that is for no operation which it calls of an open partner");
        }
        Signal signal =
                candidates.stream().filter(awaited::contains).findFirst().orElse(candidates.get(0));
        Optional<Boolean> isJudged = Correlation.valuesIn(signal, request.payload()).values().stream()
                .filter(value -> !correlation.values().contains(value))
                .flatMap(value -> Stream.ofNullable(line.pastValues.get(value)))
                .findFirst();
        if (isJudged.isPresent() && (!isJudged.get() || !awaited.contains(signal))) {
            line.answer(request.exchange(), signal.operation().signature.hasReply() ? 503 : 202, "", "");
            if (isJudged.get()) {
                charges.late(signal);
            }
            return Optional.empty();
        }
        partners.take(signal.operation(), request);
        return Optional.of(new Message(signal, request.payload()));
    }

    private Optional<News> stray(Arrival.Request request, String rule, String path, String what) {
        line.answer(request.exchange(), 400, "", "");
        return Optional.of(new Breach(() -> charges.stray(rule, path, what)));
    }

    private Optional<News> onAnswer(Partners.Outgoing call, Arrival.Answer answer) {
        Signal request = call.signal();
        boolean isSuccess = answer.status() / 100 == 2;
        if (isSuccess && !request.operation().signature.hasReply()) {
            return Optional.empty();
        }
        Optional<String> refuser = diversions.refuser(request, answer.payload());
        if (refuser.isPresent()) {
            return Optional.of(new Barred(request, refuser.get()));
        }
        String status = "HTTP " + answer.status() + " from " + line.locate(request.operation());
        try {
            Signal signal = line.inspector.classify(request.operation(), answer.payload());
            if (!request.operation().signature.hasReply() || (!isSuccess && signal.kind() != Step.Kind.FAULT)) {
                return Optional.of(
                        new Refusal(request, "the answer is " + status + Charges.reasonIn(answer.payload())));
            }
            call.observed().response(answer.status(), answer.payload(), System.currentTimeMillis());
            return Optional.of(new Message(signal, answer.payload()));
        } catch (UnreadableException e) {
            String how = "is answered with " + status + ", and the body " + e.getMessage();
            return Optional.of(
                    isSuccess
                            ? new Breach(() -> charges.invalid(request, how))
                            : new Refusal(request, "the answer is " + status));
        }
    }
}
