package org.choreogate.gate.simulation.live;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.model.Position;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.Rule;
import org.choreogate.conformance.Violation;
import org.choreogate.gate.behaviour.Phrases;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.simulation.soap.Excerpts;

/** Words where a service has left the model in one test. */
final class Charges {
    private static final int LONGEST_REASON = 200;

    final List<Finding> findings = new ArrayList<>();

    private final Signals signals;
    private final List<Signal> history;

    Charges(Signals signals, List<Signal> history) {
        this.signals = signals;
        this.history = history;
    }

    /** Points to what the test expected in its place, if it expected anything. */
    void unexpected(Signal signal, Course course) {
        List<Signal> awaited = course.awaited();
        add(
                Rule.UNEXPECTED_MESSAGE.id(),
                signal,
                sentence(signal) + ", which no run of the model does here"
                        + (awaited.isEmpty() ? "" : "; the test expected that " + sentences(awaited)),
                awaited.isEmpty() ? signals.position(signal) : course.position(awaited.get(0)));
    }

    void late(Signal signal) {
        findings.add(finding(
                        Rule.UNEXPECTED_MESSAGE.id(),
                        signal,
                        sentence(signal) + " for an earlier test, whose conversation had ended",
                        signals.position(signal))
                .withTrace(List.of()));
    }

    void foreign(Signal signal, String difference) {
        add(Rule.UNEXPECTED_MESSAGE.id(), signal, sentence(signal) + ", but " + difference, signals.position(signal));
    }

    void refused(Signal request, String how) {
        add(
                Rule.UNEXPECTED_MESSAGE.id(),
                request,
                sentence(request) + ", which the model takes here, but " + how,
                signals.position(request));
    }

    void invalid(Signal request, String how) {
        add(Rule.INVALID_MESSAGE.id(), request, request.operation().name() + " " + how, signals.position(request));
    }

    void violation(Signal signal, Violation violation) {
        add(violation.rule().id(), signal, violation.message(), signals.position(signal));
    }

    void overdue(Course course, Duration patience) {
        List<Signal> awaited = course.awaited();
        Signal first = awaited.isEmpty() ? history.get(history.size() - 1) : awaited.get(0);
        String time = patience.toMillisPart() == 0 ? patience.toSeconds() + " s" : patience.toMillis() + " ms";
        add(
                Rule.OVERDUE_MESSAGE.id(),
                first,
                "the service was silent for " + time + ", which no run of the model is here; the test expected that "
                        + (awaited.isEmpty() ? "it accepts " + first.operation().name() : sentences(awaited)),
                awaited.isEmpty() ? signals.position(first) : course.position(first));
    }

    /** A request that is none of the model's. */
    void stray(String rule, String path, String what) {
        Position position =
                signals.stage.conversation.entries().outlines().get(0).process().position();
        findings.add(new Finding(
                        rule,
                        "the service sends a request to " + path + " " + what,
                        position,
                        path,
                        List.of(signals.stage.name()))
                .withTrace(trace()));
    }

    String waitsForTimer(List<Signal> awaited) {
        return "stops, because the service may be waiting for a timer"
                + (awaited.isEmpty() ? "" : " before " + sentences(awaited));
    }

    static Optional<String> faultText(Payload payload) {
        return Excerpts.at(payload, List.of("Body", "Fault", "faultstring"))
                .or(() -> Excerpts.at(payload, List.of("Body", "Fault", "Reason", "Text")));
    }

    /** The text of a fault, in brackets. */
    static String reasonIn(Payload payload) {
        return faultText(payload)
                .map(text -> " ("
                        + text.substring(0, Math.min(text.length(), LONGEST_REASON))
                                .replaceAll("\\s+", " ") + ")")
                .orElse("");
    }

    private String sentence(Signal signal) {
        return signals.step(signal).sentence();
    }

    private String sentences(List<Signal> all) {
        return Phrases.and(all.stream().map(this::sentence).distinct().toList());
    }

    private void add(String rule, Signal signal, String message, Position position) {
        findings.add(finding(rule, signal, message, position));
    }

    private Finding finding(String rule, Signal signal, String message, Position position) {
        Step step = signals.step(signal);
        return new Finding(rule, message, position, step.sentence(), List.of(step.from(), step.to()))
                .withTrace(trace());
    }

    private List<Step> trace() {
        return history.stream().map(signals::step).toList();
    }
}
