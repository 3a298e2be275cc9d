package org.choreogate.bpel.wiring;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.Message;

/** What the processes do with their partner links. Each process is walked once, on first use. */
public final class Uses {
    private final Set<Party> walked = new HashSet<>();
    private final Map<End, Set<Use>> uses = new HashMap<>();
    private final Map<End, Set<String>> invoked = new HashMap<>();
    private final Map<End, Set<String>> taken = new HashMap<>();

    public enum Use {
        INVOKED,
        ASSIGNED,
        /** An activity waits for a message on it; an event handler does not. */
        AWAITED,
        STARTS,
        /** The first activity that uses it takes a message, so the partner opens the conversation. */
        ANSWERS,
        /** The first activity that uses it sends a message. */
        OPENS
    }

    public boolean has(End end, Use use) {
        return lookUp(uses, end).contains(use);
    }

    /** The operations that the process invokes on the link. */
    Set<String> invoked(End end) {
        return lookUp(invoked, end);
    }

    boolean takes(End end, String operation) {
        return lookUp(taken, end).contains(operation);
    }

    private <T> Set<T> lookUp(Map<End, Set<T>> table, End end) {
        if (walked.add(end.party())) {
            walk(end.party(), end.party().process().root());
        }
        return table.getOrDefault(end, Set.of());
    }

    private static void noteOperation(Map<End, Set<String>> table, Party party, Message message) {
        End.of(party, message.partnerLink()).ifPresent(end -> table.computeIfAbsent(end, key -> new HashSet<>())
                .add(message.operation().name()));
    }

    private void walk(Party party, Activity activity) {
        if (activity instanceof Activity.Invoke invoke) {
            note(party, invoke.request().partnerLink(), Use.OPENS, Use.INVOKED);
            noteOperation(invoked, party, invoke.request());
        } else if (activity instanceof Activity.Receive receive) {
            awaits(party, receive.message(), receive.createsInstance());
        } else if (activity instanceof Activity.Pick pick) {
            pick.messages().forEach(branch -> awaits(party, branch.message(), pick.createsInstance()));
        } else if (activity instanceof Activity.Assign assign) {
            for (Copy copy : assign.copies()) {
                if (copy.to() instanceof Copy.Endpoint endpoint) {
                    note(party, endpoint.partnerLink(), Use.ASSIGNED, Use.ASSIGNED);
                }
            }
        }
        if (activity instanceof Activity.Scope scope) {
            walk(party, scope.body());
            scope.handlers().events().forEach(event -> {
                note(party, event.message().partnerLink(), Use.ANSWERS, Use.ANSWERS);
                noteOperation(taken, party, event.message());
            });
            scope.handlers().activities().forEach(handler -> walk(party, handler));
        } else {
            activity.children().forEach(child -> walk(party, child));
        }
    }

    private void awaits(Party party, Message message, boolean starts) {
        noteOperation(taken, party, message);
        note(party, message.partnerLink(), Use.ANSWERS, Use.AWAITED);
        note(party, message.partnerLink(), Use.ANSWERS, starts ? Use.STARTS : Use.AWAITED);
    }

    private void note(Party party, String link, Use ifFirst, Use use) {
        End.of(party, link).ifPresent(end -> {
            Set<Use> known = uses.computeIfAbsent(end, key -> EnumSet.noneOf(Use.class));
            boolean first = !known.contains(Use.OPENS) && !known.contains(Use.ANSWERS);
            if (first) {
                known.add(ifFirst);
            }
            if (use != Use.ANSWERS) {
                known.add(use);
            }
        });
    }
}
