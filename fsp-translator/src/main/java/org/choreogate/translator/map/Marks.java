package org.choreogate.translator.map;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.Activity;

/** What queries and exports need to know of some labels, and a check does not. */
public final class Marks {
    private final IdentityHashMap<Activity, List<String>> runs = new IdentityHashMap<>();
    private final Map<String, Duration> timers = new HashMap<>();
    private final Set<String> events = new HashSet<>();

    public void addRun(Activity activity, String label) {
        runs.computeIfAbsent(activity, key -> new ArrayList<>(1)).add(label);
    }

    /** The labels at which a marked activity runs. One that holds a start activity has none. */
    public List<String> runs(Activity activity) {
        return runs.getOrDefault(activity, List.of());
    }

    public void addTimer(String label, Duration duration) {
        timers.put(label, duration);
    }

    /** The constant time that must have passed before the label can happen, if it ends a wait or fires an alarm. */
    public Optional<Duration> timer(String label) {
        return Optional.ofNullable(timers.get(label));
    }

    public void addEvent(String label) {
        events.add(label);
    }

    /** Whether the label fires the alarm of an event handler, whose time counts from the start of its thread. */
    public boolean isEvent(String label) {
        return events.contains(label);
    }
}
