package org.choreogate.translator.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.Handlers;
import org.choreogate.bpel.model.Message;
import org.choreogate.translator.data.Evaluator;

/** What one process sends and takes, read off its text. */
public final class Outline {
    private final BpelProcess process;
    private final Function<Activity, Count> rounds;
    private final Set<Activity> startActivities = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Activity> leadingToStart = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Port, List<Inbound>> inbound = new LinkedHashMap<>();
    private final List<Activity.Invoke> invokes = new ArrayList<>();
    private final IdentityHashMap<Activity, Count> counts = new IdentityHashMap<>();
    private final Map<Port, Set<QName>> faultReplies = new HashMap<>();
    private final Map<String, Set<String>> redirections = new HashMap<>();
    private final IdentityHashMap<Activity, Integer> numbers = new IdentityHashMap<>();
    private final Set<Activity> serving = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<String> invokedLinks = new HashSet<>();
    private final Set<QName> caught = new LinkedHashSet<>();
    private final Set<Port> creating = new HashSet<>();
    private final Set<Port> continuing = new HashSet<>();

    /** A receive, an onMessage or an onEvent, and the activity that it belongs to. */
    public record Inbound(Activity activity, Message message) {}

    /** @param rounds how often a loop runs its body */
    Outline(BpelProcess process, Function<Activity, Count> rounds) {
        this.process = process;
        this.rounds = rounds;
        if (!findStarts(process.root(), true)) {
            findStarts(process.root(), false);
        }
        collect(process.root(), Count.ONCE);
    }

    public BpelProcess process() {
        return process;
    }

    /** Abstract processes need not mark their start, so without a mark the first receive is taken for it. */
    private boolean findStarts(Activity activity, boolean marked) {
        boolean found = false;
        if (activity instanceof Activity.Receive || activity instanceof Activity.Pick) {
            found = !marked
                    || (activity instanceof Activity.Receive receive && receive.createsInstance())
                    || (activity instanceof Activity.Pick pick && pick.createsInstance());
            if (found) {
                startActivities.add(activity);
            }
        } else {
            for (Activity child :
                    activity instanceof Activity.Scope scope ? List.of(scope.body()) : activity.children()) {
                found |= (marked || child.header().targets().isEmpty()) && findStarts(child, marked);
                if (activity instanceof Activity.Sequence && (found || communicates(child))) {
                    break;
                }
            }
        }
        if (found) {
            leadingToStart.add(activity);
        }
        return found;
    }

    private static boolean communicates(Activity activity) {
        return activity instanceof Activity.Invoke
                || !inboundMessages(activity).isEmpty()
                || activity.children().stream().anyMatch(Outline::communicates);
    }

    /** The messages that the activity itself takes, not those of its children. */
    public static List<Message> inboundMessages(Activity activity) {
        if (activity instanceof Activity.Receive receive) {
            return List.of(receive.message());
        }
        if (activity instanceof Activity.Pick pick) {
            return pick.messages().stream()
                    .map(Activity.Pick.OnMessage::message)
                    .toList();
        }
        if (activity instanceof Activity.Scope scope) {
            return scope.handlers().events().stream()
                    .map(Handlers.OnEvent::message)
                    .toList();
        }
        return List.of();
    }

    private void collect(Activity activity, Count count) {
        counts.put(activity, count);
        numbers.put(activity, numbers.size());
        if (isEndless(activity)) {
            serving.addAll(firstReceives(activity));
        }
        for (Message message : inboundMessages(activity)) {
            inbound.computeIfAbsent(Port.of(message), key -> new ArrayList<>(1)).add(new Inbound(activity, message));
            if (isStart(activity)) {
                creating.add(Port.of(message));
            }
            if (runsInInstance(activity)) {
                continuing.add(Port.of(message));
            }
        }
        if (activity instanceof Activity.Invoke invoke) {
            invokes.add(invoke);
            invokedLinks.add(invoke.request().partnerLink());
        } else if (activity instanceof Activity.Reply reply && reply.fault().isPresent()) {
            faultReplies
                    .computeIfAbsent(Port.of(reply.message()), key -> new LinkedHashSet<>())
                    .add(reply.fault().get());
        } else if (activity instanceof Activity.Assign assign) {
            for (Copy copy : assign.copies()) {
                if (copy.to() instanceof Copy.Endpoint to && copy.from() instanceof Copy.PartnerEndpoint from) {
                    redirections
                            .computeIfAbsent(to.partnerLink(), key -> new LinkedHashSet<>())
                            .add(from.partnerLink());
                }
            }
        } else if (activity instanceof Activity.Scope scope) {
            scope.handlers().catches().forEach(handler -> handler.faultName().ifPresent(caught::add));
        }
        for (Activity child : activity.children()) {
            collect(child, count.times(timesInside(activity, child)));
        }
    }

    private static List<Activity> firstReceives(Activity activity) {
        if (activity instanceof Activity.Receive || activity instanceof Activity.Pick) {
            return List.of(activity);
        }
        List<Activity> children =
                activity instanceof Activity.Scope scope ? List.of(scope.body()) : activity.children();
        return children.stream()
                .filter(Outline::communicates)
                .limit(activity instanceof Activity.Sequence ? 1 : children.size())
                .flatMap(child -> firstReceives(child).stream())
                .toList();
    }

    /** Whether the activity waits for the next request in a loop that has no end by design. */
    public boolean serves(Activity activity) {
        return serving.contains(activity);
    }

    /** The activity's place in document order. */
    public int number(Activity activity) {
        return Objects.requireNonNull(numbers.get(activity));
    }

    /** Whether a message on this link can create an instance. */
    public boolean startsOn(String link) {
        return creating.stream().anyMatch(port -> port.link().equals(link));
    }

    private Count timesInside(Activity parent, Activity child) {
        if (parent instanceof Activity.Scope scope) {
            boolean repeats = scope.handlers().events().stream().anyMatch(event -> event.scope() == child)
                    || scope.handlers().alarms().stream().anyMatch(alarm -> alarm.repeats() && alarm.scope() == child);
            return repeats ? Count.REPEATEDLY : Count.ONCE;
        }
        return isLoop(parent) ? rounds.apply(parent) : Count.ONCE;
    }

    /** Whether the activity is a loop whose condition is a constant that never ends it. */
    public static boolean isEndless(Activity activity) {
        return activity instanceof Activity.While loop
                ? Evaluator.constantTruth(loop.condition().term()).orElse(false)
                : activity instanceof Activity.RepeatUntil repeat
                        && !Evaluator.constantTruth(repeat.condition().term()).orElse(true);
    }

    /** The children of an activity but for a scope's fault, compensation and termination handlers. */
    public static List<Activity> forwardChildren(Activity activity) {
        if (!(activity instanceof Activity.Scope scope)) {
            return activity.children();
        }
        Handlers handlers = scope.handlers();
        return scope.children()
                .subList(0, 1 + handlers.events().size() + handlers.alarms().size());
    }

    public static boolean isLoop(Activity activity) {
        return activity instanceof Activity.While
                || activity instanceof Activity.RepeatUntil
                || activity instanceof Activity.ForEach;
    }

    /** How often one instance can run the activity. */
    public Count count(Activity activity) {
        return counts.getOrDefault(activity, Count.ONCE);
    }

    public boolean isStart(Activity activity) {
        return startActivities.contains(activity);
    }

    /** Whether the activity is a start activity or holds one. */
    public boolean leadsToStart(Activity activity) {
        return leadingToStart.contains(activity);
    }

    /** Whether woven adaptations make it depend on, or change, what its whole conversation remembers. */
    public boolean recalls() {
        return recalls(process().root());
    }

    private static boolean recalls(Activity activity) {
        if (activity instanceof Activity.If choice && choice.recalls()) {
            return true;
        }
        for (Activity child : activity.children()) {
            if (recalls(child)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the process begins by sending, as an abstract initiator does. */
    public boolean startsItself() {
        return startActivities.isEmpty();
    }

    /** Whether an instance has several start activities, of which the first to get its message creates it. */
    public boolean hasSeveralStarts() {
        return startActivities.size() > 1;
    }

    public Set<Port> ports() {
        return Collections.unmodifiableSet(inbound.keySet());
    }

    public List<Inbound> inbound(Port port) {
        return inbound.getOrDefault(port, List.of());
    }

    /** Whether a message for this port can create an instance. */
    public boolean creates(Port port) {
        return creating.contains(port);
    }

    /** Whether an instance that is running can take a message for this port. */
    public boolean continues(Port port) {
        return continuing.contains(port);
    }

    /** Whether the activity can run when the instance exists already. */
    public boolean runsInInstance(Activity activity) {
        return !isStart(activity) || hasSeveralStarts() || count(activity).mayExceed(1);
    }

    public List<Activity.Invoke> invokes() {
        return Collections.unmodifiableList(invokes);
    }

    public boolean invokesOn(String link) {
        return invokedLinks.contains(link);
    }

    public Set<QName> faultReplies(Port port) {
        return faultReplies.getOrDefault(port, Set.of());
    }

    /** The names of the faults that the process catches anywhere. */
    public Set<QName> caught() {
        return Collections.unmodifiableSet(caught);
    }

    /** The link itself, then each link whose endpoint may be copied to it. */
    public List<String> endpoints(String link) {
        List<String> links = new ArrayList<>(List.of(link));
        for (int i = 0; i < links.size(); i++) {
            for (String source : redirections.getOrDefault(links.get(i), Set.of())) {
                if (!links.contains(source)) {
                    links.add(source);
                }
            }
        }
        return links;
    }
}
