package org.choreogate.gate.change;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.PartnerLink;

/** Which process of a new deployment succeeds which old one, and which of its partner links succeeds which. */
final class Succession {
    private Succession() {}

    /**
     * By qualified name, and what is left by local name. Namesakes are paired in order. The old version may lie inside
     * the new one's folder, and must not pass for its own successor where there is another.
     */
    static Map<BpelProcess, BpelProcess> ofProcesses(Deployment old, Deployment now) {
        Set<String> oldFiles = old.origins().parties().stream()
                .map(party -> party.document().file().key())
                .collect(Collectors.toSet());
        List<BpelProcess> candidates = now.origins().parties().stream()
                .sorted(Comparator.comparing(
                        party -> oldFiles.contains(party.document().file().key())))
                .map(Party::process)
                .toList();
        return match(old.processes(), candidates, List.of(BpelProcess::name, BpelProcess::toString));
    }

    /** By name, and what is left by port types. */
    static Map<String, String> ofLinks(BpelProcess old, BpelProcess now) {
        Map<String, String> names = new HashMap<>();
        match(links(old), links(now), List.of(PartnerLink::name, Succession::types))
                .forEach((was, is) -> names.put(was.name(), is.name()));
        return names;
    }

    private static Object types(PartnerLink link) {
        return link.myPortType().isEmpty() && link.partnerPortType().isEmpty()
                ? link
                : List.of(link.myPortType(), link.partnerPortType());
    }

    private static List<PartnerLink> links(BpelProcess process) {
        Map<String, PartnerLink> links = new LinkedHashMap<>();
        Deque<Activity> open = new ArrayDeque<>(List.of(process.root()));
        while (!open.isEmpty()) {
            Activity activity = open.remove();
            if (activity instanceof Activity.Scope scope) {
                scope.declarations().partnerLinks().forEach(link -> links.putIfAbsent(link.name(), link));
            }
            open.addAll(activity.children());
        }
        return List.copyOf(links.values());
    }

    private static <T> Map<T, T> match(List<T> old, List<T> now, List<Function<T, Object>> keys) {
        Map<T, T> pairs = new HashMap<>();
        for (Function<T, Object> key : keys) {
            Set<T> taken = new HashSet<>(pairs.values());
            Map<Object, Deque<T>> free = new HashMap<>();
            now.stream().filter(one -> !taken.contains(one)).forEach(one -> free.computeIfAbsent(
                            key.apply(one), unused -> new ArrayDeque<>())
                    .add(one));
            for (T one : old) {
                Deque<T> candidates = free.get(key.apply(one));
                if (!pairs.containsKey(one) && candidates != null && !candidates.isEmpty()) {
                    pairs.put(one, candidates.remove());
                }
            }
        }
        return pairs;
    }
}
