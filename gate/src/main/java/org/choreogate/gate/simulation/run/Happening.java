package org.choreogate.gate.simulation.run;

import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.behaviour.Phrases;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.result.Remark;
import org.choreogate.gate.result.Step;
import org.choreogate.translator.map.Detail;
import org.choreogate.translator.map.Meaning;

/** A step in the user's words. */
public record Happening(String text, Optional<Position> position, Optional<Step> message) {
    /** Empty for a step that is only the model's own affair. */
    public static Optional<Happening> of(Move move) {
        Optional<Step> message = move.message();
        if (message.isPresent()) {
            String fault = move.transition.map(Transition::fault).orElse("");
            String sentence = message.get().sentence();
            return Optional.of(new Happening(
                    (fault.isEmpty()
                                    ? sentence
                                    : sentence.substring(0, sentence.lastIndexOf("a fault"))
                                            + Transition.describe(fault))
                            + values(move),
                    move.handled.map(step -> step.message().position()).or(() -> move.meanings(Meaning.Located.class)
                            .map(Meaning.Located::position)
                            .findFirst()),
                    message));
        }
        if (move.kind == Move.Kind.COMPLETION) {
            return Optional.of(new Happening("every instance has ended", Optional.empty(), Optional.empty()));
        }
        return move.meanings(Meaning.class)
                .flatMap(meaning -> remark(meaning, move).stream())
                .findFirst()
                .or(() -> move.transition.map(Transition::remark))
                .map(remark -> new Happening(remark.text(), Optional.of(remark.position()), Optional.empty()));
    }

    /** Also for a silent step, which the user must choose from among others. */
    public static Happening ofChoice(Move move, Stage stage) {
        return of(move).orElseGet(() -> {
            String process = stage.participants(move).stream()
                    .flatMap(component -> stage.processOf(component).stream())
                    .findFirst()
                    .orElse(stage.name());
            String text = move.kind == Move.Kind.TERMINATION
                    ? " terminates the activities that still run"
                    : isClosing(move) ? " stops listening for the events of a scope" : " goes on" + values(move);
            return new Happening(process + text, Optional.empty(), Optional.empty());
        });
    }

    /** Whether it ends the body of a scope that has event handlers. */
    public static boolean isClosing(Move move) {
        return move.label.startsWith("close_");
    }

    private static Optional<Remark> remark(Meaning meaning, Move move) {
        if (meaning instanceof Meaning.Decided decided) {
            String values = decided.assumption().isPresent() ? values(move) : "";
            return (decided.text().isEmpty()
                            ? decided.assumption().map(condition -> "tests a part of " + condition)
                            : Optional.of(decided.text()))
                    .map(text -> new Remark(decided.process() + " " + text + values, decided.position()));
        }
        if (meaning instanceof Meaning.Taken taken) {
            return Optional.of(new Remark(taken.process() + " takes " + taken.operation(), taken.position()));
        }
        if (meaning instanceof Meaning.Uncaught uncaught) {
            return Optional.of(new Remark(
                    "nothing in " + uncaught.process() + " catches " + Phrases.fault(uncaught.fault()),
                    uncaught.position()));
        }
        return meaning instanceof Meaning.Alert alert
                ? Optional.of(new Remark(alert.process() + " " + describe(alert), alert.position()))
                : Optional.empty();
    }

    private static String describe(Meaning.Alert alert) {
        String operation = alert.operation();
        return switch (alert.problem()) {
            case MISSING_REPLY -> "finishes without replying to " + operation;
            case MISSING_REQUEST -> "replies to " + operation + ", but no such request is open";
            case CONFLICTING_RECEIVE -> "waits for " + operation + " in two activities at once";
            case CONFLICTING_REQUEST -> "takes a second " + operation + " while the first is unanswered";
            case ORPHAN_MESSAGE -> "has sent " + operation + ", which " + alert.partner() + " has not taken";
            case MISSING_CALLBACK -> "ends without calling " + alert.partner() + " back";
        };
    }

    private static String values(Move move) {
        List<String> values = Move.only(move.details(), Detail.Known.class)
                .map(known -> known.slot() + " = " + known.value().text())
                .distinct()
                .toList();
        return values.isEmpty() ? "" : ", as with " + Phrases.and(values);
    }

    @Override
    public String toString() {
        return PlainText.of(text + position.map(place -> "  (" + place + ")").orElse(""));
    }
}
