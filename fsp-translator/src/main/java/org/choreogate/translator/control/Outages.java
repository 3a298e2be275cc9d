package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Operation;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.map.Meaning;

/** The failures that {@code --failures} adds. A run has at most one, unless the model is for the monitor. */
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
        failByStandard(context, from, position);
    }

    /** Only the monitor allows for this. */
    static void ofCondition(Context context, int from, Position position) {
        if (context.build().setting.monitored()) {
            ofAssign(context, from, position);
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
        failByStandard(context, from, position);
        if (context.build().setting.monitored() && !caught.isEmpty()) {
            fail(context, from, Thrown.named(Meaning.OUTAGE), position, what);
        }
        return (caught.isEmpty() ? List.of(Meaning.OUTAGE) : caught)
                .stream()
                        .map(name -> fail(context, from, Thrown.named(name), position, what))
                        .toList();
    }

    /**
     * Adds what can follow a request that is seen to fail: any fault that the process tells apart, or another try, as
     * engines' fault policies make.
     */
    static void ofDelivery(Activity.Invoke invoke, String link, Context context, int before, int after) {
        Operation operation = invoke.request().operation();
        Set<Thrown> faults = new LinkedHashSet<>(List.of(Thrown.named(Meaning.OUTAGE)));
        operation.faults().forEach(fault -> faults.add(Thrown.of(fault)));
        context.instance().outline.caught().forEach(name -> faults.add(Thrown.named(name)));
        List<String> labels = new ArrayList<>(List.of(context.strand().edge(after, "retry", before)));
        faults.forEach(thrown -> labels.add(
                context.raise(after, "failed", thrown, invoke.header().position())));
        labels.forEach(label -> context.build().map.add(label, new Meaning.Failed(link, operation.name())));
    }

    /** Real data can raise the standard's faults that a check does not model, and a process may catch them by name. */
    private static void failByStandard(Context context, int from, Position position) {
        if (context.build().setting.monitored()) {
            context.instance().outline.caught().stream()
                    .filter(name -> name.getNamespaceURI().equals(Fault.STANDARD))
                    .forEach(name -> fail(context, from, Thrown.named(name), position, "has its data fail"));
        }
    }

    private static String fail(Context context, int from, Thrown thrown, Position position, String what) {
        String label = context.raise(from, "outage", thrown, position);
        if (context.build().setting.monitored()) {
            context.build().map.add(label, new Meaning.Outage());
        } else {
            context.build().spendOutage(label);
            context.instance().lifecycle.requireRunning(label);
        }
        context.decide(label, what, Optional.empty(), position);
        return label;
    }
}
