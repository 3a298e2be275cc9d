package org.choreogate.gate.monitor;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Position;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.Key;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.soap.Envelope;
import org.choreogate.conformance.soap.Reading;
import org.choreogate.conformance.soap.Recogniser;
import org.choreogate.conformance.soap.UnreadableException;
import org.choreogate.conformance.track.Version;
import org.choreogate.gate.Gate;
import org.choreogate.gate.report.OutputFiles;
import org.choreogate.translator.map.Meaning;

/**
 * The messages of a short recording, in the terms of the model.
 *
 * @param observed a request of each operation whose traffic a recording holds
 */
public record Recording(List<Recorded> messages, List<Recorded> observed) {
    private static final int MOST_MESSAGES = 10_000;

    /** A message from one of some parties to one of some others. */
    public record Recorded(
            List<String> from,
            List<String> to,
            String operation,
            Meaning.Kind kind,
            List<Key> keys,
            Position position) {
        public boolean is(Meaning.Sent sent) {
            return sent.kind() == kind
                    && sent.operation().equals(operation)
                    && from.contains(sent.from())
                    && to.contains(sent.to());
        }

        public boolean isLike(Recorded other) {
            return kind == other.kind && operation.equals(other.operation) && to.equals(other.to);
        }

        public Recorded answer(Meaning.Kind how, List<Key> more, Position at) {
            return new Recorded(
                    to,
                    from,
                    operation,
                    how,
                    Stream.concat(keys.stream(), more.stream()).toList(),
                    at);
        }
    }

    private record Call(Recogniser recogniser, String route, Recorded request) {}

    /** Leaves out the traffic of other services, and of those that the deployment's settings call unobserved. */
    public static Recording read(String log, MonitorModel model) throws UnusableInputException {
        try (InputStream in = Files.newInputStream(Gate.parse(List.of(log)).get(0));
                TrafficLog lines = new TrafficLog(log, in)) {
            return new Recording(
                    messages(lines, new Version(model, Set.of())),
                    model.routes().stream()
                            .filter(route -> !route.unobserved())
                            .map(route -> request(route, List.of(), new Position(log, 1, 1)))
                            .toList());
        } catch (IOException e) {
            throw OutputFiles.unreadable(log, e);
        }
    }

    private static List<Recorded> messages(TrafficLog log, Version version) throws IOException, UnusableInputException {
        List<Recorded> messages = new ArrayList<>();
        Map<String, Call> calls = new HashMap<>();
        for (Optional<TrafficLog.Line> next = log.next(); next.isPresent(); next = log.next()) {
            if (messages.size() == MOST_MESSAGES) {
                throw new UnusableInputException(log.position() + ": a trace is made from at most " + MOST_MESSAGES
                        + " messages; cut out those of one conversation");
            }
            TrafficLog.Line line = next.get();
            try {
                (line.kind() == TrafficLog.Kind.REQUEST
                                ? request(line, version, calls, log.position())
                                : answer(line, calls, log.position()))
                        .ifPresent(messages::add);
            } catch (UnreadableException e) {
                throw new UnusableInputException(log.position() + ": the message " + e.getMessage());
            }
        }
        return messages;
    }

    private static Optional<Recorded> request(
            TrafficLog.Line line, Version version, Map<String, Call> calls, Position at) throws UnreadableException {
        Recogniser recogniser = version.recogniser(line.service());
        if (recogniser == null) {
            return Optional.empty();
        }
        Reading reading = recogniser.request(envelope(line), line.payload(), false, line.time());
        Event event = reading.event();
        if (event == null && !reading.isInfrastructure()) {
            throw new UnreadableException("is of no one operation of the service " + recogniser.service());
        } else if (event == null || recogniser.route(event.route()).unobserved()) {
            return Optional.empty();
        }
        Route route = recogniser.route(event.route());
        Recorded request = request(route, event.keys(), at);
        if (route.signature().hasReply()) {
            calls.put(line.exchange(), new Call(recogniser, event.route(), request));
        }
        return Optional.of(request);
    }

    private static Optional<Recorded> answer(TrafficLog.Line line, Map<String, Call> calls, Position at)
            throws UnreadableException {
        Call call = calls.remove(line.exchange());
        if (call == null) {
            return Optional.empty();
        }
        Event event = line.payload().length() == 0
                ? null
                : call.recogniser()
                        .answer(call.route(), envelope(line), false, line.time())
                        .event();
        boolean isFault = line.kind() == TrafficLog.Kind.FAULT || (event != null && event.kind() == Event.Kind.FAULT);
        return Optional.of(call.request()
                .answer(
                        isFault ? Meaning.Kind.FAULT : Meaning.Kind.RESPONSE,
                        event == null ? List.of() : event.keys(),
                        at));
    }

    private static Envelope envelope(TrafficLog.Line line) throws UnreadableException {
        return Envelope.of(line.payload(), Options.DEFAULT.maxBodyBytes());
    }

    private static Recorded request(Route route, List<Key> keys, Position at) {
        return new Recorded(
                List.of(route.caller().split(" or ", -1)),
                List.of(route.provider().split(" or ", -1)),
                route.signature().operation(),
                Meaning.Kind.REQUEST,
                keys,
                at);
    }

    /** Without the messages that share no key with those before them, and have another value for one. */
    public Recording firstConversation() {
        Set<Key> keys = new HashSet<>();
        Set<String> types = new HashSet<>();
        List<Recorded> own = new ArrayList<>();
        for (Recorded message : messages) {
            if (!Collections.disjoint(keys, message.keys())
                    || message.keys().stream().map(Key::type).noneMatch(types::contains)) {
                own.add(message);
                keys.addAll(message.keys());
                message.keys().forEach(key -> types.add(key.type()));
            }
        }
        return new Recording(own, observed);
    }

    /** Whether such a message would be in the recording if it had been sent. */
    public boolean wouldHold(Meaning.Sent sent) {
        return observed.stream()
                .anyMatch(request -> request.is(sent)
                        || (sent.kind() != Meaning.Kind.REQUEST
                                && request.answer(sent.kind(), List.of(), request.position())
                                        .is(sent)));
    }
}
