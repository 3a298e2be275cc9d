package org.choreogate.translator.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.translator.map.Resource;

/**
 * The instances of one conversation. They form a tree in which each hangs below the one that starts it, and the tree
 * decides which instance a message is meant for.
 */
public final class Cast {
    private final Wiring wiring;
    private final Bounds bounds;
    private final boolean alone;
    private final Set<Outline> absent;
    private final List<Pool> pools = new ArrayList<>();
    private final List<Pool.Slot> slots = new ArrayList<>();
    private final Map<Outline, List<Pool>> poolsOf = new HashMap<>();
    private final Map<Key, Pool> started = new HashMap<>();
    private final Map<Key, Resource> tooDeep = new HashMap<>();
    private final Map<Outline, Set<String>> startingLinks = new HashMap<>();

    private record Key(Pool.Slot starter, String link, Outline outline) {}

    /** @param absent the processes of which no instance is started, though there are messages for them */
    public Cast(Wiring wiring, Entries entries, Bounds bounds, Set<Outline> absent) {
        this.absent = absent;
        this.wiring = wiring;
        this.bounds = bounds;
        this.alone = entries.alone();
        entries.outlines().forEach(entry -> add(new Pool(entry, null, "", Count.ONCE)));
        for (int i = 0; i < slots.size() && !alone; i++) {
            startPools(slots.get(i));
        }
    }

    public List<Pool> pools() {
        return Collections.unmodifiableList(pools);
    }

    /** The processes that a port's messages must come from, or none if an open client sends them. */
    public List<BpelProcess> clients(Outline outline, Port port) {
        return alone ? List.of() : wiring.clients(outline, port);
    }

    /** The clients that take part in this conversation or, if none does, all of them. */
    public List<BpelProcess> presentClients(Outline outline, Port port) {
        List<BpelProcess> all = clients(outline, port);
        List<BpelProcess> present = all.stream()
                .filter(client -> poolsOf.containsKey(wiring.outline(client)))
                .toList();
        return present.isEmpty() ? all : present;
    }

    /** Whether no message can come to the port, since all its clients take part only in other conversations. */
    public boolean isForOthers(Outline outline, Port port) {
        List<BpelProcess> all = clients(outline, port);
        return !all.isEmpty() && all.stream().noneMatch(client -> poolsOf.containsKey(wiring.outline(client)));
    }

    private void add(Pool pool) {
        pools.add(pool);
        poolsOf.computeIfAbsent(pool.outline(), key -> new ArrayList<>(1)).add(pool);
        for (int i = bounds.of(pool.resource()); i > 0; i--) {
            Pool.Slot slot = new Pool.Slot(slots.size(), pool);
            slots.add(slot);
            pool.slots.add(slot);
        }
        if (slots.size() > Sizes.MOST_INSTANCES) {
            throw new ModelTooLarge("it has more than " + Sizes.MOST_INSTANCES + " instances");
        }
    }

    private void startPools(Pool.Slot slot) {
        Map<Key, Count> demand = new LinkedHashMap<>();
        Map<Outline, Set<Port>> ports = new HashMap<>();
        for (Wiring.Send send : wiring.sends(slot.outline())) {
            if (meantAncestor(slot, send).isPresent()) {
                continue;
            }
            for (Wiring.Provider provider : receivers(send)) {
                if (provider.creates() && !absent.contains(provider.outline())) {
                    demand.merge(
                            new Key(slot, send.link(), provider.outline()), count(slot, send.invoke()), Count::plus);
                    ports.computeIfAbsent(provider.outline(), key -> new LinkedHashSet<>())
                            .add(provider.port());
                }
            }
        }
        demand.forEach((key, count) -> startPool(key, count, ports.getOrDefault(key.outline(), Set.of())));
    }

    private void startPool(Key key, Count count, Set<Port> ports) {
        Outline outline = key.outline();
        Optional<Pool> met = nearest(key.starter(), outline).filter(pool -> joins(pool, key, ports));
        if (met.isPresent()) {
            started.put(key, met.get());
            return;
        }
        BpelProcess process = outline.process();
        Resource depth =
                Sizes.resource(Resource.Kind.NESTED_INSTANCES, process, "", process.position(), Count.REPEATEDLY);
        if (poolsOf.containsKey(outline)
                && lineage(key.starter()).stream()
                                .filter(above -> above.outline() == outline)
                                .count()
                        >= bounds.of(depth)) {
            tooDeep.put(key, depth);
            return;
        }
        Pool pool = new Pool(outline, key.starter(), key.link(), count);
        ports.forEach(port -> pool.startLinks.add(port.link()));
        started.put(key, pool);
        add(pool);
    }

    /** Whether start messages are for the instances of a pool that is there already, rather than for new ones. */
    private boolean joins(Pool pool, Key key, Set<Port> ports) {
        Outline outline = pool.outline();
        if (outline.hasSeveralStarts()) {
            return pool.starter().equals(Optional.of(key.starter()))
                    || ports.stream().noneMatch(port -> pool.startLinks.contains(port.link()))
                    || Entries.lacksStart(outline, ports);
        }
        return ports.stream().allMatch(outline::continues)
                && !pool.starter().equals(Optional.of(key.starter()))
                && pool.starter().map(lineage(key.starter())::contains).orElse(true);
    }

    /** A guess at how many messages a port gets: what one instance of each of its clients can send. */
    public Count demand(Outline outline, Port port) {
        Wiring.Provider provider = new Wiring.Provider(outline, port);
        Count sum = Count.NEVER;
        for (BpelProcess client : clients(outline, port)) {
            Outline sender = wiring.outline(client);
            for (Wiring.Send send : wiring.sends(sender)) {
                sum = send.providers().contains(provider) ? sum.plus(sender.count(send.invoke())) : sum;
            }
        }
        return new Count(sum.times(), false);
    }

    /** How often the instances of a slot can run an activity. */
    public Count count(Pool.Slot slot, Activity activity) {
        return slot.pool().starts().times(slot.outline().count(activity));
    }

    /** A one-way message is published to all who start on it. Any other has one receiver. */
    private static List<Wiring.Provider> receivers(Wiring.Send send) {
        List<Wiring.Provider> starting =
                send.providers().stream().filter(Wiring.Provider::creates).toList();
        return send.invoke().request().operation().hasReply() && !starting.isEmpty()
                ? starting.subList(0, 1)
                : starting;
    }

    public Route route(Pool.Slot slot, Wiring.Send send) {
        if (alone || send.providers().isEmpty()) {
            return new Route.Open();
        }
        Optional<Route.Mailbox> above = meantAncestor(slot, send);
        if (above.isPresent()) {
            return new Route.Wired(List.of(above.get()));
        }
        List<Route.Mailbox> mailboxes = new ArrayList<>(1);
        for (Wiring.Provider provider : receivers(send)) {
            Key key = new Key(slot, send.link(), provider.outline());
            Resource depth = tooDeep.get(key);
            if (depth != null) {
                return new Route.TooDeep(depth);
            }
            Pool pool = started.get(key);
            mailboxes.add(mailbox(provider, pool == null ? List.of() : pool.slots()));
        }
        return new Route.Wired(mailboxes.isEmpty() ? List.of(runningReceiver(slot, send)) : mailboxes);
    }

    private Route.Mailbox runningReceiver(Pool.Slot slot, Wiring.Send send) {
        for (Wiring.Provider provider : send.providers()) {
            Pool own = started.get(new Key(slot, send.link(), provider.outline()));
            Optional<Pool> pool = own == null ? nearest(slot, provider.outline()) : Optional.of(own);
            if (pool.isPresent()) {
                return mailbox(provider, pool.get().slots());
            }
        }
        return mailbox(send.providers().get(0), List.of());
    }

    /**
     * The instance above this one that a callback is for. If it answers on the link that started the sender, it goes
     * back to the starter's own link, which matters where two links reach one process.
     */
    private Optional<Route.Mailbox> meantAncestor(Pool.Slot slot, Wiring.Send send) {
        if (send.providers().stream().noneMatch(Wiring.Provider::continues) || startsOnLink(slot, send)) {
            return Optional.empty();
        }
        for (Pool.Slot below = slot;
                below.pool().starter().isPresent();
                below = below.pool().starter().get()) {
            Pool.Slot above = below.pool().starter().get();
            for (Wiring.Provider provider : send.providers()) {
                if (provider.outline() == above.outline() && provider.continues()) {
                    Port back =
                            new Port(below.pool().starterLink(), provider.port().operation());
                    boolean answers = below.equals(slot) && above.outline().continues(back);
                    return Optional.of(
                            new Route.Mailbox(above.outline(), List.of(above), answers ? back : provider.port()));
                }
            }
        }
        return Optional.empty();
    }

    /** Whether the sender starts an instance of its own through the same link, which later messages are then for. */
    private boolean startsOnLink(Pool.Slot slot, Wiring.Send send) {
        return slot.pool().starter().isPresent()
                && startingLinks
                        .computeIfAbsent(slot.outline(), this::findStartingLinks)
                        .contains(send.link());
    }

    private Set<String> findStartingLinks(Outline sender) {
        return wiring.sends(sender).stream()
                .filter(send ->
                        send.providers().stream().anyMatch(provider -> provider.creates() && !provider.continues()))
                .map(Wiring.Send::link)
                .collect(Collectors.toSet());
    }

    private static Route.Mailbox mailbox(Wiring.Provider provider, List<Pool.Slot> slots) {
        return new Route.Mailbox(provider.outline(), List.copyOf(slots), provider.port());
    }

    /** The pool of a process that shares the closest ancestor with the slot. */
    private Optional<Pool> nearest(Pool.Slot slot, Outline outline) {
        List<Pool> candidates = poolsOf.getOrDefault(outline, List.of());
        if (candidates.size() < 2) {
            return candidates.stream().findFirst();
        }
        Set<Pool.Slot> own = new HashSet<>(lineage(slot));
        return candidates.stream().min(Comparator.comparingLong(pool -> -lineage(pool.slots.get(0)).stream()
                .filter(own::contains)
                .count()));
    }

    /** The slot, its starter, and so on up to an entry. */
    private static List<Pool.Slot> lineage(Pool.Slot slot) {
        List<Pool.Slot> lineage = new ArrayList<>();
        for (Optional<Pool.Slot> next = Optional.of(slot);
                next.isPresent();
                next = next.get().pool().starter()) {
            lineage.add(next.get());
        }
        return lineage;
    }
}
