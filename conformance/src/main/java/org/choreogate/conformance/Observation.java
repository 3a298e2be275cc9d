package org.choreogate.conformance;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.choreogate.conformance.contract.Tree;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.model.Signature;
import org.choreogate.conformance.soap.Envelope;
import org.choreogate.conformance.soap.Reading;
import org.choreogate.conformance.soap.Recogniser;
import org.choreogate.conformance.soap.UnreadableException;
import org.choreogate.conformance.track.Call;
import org.choreogate.conformance.track.CallTrail;
import org.choreogate.conformance.track.Tracker;
import org.choreogate.conformance.track.Version;
import org.jspecify.annotations.Nullable;

/** One exchange: turns its bytes into events for the tracker, and lets no failure of the monitor reach the message. */
final class Observation implements Exchange {
    private final TrafficMonitor monitor;
    private final Options options;
    private final String service;
    private boolean soap12;
    private boolean expectsReply;
    private @Nullable Violation refusal;
    private @Nullable Pending pending;

    /** A recognised request, under the version that recognised it. */
    private record Pending(Version version, Recogniser recogniser, String route, Call call) {}

    Observation(TrafficMonitor monitor, String service) {
        this.monitor = monitor;
        this.options = monitor.options();
        this.service = service;
    }

    synchronized void request(Payload payload, long time) {
        monitor.increment(Counter.MESSAGES);
        soap12 = payload.contentType() != null && payload.contentType().contains("application/soap+xml");
        try {
            recognise(payload, time);
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            monitor.contain(e);
        }
    }

    /** An operation that the current version lacks may be one that running conversations still use. */
    private void recognise(Payload payload, long time) {
        Envelope envelope = null;
        Reading unknown = null;
        Recogniser lacking = null;
        for (Version version : monitor.tracker.versions()) {
            Recogniser recogniser = version.recogniser(service);
            if (recogniser == null) {
                continue;
            }
            Reading reading = null;
            try {
                envelope = Envelope.of(payload, options.maxBodyBytes());
                reading = recogniser.request(envelope, payload, readsAll(), time);
                soap12 = reading.soap12() || (soap12 && !envelope.isComplete());
                if (reading.event() == null && reading.candidates().isEmpty()) {
                    unknown = reading;
                    lacking = recogniser;
                    continue;
                }
                admit(version, recogniser, envelope, reading);
            } catch (UnreadableException e) {
                monitor.increment(Counter.MESSAGES_UNREADABLE);
                Event event = reading == null ? null : reading.event();
                refusal = reject(
                        Rule.INVALID_MESSAGE, recogniser, event, "the request " + e.getMessage(), envelope, time);
                if (refusal == null) {
                    // The provider may well take what the monitor cannot read.
                    monitor.tracker.miss(event == null ? recogniser.routes() : List.of(event.route()));
                }
            }
            return;
        }
        if (unknown == null || lacking == null || unknown.isInfrastructure()) {
            monitor.increment(Counter.MESSAGES_UNKNOWN);
        } else {
            String text = "the service " + lacking.service() + " has no operation that takes " + unknown.element();
            refusal = reject(Rule.UNEXPECTED_MESSAGE, lacking, null, text, envelope, time);
        }
    }

    private void admit(Version version, Recogniser recogniser, Envelope envelope, Reading reading)
            throws UnreadableException {
        Event event = reading.event();
        Tree tree = inspect(version, envelope, reading);
        if (event == null) {
            monitor.increment(Counter.MESSAGES_UNTRACKED);
            monitor.tracker.miss(reading.candidates());
            return;
        }
        List<Violation> findings = new ArrayList<>(0);
        refusal = validate(version, recogniser, envelope, reading, event);
        if (refusal == null) {
            Tracker.Admission admission = monitor.tracker.request(version, event, tree, findings);
            expectsReply = recogniser.route(event.route()).signature().hasReply();
            pending =
                    admission.call() == null ? null : new Pending(version, recogniser, event.route(), admission.call());
            refusal = publish(findings, admission.refusal(), envelope, event.time());
        }
    }

    /** Otherwise a scan stops once it has the keys, and a flaw behind them goes unnoticed. */
    private boolean readsAll() {
        return options.enforce() || options.validate();
    }

    /** Counts what is special about the message, and parses it if a contract is going to read it. */
    private Tree inspect(Version version, Envelope envelope, Reading reading) throws UnreadableException {
        if (reading.opaque()) {
            monitor.increment(Counter.MESSAGES_OPAQUE);
        }
        if (!envelope.isComplete()) {
            monitor.increment(Counter.MESSAGES_OVERSIZED);
            if (options.enforce()) {
                throw new UnreadableException("is longer than " + options.maxBodyBytes() + " bytes");
            }
        }
        Event event = reading.event();
        if (event == null || reading.opaque() || !envelope.isComplete()) {
            return Tree.HIDDEN;
        }
        Tree tree = new Tree(envelope, event.kind() == Event.Kind.FAULT);
        if (version.readsTree(event)) {
            tree.parse();
        }
        return tree;
    }

    private @Nullable Violation validate(
            Version version, Recogniser recogniser, Envelope envelope, Reading reading, Event event) {
        if (!options.validate() || reading.opaque() || !envelope.isComplete()) {
            return null;
        }
        Signature signature = recogniser.route(event.route()).signature();
        Optional<String> problem = Optional.empty();
        if (reading.validated()) {
            problem = version.validator().problem(signature, envelope, options.payloads());
        } else if (event.kind() == Event.Kind.RESPONSE
                && signature.responses().stream().allMatch(Signature.Form::validated)) {
            problem = Optional.of("is " + reading.element() + " and not "
                    + signature.responses().get(0).element());
        }
        String subject = event.kind() == Event.Kind.REQUEST ? "the request " : "the reply to ";
        return problem.map(text -> reject(
                        Rule.INVALID_MESSAGE,
                        recogniser,
                        event,
                        subject + signature.operation() + " " + text,
                        envelope,
                        event.time()))
                .orElse(null);
    }

    @Override
    public synchronized Optional<Violation> refusal() {
        return Optional.ofNullable(refusal);
    }

    @Override
    public synchronized boolean isSoap12() {
        return soap12;
    }

    @Override
    public synchronized boolean expectsReply() {
        return expectsReply;
    }

    @Override
    public synchronized Optional<Trail> trail() {
        return pending == null
                ? Optional.empty()
                : Optional.of(new CallTrail(monitor.tracker, pending.route(), pending.call()));
    }

    @Override
    public synchronized void callbacksBypass() {
        if (pending != null) {
            monitor.tracker.miss(pending.version().callbacksOf(pending.route()));
        }
    }

    @Override
    public synchronized Optional<Violation> response(int status, Payload payload, long time) {
        if (payload.length() == 0) {
            end(status / 100 == 2 ? Event.Kind.UNSEEN : Event.Kind.FAILURE, time);
            return Optional.empty();
        }
        monitor.increment(Counter.MESSAGES);
        try {
            return pending == null
                    ? Optional.empty()
                    : Optional.ofNullable(answer(pending, status / 100 == 2, payload, time));
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            monitor.contain(e);
            end(Event.Kind.UNSEEN, time);
            return Optional.empty();
        }
    }

    private @Nullable Violation answer(Pending request, boolean isSuccess, Payload payload, long time) {
        Envelope envelope = null;
        try {
            envelope = Envelope.of(payload, options.maxBodyBytes());
            Reading reading = request.recogniser().answer(request.route(), envelope, readsAll(), time);
            Event event = Objects.requireNonNull(reading.event());
            if (event.kind() != Event.Kind.FAULT && (!expectsReply || (!isSuccess && !reading.opaque()))) {
                end(isSuccess ? Event.Kind.UNSEEN : Event.Kind.FAILURE, time);
                return null;
            }
            Tree tree = inspect(request.version(), envelope, reading);
            Violation invalid = validate(request.version(), request.recogniser(), envelope, reading, event);
            if (invalid != null) {
                end(Event.Kind.FAILURE, time);
                return invalid;
            }
            pending = null;
            List<Violation> findings = new ArrayList<>(0);
            return publish(findings, monitor.tracker.outcome(request.call(), event, tree, findings), envelope, time);
        } catch (UnreadableException e) {
            end(isSuccess ? Event.Kind.UNSEEN : Event.Kind.FAILURE, time);
            Event reply = Event.of(request.route(), Event.Kind.RESPONSE, time);
            if (!isSuccess || !expectsReply) {
                return null;
            }
            monitor.increment(Counter.MESSAGES_UNREADABLE);
            return reject(
                    Rule.INVALID_MESSAGE, request.recogniser(), reply, "the reply " + e.getMessage(), envelope, time);
        }
    }

    @Override
    public synchronized void accepted(long time) {
        end(Event.Kind.UNSEEN, time);
    }

    @Override
    public synchronized void failed(long time) {
        end(Event.Kind.FAILURE, time);
    }

    /** An outcome that is no answer. That a one-way message was accepted changes nothing. */
    private void end(Event.Kind kind, long time) {
        Pending request = pending;
        pending = null;
        if (request == null || (kind == Event.Kind.UNSEEN && !expectsReply)) {
            return;
        }
        try {
            List<Violation> findings = new ArrayList<>(0);
            monitor.tracker.outcome(request.call(), Event.of(request.route(), kind, time), Tree.HIDDEN, findings);
            findings.forEach(monitor::report);
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            monitor.contain(e);
        }
    }

    /** Reports a message that is wrong in itself, and gives the finding if that refuses it. */
    private @Nullable Violation reject(
            Rule rule,
            Recogniser recogniser,
            @Nullable Event event,
            String text,
            @Nullable Envelope envelope,
            long time) {
        Route route = event == null ? null : recogniser.route(event.route());
        Violation finding = new Violation(
                rule,
                Instant.ofEpochMilli(time),
                text,
                recogniser.service(),
                route == null ? "" : route.signature().operation(),
                event == null || event.keys().isEmpty()
                        ? ""
                        : event.keys().get(0).value(),
                route == null || event == null
                        ? ""
                        : event.kind() == Event.Kind.REQUEST ? route.caller() : route.provider(),
                List.of(),
                List.of(),
                null);
        return publish(List.of(finding), options.enforce() ? finding : null, envelope, time);
    }

    /** Passes findings on. Those about this message get its payload, if that is asked for. The earlier ones are of deadlines. */
    private @Nullable Violation publish(
            List<Violation> findings, @Nullable Violation refusing, @Nullable Envelope envelope, long time) {
        for (Violation finding : findings) {
            boolean quotes = options.payloads() && finding.time().toEpochMilli() == time;
            monitor.report(quotes && envelope != null ? finding.withPayload(envelope.text()) : finding);
        }
        if (refusing != null) {
            monitor.increment(Counter.MESSAGES_REFUSED);
        }
        return refusing;
    }
}
