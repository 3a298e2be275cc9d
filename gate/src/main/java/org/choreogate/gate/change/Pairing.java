package org.choreogate.gate.change;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.gate.party.Roster;
import org.choreogate.gate.party.Tie;
import org.choreogate.gate.party.Use;
import org.choreogate.gate.result.Change;
import org.choreogate.gate.result.Change.Effect;

/** Sorts the operations of a process's two versions by the old partner that they concern. */
final class Pairing {
    private final Comparison comparison;
    private final BpelProcess old;
    private final BpelProcess now;
    private final Map<String, String> newLinks;

    /** An operation in a direction, on a link under its new name. */
    record Key(String link, String operation, boolean provides) {}

    /** One partner's operations in both versions. */
    record Pair(Ledger.Subject subject, Map<Key, Use> before, Map<Key, Use> after) {}

    /** @param newLinks the new name of each old partner link */
    Pairing(Comparison comparison, BpelProcess old, BpelProcess now, Map<String, String> newLinks) {
        this.comparison = comparison;
        this.old = old;
        this.now = now;
        this.newLinks = newLinks;
    }

    private Key oldKey(Use use) {
        return new Key(newLinks.getOrDefault(use.link(), use.link()), use.name(), use.provides());
    }

    /** Open links of one organization are one partner, which may tie its messages on one link to those on another. */
    List<Pair> pairs() {
        Map<String, Map<Key, Use>> byPartner = new LinkedHashMap<>();
        Set<Key> known = new HashSet<>();
        for (Tie tie : comparison.oldRoster.ties(old)) {
            String partner =
                    tie.isOpen() ? comparison.newRoster.organizationOf(tie.partner(), tie.name()) : tie.partner();
            for (Use use : tie.uses()) {
                byPartner.computeIfAbsent(partner, key -> new LinkedHashMap<>()).put(oldKey(use), use);
                known.add(oldKey(use));
            }
        }
        Set<String> usedLinks = known.stream().map(Key::link).collect(Collectors.toSet());
        Map<String, List<Use>> byLink = new HashMap<>();
        for (Tie tie : comparison.newRoster.ties(now)) {
            tie.uses().forEach(use -> byLink.computeIfAbsent(use.link(), key -> new ArrayList<>())
                    .add(use));
            if (tie.uses().stream().noneMatch(use -> usedLinks.contains(use.link()))) {
                comparison.ledger.changes.add(new Change(
                        tie.name(),
                        tie.partner(),
                        Effect.SAFE,
                        "starts to exchange "
                                + tie.uses().stream().map(Use::name).distinct().collect(Collectors.joining(", "))));
            }
        }
        return byPartner.values().stream()
                .map(before -> pair(before, known, byLink))
                .toList();
    }

    /** A new operation on a shared link is left to the partners that have it. */
    private Pair pair(Map<Key, Use> before, Set<Key> known, Map<String, List<Use>> byLink) {
        String formerly = before.values().iterator().next().partner();
        List<Use> candidates = before.keySet().stream()
                .map(Key::link)
                .distinct()
                .flatMap(link -> byLink.getOrDefault(link, List.of()).stream())
                .toList();
        boolean isShared = candidates.stream().anyMatch(use -> !use.isOpen());
        boolean remains = candidates.stream().anyMatch(use -> use.partner().equals(formerly));
        Map<Key, Use> after = new LinkedHashMap<>();
        for (Use use : candidates) {
            Key key = new Key(use.link(), use.name(), use.provides());
            boolean isOwn = use.partner().equals(formerly) || use.isOpen() || !(isShared && remains);
            if (before.containsKey(key) || (isOwn && !known.contains(key))) {
                after.putIfAbsent(key, use);
            }
        }
        boolean isRenamed =
                !remains && !after.isEmpty() && before.values().stream().allMatch(Use::isOpen);
        String partner = isRenamed ? after.values().iterator().next().partner() : formerly;
        Effect gravest = gravest(partner, after.isEmpty() ? before.values() : after.values());
        return new Pair(new Ledger.Subject(now.toString(), partner, now.position(), gravest), before, after);
    }

    /**
     * A process of the deployment that this one calls is the only partner that it can have there, and the check itself
     * has judged the two. Anyone may start a process, but an organization can release its own together.
     */
    private Effect gravest(String partner, Collection<Use> uses) {
        if (uses.stream().anyMatch(Use::isOpen)) {
            return Effect.BREAKING;
        }
        if (uses.stream().noneMatch(Use::starts)) {
            return Effect.SAFE;
        }
        Roster roster = comparison.newRoster;
        return roster.organizationOf(partner).equals(roster.organizationOf(now.toString()))
                ? Effect.RISKY
                : Effect.BREAKING;
    }
}
