package org.choreogate.conformance.track;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.contract.Tree;
import org.choreogate.conformance.model.MonitorModel;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Tracker} as a function from a few conversations to what they become. A node of a cluster keeps the
 * conversations itself, and tries events in each order that the clocks allow. It is for one thread.
 */
public final class Stage {
    private static final Options OPTIONS = Options.DEFAULT.withMaxConversations(Integer.MAX_VALUE);
    private static final MonitorModel NOTHING =
            new MonitorModel(List.of(), List.of(), List.of(), List.of(), List.of(), List.of());

    /** How long a conversation is kept after its last message. */
    public static final long IDLE_MILLIS = OPTIONS.idleTimeout().toMillis();

    private final LongFunction<Optional<MonitorModel>> models;
    private final Doubts doubts;
    private final Map<Long, Stills> prepared = new HashMap<>();
    private final List<Counter> counts = new ArrayList<>();
    private final Tracker tracker = new Tracker(new Version(NOTHING, Set.of()), OPTIONS, counts::add);
    private final Registry registry = tracker.registry;

    // What is on the stage. Nothing is, between two calls.
    private final Map<Conversation, Stills> cast = new LinkedHashMap<>();
    private final Map<Call, Still.Awaited> calls = new HashMap<>();
    private final List<Violation> findings = new ArrayList<>();

    /**
     * @param findings about the message itself
     * @param lapses about what has not come in time
     * @param strays what the other conversations should know of the message, if it is a request on {@code route}
     */
    public record Step(
            List<Still> after,
            List<Violation> findings,
            List<Violation> lapses,
            List<Counter> counts,
            String route,
            List<Doubts.Stray> strays) {}

    public Stage(LongFunction<Optional<MonitorModel>> models, Doubts doubts) {
        this.models = models;
        this.doubts = doubts;
        registry.table.packs = false;
    }

    public boolean knows(long model) {
        return stills(model) != null;
    }

    public void forget(long model) {
        prepared.remove(model);
    }

    /**
     * The event's model must be known.
     *
     * @param lenient whether to ask for strays, which can only excuse a finding
     */
    public Step play(List<Still> before, Sighting seen, boolean lenient) {
        Stills stills = Objects.requireNonNull(stills(seen.model()));
        Version version = stills.version;
        enter(before, version, seen.time(), lenient);
        Event event = new Event(
                version.name(seen.route()),
                seen.kind(),
                seen.fault(),
                seen.keys(),
                seen.id(),
                seen.time(),
                seen.addressed());
        List<Violation> lapses = new ArrayList<>(0);
        List<Doubts.Stray> noted = new ArrayList<>(1);
        if (seen.kind() == Event.Kind.REQUEST) {
            request(stills, seen, event, noted);
        } else {
            outcome(seen, event, lapses);
        }
        return leave(List.copyOf(findings), lapses, event.route(), noted, lenient);
    }

    private void request(Stills stills, Sighting seen, Event event, List<Doubts.Stray> noted) {
        Strays strays = stills.version.strays.get(seen.route());
        tracker.requests = seen.time() - 1;
        Call call = tracker.begin(stills.version, event, Tree.HIDDEN, findings).call();
        if (call != null) {
            cast.putIfAbsent(call.conversation, stills);
            calls.put(call, new Still.Awaited(seen.call(), seen.anchor(), call.route, false, Still.NEVER));
        }
        if (strays.keyless == seen.time()) {
            noted.add(Doubts.Stray.KEYLESS);
        }
        if (strays.foreign == seen.time()) {
            noted.add(Doubts.Stray.FOREIGN);
        }
        if (strays.proven) {
            noted.add(Doubts.Stray.PROVEN);
        }
        strays.clear();
    }

    /** An outcome whose request is not known says nothing. */
    private void outcome(Sighting seen, Event event, List<Violation> lapses) {
        Call call = callOf(seen, event.route());
        if (call == null) {
            return;
        }
        Deadlines.Timer timer = call.timer;
        if (timer != null && timer.due() < seen.time() && call.conversation.timers.contains(timer)) {
            tracker.lapse(timer, lapses);
        }
        tracker.end(call, event, Tree.HIDDEN, findings);
    }

    /** A one-way call is not kept, so one that fails is found by its key. */
    private @Nullable Call callOf(Sighting seen, String name) {
        for (Map.Entry<Call, Still.Awaited> open : calls.entrySet()) {
            if (open.getValue().call() == seen.call()) {
                return open.getKey();
            }
        }
        for (Conversation conversation : cast.keySet()) {
            int route = conversation.version.number(name);
            if (route >= 0
                    && !conversation.version.route(route).signature().hasReply()
                    && conversation.keys.stream().anyMatch(key -> Sighting.address(key) == seen.anchor())) {
                return new Call(conversation, route);
            }
        }
        return null;
    }

    /** Reports what was due before this time, and drops what has long been silent. */
    public Step sweep(List<Still> before, long time) {
        enter(before.stream().sorted(Comparator.comparingLong(Still::lastSeen)).toList(), null, time, true);
        tracker.sweep(time, false, findings);
        cast.keySet().stream()
                .filter(keyless -> keyless.keys.isEmpty() && keyless.lastSeen < time - IDLE_MILLIS)
                .forEach(keyless -> {
                    registry.drop(keyless);
                    keyless.calls = List.of();
                });
        return leave(List.of(), List.copyOf(findings), "", List.of(), true);
    }

    /** The same conversations, whose order is no longer judged. */
    public Step abandon(List<Still> before) {
        enter(before, null, 0, false);
        cast.keySet().forEach(this::abandon);
        return leave(List.of(), List.of(), "", List.of(), false);
    }

    private void abandon(Conversation conversation) {
        if (conversation.standing != null && !conversation.degraded) {
            conversation.degraded = true;
            counts.add(Counter.CONVERSATIONS_UNJUDGED);
        }
        conversation.standing = null;
        conversation.scenarios = new int[0];
        conversation.timers.stream().filter(timer -> !timer.isReply()).forEach(registry.deadlines::cancel);
    }

    /** Conversations that allow whatever either list allows, if the lists are alike enough. */
    public Optional<List<Still>> either(List<Still> one, List<Still> other) {
        if (one.size() != other.size()) {
            return Optional.empty();
        }
        List<Still> all = new ArrayList<>();
        for (Still still : one) {
            Stills stills = stills(still.model());
            other.stream()
                    .map(candidate -> stills == null ? null : stills.either(still, candidate))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(all::add);
        }
        return all.size() == one.size() ? Optional.of(all) : Optional.empty();
    }

    private void enter(List<Still> before, @Nullable Version current, long time, boolean lenient) {
        List<Version> versions = new ArrayList<>(1);
        if (current != null) {
            versions.add(current);
        }
        for (Still still : before) {
            Stills stills = stills(still.model());
            if (stills != null) {
                Conversation conversation = stills.thaw(still, registry, calls);
                cast.put(conversation, stills);
                if (!versions.contains(stills.version)) {
                    versions.add(stills.version);
                }
                if (doubts.hasHole(still.born(), time)) {
                    excuse(conversation, time);
                }
            }
        }
        registry.versions = versions;
        versions.forEach(version -> version.ignoresDirectCalls = !lenient);
        if (lenient) {
            registry.strays.forEach((route, strays) -> {
                strays.keyless = doubts.latest(Doubts.Stray.KEYLESS, route, time);
                strays.foreign = doubts.latest(Doubts.Stray.FOREIGN, route, time);
                strays.proven = doubts.latest(Doubts.Stray.PROVEN, route, time) >= 0;
            });
        }
    }

    /** A reply is still overdue if nothing was lost since its request. */
    private void excuse(Conversation conversation, long time) {
        abandon(conversation);
        for (Deadlines.Timer timer : conversation.timers) {
            long allowed = Objects.requireNonNull(
                            conversation.version.route(timer.route()).deadline())
                    .millis();
            if (doubts.hasHole(timer.due() - allowed, Math.min(time, timer.due()))) {
                registry.deadlines.cancel(timer);
            }
        }
    }

    private Step leave(
            List<Violation> about, List<Violation> lapses, String route, List<Doubts.Stray> noted, boolean lenient) {
        List<Still> after = new ArrayList<>(cast.size());
        cast.forEach((conversation, stills) -> {
            boolean isWaiting = !conversation.calls.isEmpty() || !conversation.timers.isEmpty();
            if (conversation.mergedInto == null
                    && (conversation.queue != null || (conversation.keys.isEmpty() && isWaiting))) {
                after.add(stills.freeze(conversation, born(conversation), calls));
            }
            registry.drop(conversation);
        });
        Step step = new Step(after, about, lapses, List.copyOf(counts), route, noted);
        cast.clear();
        calls.clear();
        counts.clear();
        findings.clear();
        if (lenient) {
            registry.strays.values().forEach(Strays::clear);
        }
        return step;
    }

    /** One that goes on beside an earlier one under the same key has missed whatever that one has. */
    private long born(Conversation conversation) {
        return conversation.replayable || conversation.history.length > 1
                ? conversation.born
                : cast.keySet().stream().mapToLong(one -> one.born).min().orElseThrow();
    }

    private @Nullable Stills stills(long model) {
        Stills stills = prepared.get(model);
        if (stills == null) {
            stills = models.apply(model)
                    .map(found -> new Stills(model, new Version(found, Set.of())))
                    .orElse(null);
            if (stills != null) {
                registry.bind(stills.version);
                prepared.put(model, stills);
            }
        }
        return stills;
    }
}
