package org.choreogate.gate.simulation.live;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Timer;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.Payload;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.simulation.run.Happening;
import org.choreogate.gate.simulation.run.Move;
import org.choreogate.gate.simulation.run.Planner;
import org.choreogate.gate.simulation.run.Transition;
import org.choreogate.gate.simulation.run.Walker;
import org.choreogate.gate.simulation.soap.Excerpts;
import org.choreogate.gate.simulation.soap.Script;
import org.choreogate.translator.map.Detail;
import org.jspecify.annotations.Nullable;

/**
 * One test against a running service. It follows its plan while the service does. Where the service does something
 * else, or nothing, the model is asked whether any run does that; if one does, the test goes on by that run.
 */
public final class Trial {
    /** A service may stay in a loop of the model for ever. */
    private static final int MOST_TURNS = 200;

    /** A message after the end comes at once or is not waited for: the next test would see it. */
    private static final Duration LINGER = Duration.ofMillis(250);

    private final Signals signals;
    private final Line line;
    private final Correlation correlation;
    private final Function<List<Move>, Script> writer;
    private final Partners partners;
    private final Explainer explainer;
    private final Charges charges;
    private final Reception reception;
    private final Diversions diversions;
    private final Duration patience;
    private final Set<Signal> refused = new HashSet<>();
    private Optional<Reception.Refusal> refusal = Optional.empty();
    private @Nullable Course course;
    private @Nullable Walker walker;
    private @Nullable String ending;
    private boolean isUnfinished;
    private boolean isBarred;
    private int turns;

    /** How long the history was when the service last fell silent. */
    private int silentAt = -1;

    /**
     * @param ending as in "passes"
     * @param passed the transitions that were seen
     * @param isUnfinished whether it cannot be told if the service has kept to the model
     */
    public record Report(
            List<Happening> steps,
            String ending,
            Set<Transition> passed,
            List<Finding> findings,
            boolean isUnfinished) {}

    /** @param writer gives a run its messages */
    public Trial(
            Signals signals,
            Line line,
            Correlation correlation,
            Diversions diversions,
            Function<List<Move>, Script> writer,
            Limits limits) {
        this.signals = signals;
        this.line = line;
        this.correlation = correlation;
        this.diversions = diversions;
        this.writer = writer;
        patience = line.target.patience();
        partners = new Partners(signals, line, correlation);
        explainer = new Explainer(signals, this::isLong, limits);
        charges = new Charges(signals, partners.history);
        reception = new Reception(line, partners, correlation, charges, diversions);
    }

    private boolean isLong(Timer timer) {
        return timer.duration().filter(time -> time.compareTo(patience) <= 0).isEmpty();
    }

    public Report run(List<Move> plan, Instant deadline) throws InterruptedException, UnusableInputException {
        adopt(plan);
        try {
            while (ending == null) {
                step(deadline);
            }
        } finally {
            partners.hangUp();
        }
        boolean isJudged = !isUnfinished && !isBarred && charges.findings.isEmpty();
        correlation.values().forEach(value -> line.pastValues.put(value, isJudged));
        boolean isAsPlanned = plan.stream()
                .filter(move -> signals.of(move).isPresent())
                .flatMap(move -> move.transition.stream())
                .allMatch(course().passed::contains);
        return new Report(
                partners.history.stream().map(signals::happening).toList(),
                !charges.findings.isEmpty()
                        ? "fails"
                        : isJudged && !isAsPlanned ? "passes by another way than planned" : ending,
                course().passed,
                charges.findings,
                isUnfinished);
    }

    private Course course() {
        return Objects.requireNonNull(course);
    }

    private void adopt(List<Move> run) {
        course = new Course(run, writer.apply(run), signals, partners, this::isLong);
    }

    private void step(Instant deadline) throws InterruptedException, UnusableInputException {
        Optional<Signal> unwritten = course().send(refusal.isEmpty());
        if (unwritten.isPresent()) {
            giveUp("stops, because " + unwritten.get().operation().name() + " cannot be written");
        } else if (Instant.now().isAfter(deadline) || turns > MOST_TURNS) {
            giveUp(turns > MOST_TURNS ? "stops, because the service stays in a loop" : "stops at the time limit");
        } else if (course().isAsleep()) {
            heard(course().asleepUntil());
        } else if (course().isDone() && refusal.isEmpty()) {
            if (!heard(Instant.now()
                    .plus(
                            silentAt < partners.history.size() && explainer.maySendMore(partners.history)
                                    ? patience
                                    : LINGER))) {
                ending = "passes";
            }
        } else if (!heard(Collections.min(List.of(deadline, Instant.now().plus(patience))))
                && Instant.now().isBefore(deadline)) {
            onSilence();
        }
    }

    private boolean heard(Instant until) throws InterruptedException, UnusableInputException {
        Optional<Arrival> arrival = line.await(until);
        Reception.News news =
                arrival.flatMap(one -> reception.take(one, course().awaited())).orElse(null);
        if (news instanceof Reception.Message message) {
            if (message.signal().isRequest()
                    && Excerpts.at(message.payload(), List.of("Header", "To")).isPresent()) {
                explainer.letRequestsOvertake();
            }
            judge(message.signal(), message.payload());
        } else if (news instanceof Reception.Refusal turnedDown) {
            refuse(turnedDown.request(), turnedDown.how());
        } else if (news instanceof Reception.Barred barred) {
            isBarred = true;
            ending = "passes until the adaptation " + barred.adaptation() + " refuses "
                    + barred.request().operation().name();
        } else if (news instanceof Reception.Breach breach) {
            fail(breach.charge());
        }
        return arrival.isPresent();
    }

    private void judge(Signal signal, Payload payload) {
        partners.history.add(signal);
        line.inspector.takeViolations().forEach(violation -> charges.violation(signal, violation));
        List<Detail.Handled> senders = signals.moves(signal).stream()
                .flatMap(move -> move.handled.stream())
                .toList();
        Optional<String> foreign =
                senders.isEmpty() ? Optional.empty() : correlation.received(signal, payload, senders);
        if (foreign.isPresent()) {
            fail(() -> charges.foreign(signal, foreign.get()));
            return;
        }
        Explainer.Explanation explanation = place(signal);
        if (explanation.run().isEmpty() && !signal.detail().isEmpty()) {
            // An engine may put the data of an uncaught fault into its own.
            partners.history.set(partners.history.size() - 1, signal.undeclared());
            explanation = place(signal.undeclared());
        }
        if (explanation.run().isPresent()) {
            return;
        }
        if (signal.kind() == Step.Kind.FAULT && signal.detail().isEmpty()) {
            partners.history.remove(partners.history.size() - 1);
            refuse(signal.request(), "the answer is an undeclared fault" + Charges.reasonIn(payload));
        } else if (explanation.isCertain()) {
            failUnlessDiverted(
                    signal.isRequest() ? List.of() : List.of(signal.request()),
                    () -> charges.unexpected(signal, course()));
        } else {
            giveUp("stops, because the model is too small or too large to tell whether "
                    + signals.step(signal).sentence() + " rightly");
        }
    }

    /** Goes on by the present run if that has the message next, and else by any that fits. */
    private Explainer.Explanation place(Signal signal) {
        if (course().follow(signal)) {
            return new Explainer.Explanation(Optional.of(List.of()), true);
        }
        Explainer.Explanation explanation = explainer.explain(partners.history);
        explanation.run().ifPresent(this::turn);
        return explanation;
    }

    private void turn(List<Move> start) {
        turns++;
        walker = walker == null ? new Walker(signals.stage, transition -> false) : walker;
        adopt(Planner.finish(walker, start, () -> new Sequel(signals, partners.history, refused)));
    }

    /** An engine may turn down a request that no activity awaits, and the service may have gone another way unseen. */
    private void refuse(Signal request, String how) {
        if (partners.history.size() == 1) {
            fail(() -> charges.refused(request, how));
        } else if (refusal.isEmpty()) {
            refusal = Optional.of(new Reception.Refusal(request, how));
        }
    }

    private void onSilence() throws InterruptedException, UnusableInputException {
        boolean isAgain = silentAt == partners.history.size() && refusal.isEmpty();
        Explainer.Explanation silence =
                explainer.explainSilence(partners.history, refusal.map(Reception.Refusal::request));
        if (silence.run().isPresent() && !isAgain && !partners.isDelivering()) {
            refusal.ifPresent(call -> {
                partners.history.remove(partners.history.lastIndexOf(call.request()));
                refused.add(call.request());
            });
            refusal = Optional.empty();
            silentAt = partners.history.size();
            turn(silence.run().get());
        } else if (course().answerEarly()) {
            explainer.explain(partners.history).run().ifPresent(this::turn);
            turns++;
        } else if (silence.run().isPresent() && !partners.isDelivering()) {
            giveUp(charges.waitsForTimer(course().awaited()));
        } else if (silence.run().isEmpty() && !silence.isCertain()) {
            giveUp("stops, because the model is too large to tell whether the service may be silent");
        } else if (!heard(Instant.now().plus(shortTimers()))) {
            failUnlessDiverted(
                    partners.history,
                    () -> refusal.ifPresentOrElse(
                            call -> charges.refused(call.request(), call.how()),
                            () -> charges.overdue(course(), patience)));
        }
    }

    /** How long the timers take that the service must have let fire. */
    private Duration shortTimers() {
        return signals.stage.moves().stream()
                .flatMap(move -> move.timer.stream())
                .distinct()
                .filter(timer -> !isLong(timer))
                .flatMap(timer -> timer.duration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    private void failUnlessDiverted(List<Signal> requests, Runnable charge) {
        diversions.doubt(requests).ifPresentOrElse(this::giveUp, () -> fail(charge));
    }

    private void fail(Runnable charge) {
        charge.run();
        ending = "fails";
    }

    private void giveUp(String how) {
        ending = how;
        isUnfinished = true;
    }
}
