package org.choreogate.translator.control;

import org.choreogate.bpel.model.Activity;
import org.choreogate.connector.Machine;
import org.choreogate.translator.map.Meaning;

/** Finds the labels at which a marked activity runs: a basic one or a pick as it acts, and any other as it is entered. */
final class Marking {
    private Marking() {}

    /** The state that leads to the activity. A structured one may share its first state, so it gets a step of its own. */
    static int before(Activity activity, Strand strand, int entry) {
        Instance instance = strand.instance;
        if (!instance.build.setting.marked().test(activity)
                || instance.outline.leadsToStart(activity)
                || hasMessage(activity)) {
            return entry;
        }
        boolean isStructured = activity instanceof Activity.Sequence
                || activity instanceof Activity.Flow
                || !activity.children().isEmpty();
        int state = isStructured ? strand.step("reach", entry, label -> {}) : entry;
        at(activity, strand, state);
        return state;
    }

    /** These may check a correlation set first, and so name the state at which they act themselves. */
    private static boolean hasMessage(Activity activity) {
        return activity instanceof Activity.Receive
                || activity instanceof Activity.Reply
                || activity instanceof Activity.Invoke
                || activity instanceof Activity.Pick;
    }

    /** The activity runs at each step that leaves the state, unless that terminates it. */
    static void at(Activity activity, Strand strand, int state) {
        Build build = strand.instance.build;
        if (!build.setting.marked().test(activity)) {
            return;
        }
        // Copies of a thread whose steps are watched are not alike, so running out of them must show.
        strand.machine.edges(state).forEach(edge -> strand.wired.add(edge.label()));
        build.at(Build.Phase.LIMITS, () -> strand.machine.edges(state).stream()
                .filter(edge -> edge.to() != state)
                .map(Machine.Edge::label)
                .filter(label -> strand.termination.signals.stream().noneMatch(signal -> signal.labels.contains(label)))
                .filter(label -> build.map.meanings(label).stream().noneMatch(Meaning.Terminated.class::isInstance))
                .forEach(label -> build.map.marks().addRun(activity, label)));
    }
}
