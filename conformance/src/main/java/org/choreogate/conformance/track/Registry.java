package org.choreogate.conformance.track;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.Key;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.contract.Ledger;
import org.jspecify.annotations.Nullable;

/** Which conversation an event belongs to, under which version, and which conversations must go. */
final class Registry {
    /** How many processes the older versions may have together, before only open conversations keep one. */
    private static final int OLDER_PROCESSES = 20_000;

    /** A version without any process takes about as much memory as so many of them. */
    private static final int OVERHEAD = 100;

    final Table table = new Table();
    final Deadlines deadlines = new Deadlines();
    /** The current version first, then those that stored conversations still follow. */
    volatile List<Version> versions = List.of();

    /** How many of the latest versions stay although no stored conversation follows them. */
    int keptVersions = 1;

    final Map<String, Strays> strays = new HashMap<>();
    private final Options options;
    private final Consumer<Counter> count;

    Registry(Options options, Consumer<Counter> count) {
        this.options = options;
        this.count = count;
    }

    void add(Version version, boolean isCurrent) {
        bind(version);
        List<Version> all = new ArrayList<>(versions);
        all.add(isCurrent ? 0 : all.size(), version);
        versions = List.copyOf(all);
    }

    void bind(Version version) {
        version.model.routes().forEach(route -> version.strays.add(strays(Event.nameOf(version.model, route))));
    }

    Strays strays(String route) {
        return strays.computeIfAbsent(route, key -> new Strays());
    }

    /** The conversation that has any of the event's keys. If several have, they are one from now on. */
    @Nullable
    Conversation find(Event event, @Nullable Conversation known) {
        Conversation found = known;
        for (Key key : event.keys()) {
            Conversation other = table.find(key);
            for (int i = 1; other == null && i < versions.size() && key.fromProperties(); i++) {
                int route = versions.get(i).number(event.route());
                other = route < 0
                        ? null
                        : table.find(new Key(versions.get(i).route(route).scope(), key.type(), key.value()));
            }
            found = found == null ? other : other == null || other == found ? found : merge(found, other);
        }
        return found;
    }

    /** Whether it is over, and an instance of one of its processes goes on in the other, under a key that is used again. */
    private static boolean givesWay(Conversation old, Conversation other) {
        return isOver(old)
                && !isOver(other)
                && old.standing != null
                && other.standing != null
                && old.standing.overlaps(other.standing);
    }

    private static boolean isOver(Conversation conversation) {
        return conversation.standing != null
                && conversation.standing.isOver()
                && conversation.calls.isEmpty()
                && !conversation.isOpen();
    }

    private Conversation merge(Conversation one, Conversation other) {
        if (givesWay(one, other) || givesWay(other, one)) {
            drop(isOver(one) ? one : other);
            return isOver(one) ? other : one;
        }
        Conversation first = one.born <= other.born ? one : other;
        Conversation second = first == one ? other : one;
        boolean sameVersion = first.version == second.version;
        drop(second);
        second.mergedInto = first;
        first.standing = sameVersion && first.standing != null && second.standing != null
                ? first.standing.merge(second.standing)
                : null;
        first.ledger = sameVersion ? first.ledger.merge(second.ledger) : Ledger.UNKNOWN;
        first.scenarios = Prohibitions.joined(first.scenarios, sameVersion ? second.scenarios : new int[0]);
        if (sameVersion) {
            Arrays.stream(second.history).forEach(first::record);
            second.calls.forEach(call -> first.calls = Conversation.plus(first.calls, call));
        }
        first.replayable = false;
        second.keys.forEach(key -> table.learn(first, key));
        table.touch(first);
        return first;
    }

    /** Stores the conversation under the event's keys, and makes room for it. The object must not change after this. */
    void store(Conversation conversation, Event event) {
        for (Key key : event.keys()) {
            table.learn(conversation, key);
        }
        if (event.id() != null && conversation.standing != null) {
            table.learn(conversation, event.id());
        }
        table.touch(conversation);
        table.rest(conversation);
        trim();
    }

    void trim() {
        while (table.size() > options.maxConversations()) {
            Table.Queue queue = table.settled.size == 0 ? table.open : table.settled;
            if (!table.removeOldestIfPacked(queue)) {
                drop(Objects.requireNonNull(queue.oldest()));
            }
            countEviction(queue);
        }
    }

    void evict(Conversation conversation) {
        countEviction(conversation.queue);
        drop(conversation);
    }

    private void countEviction(Table.@Nullable Queue queue) {
        if (queue == table.open) {
            count.accept(Counter.CONVERSATIONS_EVICTED);
        }
    }

    void drop(Conversation conversation) {
        table.remove(conversation);
        conversation.timers.forEach(deadlines::cancel);
    }

    /** A conversation that may have ended is kept for late messages, which is not worth any number of models. */
    void forgetSettledOfOldestVersions() {
        Set<Version> oldest = new HashSet<>();
        int weight = 0;
        for (Version version : versions.subList(1, versions.size())) {
            if (weight >= OLDER_PROCESSES) {
                oldest.add(version);
            }
            weight += OVERHEAD + version.model.processes().size();
        }
        for (int slot : oldest.isEmpty() ? new int[0] : table.settled.slots()) {
            if (oldest.contains(table.likeness(slot).version)) {
                drop(table.unpack(slot));
            }
        }
    }

    void forgetUnusedVersions() {
        List<Version> all = versions;
        if (all.size() > keptVersions) {
            table.shelf.forgetLikenesses();
            versions = all.stream()
                    .filter(version -> all.indexOf(version) < keptVersions || version.users > 0)
                    .toList();
        }
    }
}
