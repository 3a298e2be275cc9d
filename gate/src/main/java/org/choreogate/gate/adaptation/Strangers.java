package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.List;
import org.choreogate.bpel.engines.Origins;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Recall;
import org.choreogate.connector.adaptation.Advice;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Wiring;

/**
 * An open partner sends whatever is awaited, but not if advice has taken away every request that was meant for it: then
 * it has never heard of the conversation. A memory for each such link is 0 at first, 1 while all requests have been
 * lost, and 2 once a message has passed either way.
 */
final class Strangers {
    private final List<Origins.Role> links = new ArrayList<>();
    private final int firstMemory;

    Strangers(Wiring wiring, List<JoinPoint> points, int firstMemory) {
        this.firstMemory = firstMemory;
        points.stream()
                .filter(point -> point.onRequest().stream()
                        .flatMap(aspect -> aspect.adaptation().advice().stream())
                        .anyMatch(advice -> advice instanceof Advice.Drop || advice instanceof Advice.Refuse))
                .flatMap(point -> point.operation().senders().stream())
                .distinct()
                .filter(role -> wiring.outlines().stream()
                        .anyMatch(outline ->
                                outline.process().equals(role.process()) && callsBack(wiring, outline, role.link())))
                .forEach(links::add);
    }

    private static boolean callsBack(Wiring wiring, Outline outline, String link) {
        return !outline.startsOn(link)
                && outline.endpoints(link).size() == 1
                && outline.ports().stream()
                        .anyMatch(port -> port.link().equals(link)
                                && wiring.clients(outline, port).isEmpty());
    }

    List<Activity> reached(BpelProcess process, String link, Position position) {
        return Reminders.change(recalls(process, link, List.of(2, 2, 2)), position);
    }

    List<Activity> missed(BpelProcess process, String link, Position position) {
        return Reminders.change(recalls(process, link, List.of(1, 1, 2)), position);
    }

    List<Recall> admission(BpelProcess process, String link) {
        return recalls(process, link, List.of(2, Recall.BLOCKED, 2));
    }

    private List<Recall> recalls(BpelProcess process, String link, List<Integer> targets) {
        int number = links.indexOf(new Origins.Role(process, link, false));
        return number < 0 ? List.of() : List.of(new Recall(firstMemory + number, targets));
    }
}
