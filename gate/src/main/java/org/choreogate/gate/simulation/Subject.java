package org.choreogate.gate.simulation;

import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Gate;
import org.choreogate.gate.behaviour.Models;
import org.choreogate.gate.simulation.run.Stage;

/** A deployment to simulate, and the model of each of its conversations. */
public record Subject(String input, Deployment deployment, List<Stage> stages, List<String> unfinished) {
    /**
     * What the user has asked for.
     *
     * @param start the process whose conversation is wanted, or empty for all
     * @param failures whether one invoke or assign of a run may fail
     */
    public record Choice(List<String> paths, Optional<String> start, boolean failures) {}

    /** @param everyOrder whether the model must keep the orders of messages that no check can tell apart */
    public static Subject read(Choice choice, boolean everyOrder, Limits limits) throws UnusableInputException {
        Deployment deployment = Gate.read(choice.paths());
        Models plain = Models.of(deployment, choice.failures(), limits);
        Models models = everyOrder ? plain.observingAll() : plain;
        models.translator().keepDetails();
        Models.Sized sized = models.startingAt(choice.start());
        if (sized.models().isEmpty() && sized.unfinished().isEmpty()) {
            throw new UnusableInputException(Gate.name(choice.paths()) + ": no conversation starts here");
        }
        return new Subject(
                Gate.name(choice.paths()),
                deployment,
                sized.models().stream()
                        .map(model -> new Stage(model.conversation(), model.network()))
                        .toList(),
                sized.of(deployment).unfinished());
    }
}
