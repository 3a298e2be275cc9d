package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;

/** The notes that need no run to show them. */
final class StaticNotes {
    private StaticNotes() {}

    static List<Finding> uncorrelatedReceives(Collection<Outline> outlines) {
        List<Finding> findings = new ArrayList<>();
        for (Outline outline : outlines) {
            BpelProcess process = outline.process();
            if (process.routesByAddress() || process.isAbstract()) {
                continue;
            }
            for (Port port : outline.ports()) {
                for (Outline.Inbound taker : outline.inbound(port)) {
                    if (!outline.isStart(taker.activity())
                            && taker.message().correlations().isEmpty()) {
                        String message = process + " waits for " + port.operation()
                                + " without a correlation set, so the engine must find the instance by a session or an address";
                        findings.add(new Finding(
                                "uncorrelated-receive",
                                message,
                                taker.message().position(),
                                process + " " + port,
                                List.of(process.toString())));
                    }
                }
            }
        }
        return findings;
    }

    /** What an error or a bound cuts off is not dead, so only processes whose every conversation is exhausted count. */
    static List<Finding> deadActivities(Collection<Outline> outlines, List<ConversationCheck.Summary> summaries) {
        Set<Activity> reached = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<BpelProcess> uncertain = new HashSet<>();
        for (ConversationCheck.Summary summary : summaries) {
            if (!summary.unfinished().isEmpty()) {
                return List.of();
            }
            reached.addAll(summary.reached());
            if (!summary.isExhaustive()) {
                uncertain.addAll(summary.started());
            }
        }
        List<Finding> findings = new ArrayList<>();
        for (Outline outline : outlines) {
            if (!uncertain.contains(outline.process())) {
                findDead(outline.process(), outline.process().root(), reached, findings);
            }
        }
        return findings;
    }

    /** Fault, compensation and termination handlers are there for what the model leaves out, and are passed over. */
    private static void findDead(BpelProcess process, Activity parent, Set<Activity> reached, List<Finding> findings) {
        for (Activity child : Outline.forwardChildren(parent)) {
            if (reached.contains(child)) {
                findDead(process, child, reached, findings);
            } else if (!doesNothing(child) && !isImplied(child, parent)) {
                String name = child.header().name().orElse("this activity");
                findings.add(new Finding(
                        "dead-activity",
                        "no run of " + process + " reaches " + name,
                        child.header().position(),
                        process + " " + name,
                        List.of(process.toString())));
                if (parent instanceof Activity.Sequence) {
                    return;
                }
            }
        }
    }

    /** Whether the import has made the activity up for a construct that the user wrote otherwise. */
    private static boolean isImplied(Activity activity, Activity parent) {
        return activity.header().name().isEmpty()
                && activity.header().position().equals(parent.header().position());
    }

    private static boolean doesNothing(Activity activity) {
        return activity instanceof Activity.Empty
                || (activity instanceof Activity.Sequence
                        && activity.children().stream().allMatch(StaticNotes::doesNothing));
    }
}
