package org.choreogate.routes.admission;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.wiring.Footprint;
import org.choreogate.routes.store.Tables;
import org.choreogate.routes.store.Version;
import org.choreogate.routes.store.WiringIndex;
import org.choreogate.routes.store.WiringIndex.Role;

/**
 * Finds the deployments that a change can reach or be reached by: whoever calls it, directly or not, whatever all of
 * those call, and whoever joins their conversations. Other callers of a shared provider are left out, unless
 * there are adaptations, which can tie any deployment to any other.
 */
public final class Neighbourhood {
    private static final String ADAPTATIONS = WiringIndex.hashed(Footprint.ADAPTATIONS);

    private final WiringIndex index;
    private final SortedMap<String, Version> members = new TreeMap<>();
    private final Map<String, Footprint> footprints = new HashMap<>();
    private final Set<String> entries = new TreeSet<>();
    private final Set<String> followed = new HashSet<>();
    private final Deque<String> work = new ArrayDeque<>();

    private Neighbourhood(WiringIndex index) {
        this.index = index;
    }

    /** The live cast, and then one for each older version with instances that could call into the change. */
    static List<Cast> of(Tables tables, Change change, Map<String, Upload> uploads) {
        Map<String, Optional<Footprint>> changed = new TreeMap<>();
        change.names()
                .forEach(name ->
                        changed.put(name, Optional.ofNullable(uploads.get(name)).map(Upload::footprint)));
        Neighbourhood live = explore(tables, change.environment(), changed, Optional.empty());
        List<Cast> casts = new ArrayList<>(List.of(new Cast(live.entries, live.members, Optional.empty())));
        Set<String> provided = live.entries.stream()
                .flatMap(name -> live.footprint(name).provides().stream())
                .collect(Collectors.toSet());
        Set<Version> running = live.index.running(Role.CALLS, provided);
        running.addAll(live.index.running(Role.ANSWERS, provided));
        for (String name : change.names()) {
            Optional.ofNullable(live.members.get(name))
                    .filter(tables.versions(change.environment())::hasInstances)
                    .ifPresent(running::add);
        }
        for (Version version : running) {
            if (!change.names().equals(List.of(version.name()))) {
                Neighbourhood older = explore(tables, change.environment(), changed, Optional.of(version));
                casts.add(new Cast(older.entries, older.members, Optional.of(version)));
            }
        }
        return casts;
    }

    /**
     * The live versions around changes that have been made, those that they brought included.
     *
     * @param former the versions that were live before, by name
     */
    public static List<Version> after(
            Tables tables, String environment, Set<String> names, Map<String, Version> former) {
        Map<String, Optional<Footprint>> changed = new TreeMap<>();
        names.forEach(name ->
                changed.put(name, Optional.ofNullable(former.get(name)).map(tables.index(environment)::footprint)));
        return List.copyOf(
                explore(tables, environment, changed, Optional.empty()).members.values());
    }

    /**
     * A changed deployment has the keys of its old and its new version, so one cast serves before and after.
     *
     * @param changed for each name, the keys of whichever of the two is not live
     */
    private static Neighbourhood explore(
            Tables tables, String environment, Map<String, Optional<Footprint>> changed, Optional<Version> running) {
        Neighbourhood found = new Neighbourhood(tables.index(environment));
        running.ifPresent(version -> found.add(version, true));
        for (Map.Entry<String, Optional<Footprint>> change : changed.entrySet()) {
            String name = change.getKey();
            if (!found.members.containsKey(name)) {
                Optional<Version> live = tables.versions(environment).live(name);
                List<Footprint> both = Stream.concat(
                                live.map(found.index::footprint).stream(), change.getValue().stream())
                        .toList();
                live.ifPresent(version -> found.members.put(name, version));
                found.footprints.put(
                        name, WiringIndex.footprint(role -> both.stream().flatMap(keys -> role.of(keys).stream())));
                found.entries.add(name);
                found.work.add(name);
            }
        }
        if (!found.index.live(Role.PROVIDES, List.of(ADAPTATIONS)).isEmpty()
                || found.footprints.values().stream()
                        .anyMatch(keys -> keys.provides().contains(ADAPTATIONS))) {
            tables.versions(environment).live().forEach(version -> found.add(version, true));
        }
        while (!found.work.isEmpty()) {
            found.visit(found.work.remove());
        }
        return found;
    }

    private void visit(String name) {
        Footprint own = footprint(name);
        Set<String> wanted = entries.contains(name) ? own.provides() : own.awaits();
        others(name, index.live(Role.CALLS, fresh("callers", wanted))).forEach(caller -> add(caller, true));
        index.live(Role.PROVIDES, fresh("providers", own.calls())).forEach(provider -> add(provider, false));
        // A message for a running instance needs whoever starts that instance.
        others(name, index.live(Role.AWAITS, fresh("joined", own.calls()))).forEach(joined -> add(joined, true));
        for (Version answerer : index.live(Role.ANSWERS, wanted)) {
            if (isNoCallback(index.footprint(answerer), name, wanted)) {
                add(answerer, true);
            }
        }
        for (String key : own.answers()) {
            Set<Version> providers = index.someLive(Role.PROVIDES, key, 2);
            for (Version provider : providers.size() == 1 ? providers : Set.<Version>of()) {
                Footprint other = index.footprint(provider);
                if (Collections.disjoint(other.calls(), own.provides())) {
                    add(provider, other.awaits().contains(key));
                }
            }
        }
    }

    /**
     * A link for answers reaches a deployment that never called it only while nobody else provides its key. The second
     * to provide it takes that wire away.
     */
    private boolean isNoCallback(Footprint answerer, String name, Set<String> keys) {
        return Collections.disjoint(answerer.provides(), footprint(name).calls())
                && answerer.answers().stream()
                        .filter(keys::contains)
                        .anyMatch(key -> index.someLive(Role.PROVIDES, key, 3).stream()
                                        .filter(other -> !other.name().equals(name))
                                        .count()
                                < 2);
    }

    /** A composite calls and provides its own inner addresses. */
    private static Stream<Version> others(String name, Set<Version> holders) {
        return holders.stream().filter(holder -> !holder.name().equals(name));
    }

    private List<String> fresh(String question, Set<String> keys) {
        return keys.stream().filter(key -> followed.add(question + key)).toList();
    }

    private void add(Version version, boolean isEntry) {
        boolean isNew = !footprints.containsKey(version.name());
        if (isNew) {
            members.put(version.name(), version);
            footprints.put(version.name(), index.footprint(version));
        }
        boolean isNewEntry = isEntry && entries.add(version.name());
        if (isNew || isNewEntry) {
            work.add(version.name());
        }
    }

    private Footprint footprint(String name) {
        return Objects.requireNonNull(footprints.get(name));
    }
}
