package org.choreogate.translator.control;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.map.Meaning;

/** The failures that {@code --failures} adds. A run has at most one. */
final class Outages {
    /** The names under which engines report that a partner cannot be reached. */
    private static final Set<String> ENGINE_FAULTS =
            Set.of("remoteFault", "bindingFault", "activityFailure", "systemFault");

    private Outages() {}

    static boolean isEngineFault(QName name) {
        return ENGINE_FAULTS.contains(name.getLocalPart());
    }

    static void ofAssign(Context context, int from, Position position) {
        if (context.build().setting.failures()) {
            fail(context, from, Thrown.of(Fault.standard("selectionFailure")), position, "has an assign fail");
        }
    }

    /** Adds the ways in which an invoke can fail in this state, and gives their labels. */
    static List<String> ofInvoke(Context context, int from, Position position, String what) {
        if (!context.build().setting.failures()) {
            return List.of();
        }
        List<QName> caught = context.instance().outline.caught().stream()
                .filter(Outages::isEngineFault)
                .toList();
        return (caught.isEmpty() ? List.of(Meaning.OUTAGE) : caught)
                .stream()
                        .map(name -> fail(context, from, Thrown.named(name), position, what))
                        .toList();
    }

    private static String fail(Context context, int from, Thrown thrown, Position position, String what) {
        String label = context.raise(from, "outage", thrown, position);
        context.build().spendOutage(label);
        context.instance().lifecycle.requireRunning(label);
        context.decide(label, what, Optional.empty(), position);
        return label;
    }
}
