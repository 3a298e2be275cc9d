package org.choreogate.integration.oracle;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.choreogate.integration.builder.Act;

/** What can happen in one state: steps, and errors that would end the run. */
final class Moves {
    final List<Runnable> steps = new ArrayList<>();
    final Set<String> errors = new TreeSet<>();

    /** The receives that wait, each as its instance and its message. */
    private final Set<List<Object>> waiting = new HashSet<>();

    void step(Runnable step) {
        steps.add(step);
    }

    void await(Instance instance, Act.Receive receive) {
        if (!waiting.add(List.of(instance, receive))) {
            errors.add("conflicting-receive");
        }
    }
}
