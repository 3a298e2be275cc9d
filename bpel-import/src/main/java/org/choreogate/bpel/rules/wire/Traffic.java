package org.choreogate.bpel.rules.wire;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.Message;

/** The message activities of one process, by partner link and operation, in document order. */
final class Traffic {
    record Port(String link, String operation) {
        static Port of(Message message) {
            return new Port(message.partnerLink(), message.operation().name());
        }
    }

    /** The first invoke of each operation. */
    final Map<Port, Message> invoked = new LinkedHashMap<>();

    final Map<Port, Message> taken = new HashMap<>();
    final Map<Port, List<Activity.Reply>> faultReplies = new LinkedHashMap<>();

    /** The links that are given the endpoint of another link, so that their own wires may go unused. */
    final Set<String> redirected = new HashSet<>();

    Traffic(BpelProcess process) {
        add(process.root());
    }

    private void add(Activity activity) {
        if (activity instanceof Activity.Invoke invoke) {
            invoked.putIfAbsent(Port.of(invoke.request()), invoke.request());
        } else if (activity instanceof Activity.Receive receive) {
            take(receive.message());
        } else if (activity instanceof Activity.Pick pick) {
            pick.messages().forEach(branch -> take(branch.message()));
        } else if (activity instanceof Activity.Scope scope) {
            scope.handlers().events().forEach(event -> take(event.message()));
        } else if (activity instanceof Activity.Reply reply && reply.fault().isPresent()) {
            faultReplies
                    .computeIfAbsent(Port.of(reply.message()), port -> new ArrayList<>())
                    .add(reply);
        } else if (activity instanceof Activity.Assign assign) {
            for (Copy copy : assign.copies()) {
                if (copy.from() instanceof Copy.PartnerEndpoint && copy.to() instanceof Copy.Endpoint endpoint) {
                    redirected.add(endpoint.partnerLink());
                }
            }
        }
        activity.children().forEach(this::add);
    }

    private void take(Message message) {
        taken.putIfAbsent(Port.of(message), message);
    }
}
