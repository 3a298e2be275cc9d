package org.choreogate.gate.behaviour;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Stake;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Resource;

/** Words the findings that are one step of a run. */
final class Alerts {
    private final Composed model;
    private final List<Meaning.CalledBack> callbacks;

    Alerts(Composed model, List<Witness> witnesses) {
        this.model = model;
        callbacks = witnesses.stream()
                .filter(Witness.Occurrence.class::isInstance)
                .flatMap(witness -> model.lastMeanings(witness.run(), Meaning.CalledBack.class).stream())
                .toList();
    }

    /** Whether the search must tell if a step with this meaning can happen. Errors are found without that. */
    static boolean isWatched(Meaning meaning) {
        return meaning instanceof Meaning.Overflow
                || meaning instanceof Meaning.CalledBack
                || (meaning instanceof Meaning.Uncaught uncaught
                        && !uncaught.isJoinFailure()
                        && !uncaught.fault().equals(Meaning.PROVIDER_FAILED))
                || (meaning instanceof Meaning.Alert alert
                        && (alert.problem() == Meaning.Problem.ORPHAN_MESSAGE
                                || alert.problem() == Meaning.Problem.MISSING_CALLBACK));
    }

    List<Finding> of(Witness.Run run) {
        return Stream.concat(
                        model.lastMeanings(run, Meaning.Alert.class).stream()
                                .flatMap(alert -> explain(alert, run).stream()),
                        model.lastMeanings(run, Meaning.Uncaught.class).stream()
                                .map(uncaught -> explain(uncaught, run)))
                .toList();
    }

    private Optional<Finding> explain(Meaning.Alert alert, Witness.Run run) {
        String process = alert.process();
        String partner = alert.partner();
        String operation = alert.operation();
        List<String> called = callbacks.stream()
                .filter(callback ->
                        callback.process().equals(process) && callback.partner().equals(partner))
                .map(Meaning.CalledBack::operation)
                .distinct()
                .toList();
        if (alert.problem() == Meaning.Problem.MISSING_CALLBACK && called.isEmpty()) {
            return Optional.empty();
        }
        String message =
                switch (alert.problem()) {
                    case MISSING_REPLY ->
                        process + " can finish without replying to " + operation + ", so " + partner
                                + " is left waiting";
                    case MISSING_REQUEST ->
                        process + " can reply to " + operation + " when no such request of " + partner + " is open";
                    case CONFLICTING_RECEIVE ->
                        process + " can wait for " + operation + " from " + partner + " in two activities at once: "
                                + (alert.other().equals(Optional.of(alert.position()))
                                        ? "two copies of this one"
                                        : "this one and "
                                                + Phrases.brief(alert.other().orElseThrow()));
                    case CONFLICTING_REQUEST ->
                        process + " can take a second " + operation + " from " + partner
                                + " while the first is unanswered";
                    case ORPHAN_MESSAGE ->
                        process + " sends " + operation + " to " + partner + ", which can complete without taking it";
                    case MISSING_CALLBACK ->
                        process + " can complete after " + operation + " without sending " + Phrases.or(called) + " to "
                                + partner + ", as it does in other runs";
                };
        boolean isOrphan = alert.problem() == Meaning.Problem.ORPHAN_MESSAGE;
        Story story = model.story(run)
                .ofLastStep(event -> isOrphan
                        && event instanceof Meaning.Decided decided
                        && decided.process().equals(partner));
        String rule = alert.problem().name().toLowerCase(Locale.ROOT).replace('_', '-');
        return Optional.of(story.finding(
                        rule,
                        message,
                        alert.position(),
                        process + " " + partner + " " + operation,
                        List.of(process, partner))
                .about(List.of(new Stake(process, partner, operation))));
    }

    private Finding explain(Meaning.Uncaught uncaught, Witness.Run run) {
        Story story = model.story(run).ofLastStep();
        String process = uncaught.process();
        if (uncaught.isJoinFailure()) {
            String message = "the join condition of this activity can be false, and nothing in " + process
                    + " catches the joinFailure";
            return story.finding("join-failure", message, uncaught.position(), process, List.of(process));
        }
        Position position = story.all(Meaning.Raised.class).stream()
                .filter(raised ->
                        raised.process().equals(process) && raised.fault().equals(uncaught.fault()))
                .reduce((first, second) -> second)
                .map(Meaning.Raised::position)
                .orElse(uncaught.position());
        String message =
                "nothing in " + process + " catches " + Phrases.fault(uncaught.fault()) + ", which ends the instance";
        return story.finding("unhandled-fault", message, position, process + " " + uncaught.fault(), List.of(process));
    }

    static String excess(Resource resource, int size) {
        String process = resource.process();
        String what =
                switch (resource.kind()) {
                    case QUEUED_MESSAGES -> "messages " + resource.name() + " can wait for " + process;
                    case ABANDONED_CALLS -> "calls " + resource.name() + " of " + process + " can be unanswered";
                    case INSTANCES -> "instances of " + process + " can run at once";
                    case NESTED_INSTANCES -> "instances of " + process + " can start each other in turn";
                    case RUNNING_HANDLERS -> "handlers of " + resource.name() + " can be active in " + process;
                    case ROUNDS -> "rounds of this forEach can run in " + process;
                    case COMPENSABLE_ROUNDS -> "rounds of this loop can await compensation in " + process;
                };
        return "more than " + size + " " + what;
    }

    static Finding bounded(Resource resource, int size, Story story) {
        String process = resource.process();
        String message = excess(resource, size) + "; runs with up to " + size + " were checked";
        return story.finding(
                "bounded-check",
                message,
                resource.position(),
                process + " " + resource.kind() + " " + resource.name(),
                List.of(process));
    }
}
