package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Position;
import org.choreogate.connector.Cell;
import org.choreogate.translator.plan.Outline;

/**
 * Whether correlation sets are initiated. No engine can route a message to a receive whose set is not, so that is a
 * {@code correlationViolation}. Sets that are plainly initiated before each such receive are not tracked.
 */
final class Correlations {
    private final Instance instance;
    private final Map<List<Object>, Cell<Boolean>> cells = new HashMap<>();

    Correlations(Instance instance) {
        this.instance = instance;
    }

    /** The names of the sets that a receive or pick may need before anything has initiated them. */
    static Set<String> doubtful(Activity root) {
        Set<String> doubtful = new HashSet<>();
        initiatedAfter(root, Set.of(), doubtful);
        return doubtful;
    }

    private static Set<String> initiatedAfter(Activity activity, Set<String> before, Set<String> doubtful) {
        Set<String> known = before;
        if (activity instanceof Activity.Receive receive) {
            known = take(receive.message(), before, doubtful);
        } else if (activity instanceof Activity.Invoke invoke) {
            known = plus(before, sets(invoke.request(), true));
        } else if (activity instanceof Activity.Reply reply) {
            known = plus(before, sets(reply.message(), true));
        } else if (activity instanceof Activity.Pick pick) {
            List<Set<String>> ends = new ArrayList<>();
            pick.messages()
                    .forEach(branch -> ends.add(
                            initiatedAfter(branch.activity(), take(branch.message(), before, doubtful), doubtful)));
            pick.alarms().forEach(alarm -> ends.add(initiatedAfter(alarm.activity(), before, doubtful)));
            known = ends.stream()
                    .limit(1)
                    .flatMap(Set::stream)
                    .filter(set -> ends.stream().allMatch(end -> end.contains(set)))
                    .collect(Collectors.toSet());
        } else {
            boolean runsAll = activity instanceof Activity.Sequence
                    || activity instanceof Activity.Flow
                    || (activity instanceof Activity.Scope
                            && activity.children().size() == 1);
            for (Activity child : activity.children()) {
                Set<String> after =
                        initiatedAfter(child, activity instanceof Activity.Sequence ? known : before, doubtful);
                known = runsAll ? plus(known, after) : before;
            }
        }
        return activity.header().targets().isEmpty() ? known : before;
    }

    private static Set<String> take(Message message, Set<String> before, Set<String> doubtful) {
        sets(message, false).stream().filter(set -> !before.contains(set)).forEach(doubtful::add);
        return plus(before, sets(message, true));
    }

    private static Set<String> plus(Set<String> known, Collection<String> more) {
        return known.containsAll(more)
                ? known
                : Stream.concat(known.stream(), more.stream()).collect(Collectors.toSet());
    }

    private static List<String> sets(Message message, boolean initiated) {
        return message.correlations().stream()
                .filter(use -> use.initiates() == initiated)
                .map(Message.Correlation::set)
                .toList();
    }

    private List<Cell<Boolean>> cells(Message message, boolean initiated, Context context) {
        return sets(message, initiated).stream()
                .filter(instance.structure.doubtfulSets()::contains)
                .map(set -> cells.computeIfAbsent(
                        List.of(set, instance.receiving.owner(Names.correlationSet(set), context)),
                        key -> instance.lastingCell(
                                "INITIATED", "Whether the correlation set " + set + " has its values.", false)))
                .toList();
    }

    /** Makes the label initiate the sets that the message does. */
    void initiate(String label, Message message, Context context) {
        cells(message, true, context).forEach(cell -> cell.set(label, true));
    }

    /** The state that initiates the sets of a message that is about to be sent. */
    int beforeSending(Message message, Context context, int next) {
        if (cells(message, true, context).isEmpty()) {
            return next;
        }
        int state = context.begin("correlate", "initiates a correlation set", message.position());
        initiate(context.strand().edge(state, "correlate", next), message, context);
        return state;
    }

    /** The state that raises the fault unless the sets of a receive or pick are initiated. */
    int beforeReceiving(Activity activity, Context context, int next) {
        List<Cell<Boolean>> needed = instance.outline.isStart(activity)
                ? List.of()
                : Outline.inboundMessages(activity).stream()
                        .flatMap(message -> cells(message, false, context).stream())
                        .distinct()
                        .toList();
        if (needed.isEmpty()) {
            return next;
        }
        Position position = activity.header().position();
        int state = context.begin("correlate", "needs a correlation set", position);
        String ready = context.strand().edge(state, "correlate", next);
        for (Cell<Boolean> cell : needed) {
            cell.require(ready, true);
            String label = context.raise(state, "throw", Thrown.of(Fault.standard("correlationViolation")), position);
            cell.require(label, false);
            context.decide(label, "needs a correlation set that nothing has initiated", Optional.empty(), position);
        }
        return state;
    }
}
