package org.choreogate.checker.analysis;

import java.util.List;
import java.util.Set;

/** Something that can happen, and a run from the initial state that shows it. */
public sealed interface Witness {
    Run run();

    /**
     * A run of the network itself, whatever reductions found it.
     *
     * @param labels the actions in order, without those that are {@code tau} in their component
     * @param states each component's state at the end; for an error, before the last action
     */
    record Run(List<String> labels, List<Integer> states) {}

    /** The run's last action takes the component to {@code ERROR}. There is one for each such label and component. */
    record Failure(Run run, int component) implements Witness {}

    /** The run's last action is a watched one. */
    record Occurrence(Run run) implements Witness {}

    /**
     * Nothing can happen after the run, not even an error, and some component is not at {@code END}. Together, the
     * deadlocks of a result show every state that a component has in any deadlock.
     */
    record Deadlock(Run run) implements Witness {}

    /**
     * The run ends in a terminal set of states that holds no error and no action of the progress set.
     *
     * @param recurring every label that can still happen
     */
    record Starvation(Run run, String progress, Set<String> recurring) implements Witness {}
}
