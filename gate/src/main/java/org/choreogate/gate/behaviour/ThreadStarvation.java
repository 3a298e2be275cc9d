package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Host;
import org.choreogate.bpel.settings.SettingsException;
import org.choreogate.gate.behaviour.ThreadHolds.Hold;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.plan.ModelTooLarge;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether concurrent conversations can fill some thread pools so that each needs one of those to go on.
 * Conversations meet only in the pools, so it adds up what each can hold, and builds no product of them.
 */
final class ThreadStarvation {
    private static final int MOST_SETS = 4_096;
    private static final int MOST_SUMS = 1_000_000;

    /** The threads that some conversations hold together on the hosts in question, and the last of them. */
    private record Sum(List<Integer> threads, int conversations, @Nullable Hold last) {}

    private ThreadStarvation() {}

    /** The host of each process that has one. */
    static Map<String, Host> placement(Deployment deployment) throws UnusableInputException {
        Set<String> names = deployment.processes().stream()
                .map(BpelProcess::toString)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Map<String, Host> placement = new HashMap<>();
        for (Host host : deployment.hosts()) {
            for (String process : host.processes()) {
                SettingsException.require("process", process, names, host.position());
                placement.put(process, host);
            }
        }
        return placement;
    }

    /** One finding for each smallest set of hosts that can starve. Throws {@link ModelTooLarge} past its limits. */
    static List<Finding> among(List<Hold> holds) {
        List<Finding> findings = new ArrayList<>();
        List<Set<Host>> starving = new ArrayList<>();
        for (Set<Host> full : candidates(holds)) {
            if (starving.stream().noneMatch(full::containsAll)) {
                List<Host> hosts =
                        full.stream().sorted(Comparator.comparing(Host::name)).toList();
                check(
                                hosts,
                                holds.stream()
                                        .filter(hold -> full.containsAll(hold.full()))
                                        .toList())
                        .ifPresent(finding -> {
                            starving.add(full);
                            findings.add(finding);
                        });
            }
        }
        return findings;
    }

    /** A set grows by what a conversation needs that holds threads in it, since others do not help to fill it. */
    private static List<Set<Host>> candidates(List<Hold> holds) {
        List<Set<Host>> sets =
                holds.stream().map(Hold::full).distinct().collect(Collectors.toCollection(ArrayList::new));
        Set<Set<Host>> seen = new HashSet<>(sets);
        for (int i = 0; i < sets.size(); i++) {
            for (Hold hold : holds) {
                Set<Host> larger = new HashSet<>(sets.get(i));
                if (larger.stream().anyMatch(host -> hold.held().getOrDefault(host, 0) > 0)
                        && larger.addAll(hold.full())
                        && seen.add(larger)) {
                    sets.add(larger);
                }
            }
            if (sets.size() > MOST_SETS) {
                throw new ModelTooLarge("too many hosts wait for each other");
            }
        }
        sets.sort(Comparator.comparingInt(Set::size));
        return sets;
    }

    private static Optional<Finding> check(List<Host> hosts, List<Hold> holds) {
        Host first = hosts.get(0);
        List<Sum> starved = sums(hosts, holds).stream()
                .filter(sum -> IntStream.range(0, hosts.size())
                        .allMatch(i -> sum.threads().get(i) >= hosts.get(i).threads()))
                .toList();
        return starved.stream().min(Comparator.comparingInt(Sum::conversations)).map(fewest -> {
            Hold hold = Objects.requireNonNull(fewest.last());
            int safe = 1
                    + starved.stream()
                            .mapToInt(sum -> sum.threads().get(0))
                            .max()
                            .orElseThrow();
            List<String> pools = hosts.stream()
                    .map(host -> host.name() + " (" + host.threads() + ")")
                    .toList();
            String message = (fewest.conversations() == 1
                            ? "one conversation, such as this of "
                            : fewest.conversations() + " conversations, such as this of ")
                    + hold.conversation() + ", can hold every thread of " + Phrases.and(pools)
                    + " in calls that need another to be answered; the smallest safe pool for " + first.name() + " is "
                    + safe;
            List<String> parties = hold.story().all(Meaning.Sent.class).stream()
                    .map(Meaning.Sent::to)
                    .toList();
            return hold.story()
                    .finding(
                            "thread-starvation",
                            message,
                            first.position(),
                            hosts.stream().map(Host::name).toList().toString(),
                            parties);
        });
    }

    /** Every total that the conversations can reach. Only the first host's is counted beyond its pool. */
    private static Collection<Sum> sums(List<Host> hosts, List<Hold> holds) {
        Sum none = new Sum(Collections.nCopies(hosts.size(), 0), 0, null);
        Map<List<Integer>, Sum> sums = new LinkedHashMap<>(Map.of(none.threads(), none));
        Map<Host, Map<List<Integer>, Hold>> byOrigin = new LinkedHashMap<>();
        holds.forEach(hold -> byOrigin.computeIfAbsent(hold.origin(), key -> new LinkedHashMap<>())
                .putIfAbsent(
                        hosts.stream()
                                .map(host -> hold.held().getOrDefault(host, 0))
                                .toList(),
                        hold));
        byOrigin.forEach((origin, options) -> {
            List<Sum> newest = List.copyOf(sums.values());
            for (int added = 0; added < origin.conversations() && !newest.isEmpty(); added++) {
                List<Sum> next = new ArrayList<>();
                for (Sum sum : newest) {
                    options.forEach((held, hold) -> {
                        List<Integer> threads = IntStream.range(0, hosts.size())
                                .mapToObj(i -> Math.min(
                                        sum.threads().get(i) + held.get(i),
                                        i == 0
                                                ? Integer.MAX_VALUE
                                                : hosts.get(i).threads()))
                                .toList();
                        Sum larger = new Sum(threads, sum.conversations() + 1, hold);
                        if (sums.putIfAbsent(threads, larger) == null) {
                            next.add(larger);
                        }
                    });
                }
                if (sums.size() > MOST_SUMS) {
                    throw new ModelTooLarge("the pools have too many threads to count together");
                }
                newest = next;
            }
        });
        return sums.values();
    }
}
