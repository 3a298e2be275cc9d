package org.choreogate.bpel.wiring;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.choreogate.bpel.files.Nearest;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.lower.Party;

/**
 * What the descriptors say, in terms that all engines share: links send to addresses and listen at them, and one
 * address may forward to others. Where a checkout uses an address several times, the nearest use is meant.
 */
public final class Routes {
    private static final int LONGEST_ROUTE = 1000;

    private final Set<Party> described = new HashSet<>();
    private final Set<End> undescribed = new HashSet<>();
    private final Map<End, List<String>> targets = new HashMap<>();
    private final Map<String, Nearest<End>> listeners = new HashMap<>();
    private final Map<String, Nearest<Forward>> forwards = new HashMap<>();
    private final Map<String, Set<End>> sharers = new HashMap<>();

    private record Forward(SourceFile descriptor, List<String> addresses, boolean forOthers) {}

    /** @param publishes whether every one of them gets each message */
    record Reached(List<End> ends, boolean publishes) {}

    /** A descriptor covers this process, so what it leaves out is not guessed from the types. */
    public void describe(Party party) {
        described.add(party);
    }

    /** The descriptor says too little about this link to tell where it leads. */
    public void leaveToTypes(End end) {
        undescribed.add(end);
    }

    /** The link sends to the first of the addresses at which anyone listens. */
    public void send(End end, List<String> addresses) {
        targets.putIfAbsent(end, List.copyOf(addresses));
    }

    public void listen(End end, String address) {
        listeners
                .computeIfAbsent(address, key -> new Nearest<>())
                .put(end.party().document().file(), end);
    }

    /** A message that reaches this listener also reaches the others that share the address, wherever they lie. */
    public void share(End end, String address) {
        sharers.computeIfAbsent(address, key -> new LinkedHashSet<>()).add(end);
    }

    /** Messages go on to the first of the addresses at which anyone listens. */
    public void forward(SourceFile descriptor, String address, List<String> addresses) {
        add(address, new Forward(descriptor, addresses, false));
    }

    /** The same, but not for messages that come from the descriptor itself. */
    public void forwardForOthers(SourceFile descriptor, String address, List<String> addresses) {
        add(address, new Forward(descriptor, addresses, true));
    }

    private void add(String address, Forward forward) {
        forwards.computeIfAbsent(address, key -> new Nearest<>()).put(forward.descriptor, forward);
    }

    List<String> targets(End end) {
        return targets.getOrDefault(end, List.of());
    }

    /** The addresses that forward to others. */
    Set<String> forwarded() {
        return forwards.keySet();
    }

    /** The addresses that others forward to. */
    List<String> onward() {
        return forwards.values().stream()
                .flatMap(nearest -> nearest.all().stream())
                .flatMap(forward -> forward.addresses.stream())
                .toList();
    }

    /** For each link that listens, every address that leads to it. */
    Map<End, List<String>> addressesOfListeners() {
        Map<End, List<String>> addresses = new HashMap<>();
        BiConsumer<End, String> add = (end, address) ->
                addresses.computeIfAbsent(end, key -> new ArrayList<>()).add(address);
        listeners.forEach((address, ends) -> ends.all().forEach(end -> add.accept(end, address)));
        forwards.forEach((address, all) -> all.all()
                .forEach(forward -> follow(forward.descriptor, forward.addresses, new HashSet<>())
                        .forEach(end -> add.accept(end, address))));
        return addresses;
    }

    boolean isDescribed(End end) {
        return described.contains(end.party()) && !undescribed.contains(end);
    }

    boolean isBound(End end) {
        return targets.containsKey(end);
    }

    Reached reached(End end) {
        List<String> addresses = targets.getOrDefault(end, List.of());
        Set<End> ends = follow(end.party().document().file(), addresses, new HashSet<>());
        for (String address : addresses) {
            Set<End> sharing = sharers.getOrDefault(address, Set.of());
            if (!Collections.disjoint(sharing, ends)) {
                ends.addAll(sharing);
                return new Reached(List.copyOf(ends), true);
            }
        }
        return new Reached(List.copyOf(ends), false);
    }

    /** Everyone who listens where the link sends, near or far. */
    List<End> allListeners(End end) {
        return targets.getOrDefault(end, List.of()).stream()
                .flatMap(address -> listenersAt(address).all().stream())
                .toList();
    }

    private Nearest<End> listenersAt(String address) {
        return listeners.getOrDefault(address, new Nearest<>());
    }

    private Set<End> follow(SourceFile from, List<String> addresses, Set<Forward> followed) {
        Set<End> ends = new LinkedHashSet<>();
        for (int next = 0; next < addresses.size() && ends.isEmpty(); next++) {
            Nearest<End> listening = listenersAt(addresses.get(next));
            ends.addAll(listening.in(from).isEmpty() ? listening.around(from) : listening.in(from));
            Nearest<Forward> onward = forwards.getOrDefault(addresses.get(next), new Nearest<>());
            List<Forward> own = onward.in(from).stream()
                    .filter(forward -> !forward.forOthers)
                    .toList();
            for (Forward forward : !ends.isEmpty() ? List.<Forward>of() : own.isEmpty() ? onward.around(from) : own) {
                if (followed.size() < LONGEST_ROUTE && followed.add(forward)) {
                    ends.addAll(follow(forward.descriptor, forward.addresses, followed));
                }
            }
        }
        return ends;
    }
}
