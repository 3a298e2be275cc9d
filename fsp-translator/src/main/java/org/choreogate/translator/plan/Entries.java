package org.choreogate.translator.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;

/**
 * The processes that open clients start for one conversation.
 *
 * @param alone whether the one entry is checked with all of its partners open
 */
public record Entries(List<Outline> outlines, boolean alone) {
    public Entries {
        outlines = List.copyOf(outlines);
    }

    public String name() {
        return String.join(" and ", parties());
    }

    /** The names of the processes. */
    public List<String> parties() {
        return outlines.stream().map(outline -> outline.process().toString()).toList();
    }

    public Set<BpelProcess> processes() {
        return outlines.stream().map(Outline::process).collect(Collectors.toSet());
    }

    /** Finds the entries of a deployment, and joins those of which one sends to an instance that it does not start. */
    public static List<Entries> of(Wiring wiring) {
        List<Outline> entries = wiring.outlines().stream()
                .filter(outline -> isEntry(wiring, outline))
                .toList();
        Map<Outline, List<Integer>> starters = new HashMap<>();
        List<Set<Outline>> needs = new ArrayList<>();
        for (Outline entry : entries) {
            Set<Outline> started = wiring.startedBy(entry);
            for (Outline outline : started) {
                starters.computeIfAbsent(outline, key -> new ArrayList<>()).add(needs.size());
            }
            needs.add(neededBy(wiring, started));
        }
        int[] leader = IntStream.range(0, entries.size()).toArray();
        for (int i = 0; i < entries.size(); i++) {
            for (Outline needed : needs.get(i)) {
                for (int other : starters.getOrDefault(needed, List.of())) {
                    if (!needed.hasSeveralStarts()
                            || needs.get(other).contains(needed)
                            || entries.get(other) == needed) {
                        leader[find(leader, other)] = find(leader, i);
                    }
                }
            }
        }
        Map<Integer, List<Outline>> groups = new LinkedHashMap<>();
        for (int i = 0; i < entries.size(); i++) {
            groups.computeIfAbsent(find(leader, i), key -> new ArrayList<>()).add(entries.get(i));
        }
        return groups.values().stream().map(group -> new Entries(group, false)).toList();
    }

    private static int find(int[] leader, int member) {
        int root = member;
        while (leader[root] != root) {
            leader[root] = leader[leader[root]];
            root = leader[root];
        }
        return root;
    }

    private static boolean isEntry(Wiring wiring, Outline outline) {
        return outline.startsItself()
                || outline.ports().stream()
                        .anyMatch(port -> outline.creates(port)
                                && wiring.clients(outline, port).isEmpty());
    }

    /** The processes that these send to, but cannot start, or cannot give all the start messages that they need. */
    private static Set<Outline> neededBy(Wiring wiring, Set<Outline> started) {
        Set<Outline> needed = new LinkedHashSet<>();
        Map<Outline, Set<Port>> supplied = new LinkedHashMap<>();
        for (Outline outline : started) {
            for (Wiring.Send send : wiring.sends(outline)) {
                if (send.providers().stream().noneMatch(provider -> started.contains(provider.outline()))) {
                    send.providers().forEach(provider -> needed.add(provider.outline()));
                }
                send.providers()
                        .forEach(provider -> supplied.computeIfAbsent(provider.outline(), key -> new HashSet<>())
                                .add(provider.port()));
            }
        }
        supplied.forEach((outline, ports) -> {
            if (lacksStart(outline, ports)) {
                needed.add(outline);
            }
        });
        return needed;
    }

    /** Whether the process has several start activities, and one of them gets none of these messages. */
    static boolean lacksStart(Outline outline, Set<Port> supplied) {
        if (!outline.hasSeveralStarts()) {
            return false;
        }
        IdentityHashMap<Activity, Boolean> served = new IdentityHashMap<>();
        for (Port port : outline.ports()) {
            for (Outline.Inbound taker : outline.inbound(port)) {
                if (outline.isStart(taker.activity())) {
                    served.merge(taker.activity(), supplied.contains(port), Boolean::logicalOr);
                }
            }
        }
        return served.containsValue(false);
    }
}
