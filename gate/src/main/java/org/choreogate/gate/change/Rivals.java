package org.choreogate.gate.change;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.gate.party.Signal;
import org.choreogate.gate.party.Tie;
import org.choreogate.gate.result.Step;
import org.choreogate.translator.plan.Outline;

/**
 * Finds the requests that may or may not come while a process waits for another partner. A comparison must not count on
 * them to end a wait. Every other request is one that its own partner's comparison answers for.
 */
final class Rivals {
    private final Map<Signal, Set<String>> senders = new HashMap<>();
    private final Set<Signal> found = new LinkedHashSet<>();

    /** What lies in and below an activity. */
    private record Content(List<Signal> requests, boolean mayAbort) {}

    private Rivals() {}

    static Set<Signal> of(BpelProcess process, List<Tie> ties) {
        Rivals rivals = new Rivals();
        for (Tie tie : ties) {
            tie.signals().forEach(signal -> rivals.senders
                    .computeIfAbsent(signal, key -> new HashSet<>())
                    .add(tie.partner()));
        }
        rivals.visit(process.root());
        return rivals.found;
    }

    private Content visit(Activity activity) {
        List<Signal> own = Outline.inboundMessages(activity).stream()
                .map(message ->
                        new Signal(message.partnerLink(), message.operation().name(), Step.Kind.REQUEST, true))
                .toList();
        if (activity instanceof Activity.Scope || haveSeveralSenders(own)) {
            found.addAll(own);
        }
        List<Signal> requests = new ArrayList<>(own);
        boolean mayAbort = activity instanceof Activity.Exit || activity instanceof Activity.Throw;
        for (Activity child : activity.children()) {
            Content content = visit(child);
            requests.addAll(content.requests());
            mayAbort |= content.mayAbort();
        }
        if (activity instanceof Activity.Flow && mayAbort && haveSeveralSenders(requests)) {
            found.addAll(requests);
        }
        return new Content(requests, mayAbort);
    }

    private boolean haveSeveralSenders(List<Signal> requests) {
        return requests.stream().map(senders::get).distinct().count() > 1;
    }
}
