package org.choreogate.kafka.shard;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.choreogate.conformance.track.Sighting;
import org.choreogate.conformance.track.Stage;
import org.choreogate.conformance.track.Still;

/**
 * Keys that have appeared together, with their conversations and the events that wait to be judged. That is nearly
 * always one conversation. It lives on the shard of its root, and the addresses of its other keys point there.
 */
final class Group {
    private static final Comparator<Sighting> BY_TIME = Comparator.comparingLong(Sighting::time)
            .thenComparingLong(Sighting::source)
            .thenComparingLong(Sighting::number);

    final long root;
    /** When it was made. Of two groups the later joins the earlier, so pointers make no cycle. */
    final long rank;
    /** The addresses that lead here, each with the latest time at which it was named. */
    final Map<Long, Long> members = new LinkedHashMap<>();
    /** The events that some world has not had yet. */
    final NavigableSet<Sighting> waiting = new TreeSet<>(BY_TIME);

    /** The latest time of anything that has reached it. Until that has passed, a parcel may still name it. */
    long held;
    /** At least one, and the likeliest first. All have had equally many events. */
    List<World> worlds = List.of(World.EMPTY);

    boolean changed = true;

    record Member(long address, long named) {}

    record Saved(long rank, long held, List<Member> members, List<Sighting> waiting, List<World> worlds) {}

    Group(long root, long rank) {
        this.root = root;
        this.rank = rank;
    }

    Group(long root, Saved saved) {
        this(root, saved.rank());
        held = saved.held();
        saved.members().forEach(member -> members.put(member.address(), member.named()));
        waiting.addAll(saved.waiting());
        worlds = saved.worlds();
        changed = false;
    }

    Saved save() {
        List<Member> all = new ArrayList<>();
        members.forEach((address, named) -> all.add(new Member(address, named)));
        return new Saved(rank, held, all, List.copyOf(waiting), worlds);
    }

    void hold(long time) {
        held = Math.max(held, time);
        changed = true;
    }

    boolean hasConversations() {
        for (World world : worlds) {
            if (!world.conversations().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** The earliest time at which a deadline passes or a conversation has been silent for too long. */
    long due() {
        long due = Still.NEVER;
        for (World world : worlds) {
            for (Still still : world.conversations()) {
                due = Math.min(due, Math.min(still.due(), still.lastSeen() + Stage.IDLE_MILLIS));
            }
        }
        return due;
    }

    /** The members that nothing here, and nothing on its way, needs any more. */
    List<Long> unused(long horizon) {
        if (members.isEmpty()) {
            return List.of();
        }
        long before =
                waiting.isEmpty() ? horizon : Math.min(horizon, waiting.first().time());
        Set<Long> used = new HashSet<>();
        for (World world : worlds) {
            for (Still still : world.conversations()) {
                still.keys().forEach(key -> used.add(Sighting.address(key)));
                still.calls().forEach(call -> used.add(call.anchor()));
            }
        }
        return members.entrySet().stream()
                .filter(member -> member.getValue() < before && !used.contains(member.getKey()))
                .map(Map.Entry::getKey)
                .toList();
    }
}
