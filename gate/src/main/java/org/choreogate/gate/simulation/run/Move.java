package org.choreogate.gate.simulation.run;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Timer;
import org.choreogate.gate.result.Step;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.map.Detail;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.SourceMap;

/** One label of a model, with what it stands for. Two are equal only if they are the same object. */
public final class Move {
    public final String label;
    public final Kind kind;
    public final Optional<Detail.Handled> handled;
    public final Optional<Transition> transition;
    public final Optional<Timer> timer;
    final int number;
    private final SourceMap map;

    public enum Kind {
        PLAIN,
        /** Ends threads from outside. */
        TERMINATION,
        COMPLETION,
        /** Breaks a rule, which ends the run. */
        ERROR,
        /** Changes nothing: it only shows a warning, a bound of the model, or that all is over. */
        SIGN
    }

    Move(String label, int number, SourceMap map) {
        this.label = label;
        this.number = number;
        this.map = map;
        handled = only(details(), Detail.Handled.class).findFirst();
        transition = handled.flatMap(Transition::of);
        timer = only(details(), Detail.Timed.class).map(Detail.Timed::timer).findFirst();
        kind = classify();
    }

    private Kind classify() {
        if (label.equals(Conversation.COMPLETE)) {
            return Kind.COMPLETION;
        }
        Optional<Meaning.Problem> problem =
                meanings(Meaning.Alert.class).map(Meaning.Alert::problem).findFirst();
        if (label.equals(Conversation.FINISHED)
                || means(Meaning.Overflow.class)
                || problem.filter(Set.of(Meaning.Problem.ORPHAN_MESSAGE, Meaning.Problem.MISSING_CALLBACK)::contains)
                        .isPresent()) {
            return Kind.SIGN;
        }
        if (problem.isPresent() || meanings(Meaning.Uncaught.class).anyMatch(Meaning.Uncaught::isJoinFailure)) {
            return Kind.ERROR;
        }
        return means(Meaning.Terminated.class) ? Kind.TERMINATION : Kind.PLAIN;
    }

    /** Whether a run can go on by it. */
    public boolean isSound() {
        return kind != Kind.ERROR && kind != Kind.SIGN;
    }

    public List<Detail> details() {
        return map.details(label);
    }

    public <M extends Meaning> Stream<M> meanings(Class<M> sort) {
        return only(map.meanings(label), sort);
    }

    public boolean means(Class<? extends Meaning> sort) {
        return meanings(sort).findAny().isPresent();
    }

    /** The message that leaves its sender in this step. */
    public Optional<Step> message() {
        return meanings(Meaning.Sent.class)
                .findFirst()
                .map(sent -> new Step(
                        sent.from(),
                        sent.to(),
                        sent.operation(),
                        Step.Kind.valueOf(sent.kind().name())));
    }

    static <T> Stream<T> only(List<?> all, Class<T> sort) {
        return all.stream().filter(sort::isInstance).map(sort::cast);
    }

    @Override
    public String toString() {
        return label;
    }
}
