package org.choreogate.gate.simulation;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Gate;
import org.choreogate.gate.behaviour.Models;
import org.choreogate.gate.behaviour.Phrases;
import org.choreogate.gate.simulation.run.Stage;
import org.choreogate.translator.plan.Entries;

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
        Models.Sized sized = models.sized(entries -> choice.start().isEmpty()
                || names(entries).contains(choice.start().get()));
        if (sized.models().isEmpty() && sized.unfinished().isEmpty()) {
            List<String> starts = models.translator().conversations().stream()
                    .flatMap(entries -> names(entries).stream())
                    .toList();
            throw new UnusableInputException(Gate.name(choice.paths()) + ": no conversation starts"
                    + choice.start().map(" with "::concat).orElse(" here")
                    + (starts.isEmpty() ? "" : "; one starts with " + Phrases.or(starts)));
        }
        return new Subject(
                Gate.name(choice.paths()),
                deployment,
                sized.models().stream()
                        .map(model -> new Stage(model.conversation(), model.network()))
                        .toList(),
                Stream.concat(Gate.unchecked(deployment).stream(), sized.unfinished().stream())
                        .toList());
    }

    private static List<String> names(Entries entries) {
        return entries.outlines().stream()
                .map(outline -> outline.process().toString())
                .toList();
    }
}
