package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.connector.Cell;

/** The compensable scopes directly inside one copy of a scope or of a loop's body. */
final class Region {
    private final IdentityHashMap<Activity, ScopeRun> scopes = new IdentityHashMap<>();
    private final IdentityHashMap<Activity, Copies> repeated = new IdentityHashMap<>();
    private final List<ScopeRun> inOrder = new ArrayList<>();
    private final List<Region> inner = new ArrayList<>();

    /**
     * The copies of a loop's body or of an event handler.
     *
     * @param ordered whether each runs after the one before it
     */
    record Copies(Activity body, List<Region> regions, boolean ordered) {}

    void add(ScopeRun run) {
        scopes.put(run.scope, run);
        inOrder.add(run);
    }

    /** Makes the regions for some copies of {@code body}, which stands in {@code holder} or is it. */
    List<Region> copies(Activity holder, Activity body, int count, boolean ordered) {
        List<Region> regions = Stream.generate(Region::new).limit(count).toList();
        repeated.put(holder, new Copies(body, regions, ordered));
        inner.addAll(regions);
        return regions;
    }

    Optional<ScopeRun> scope(Activity activity) {
        return Optional.ofNullable(scopes.get(activity));
    }

    Optional<Copies> copiesAt(Activity activity) {
        return Optional.ofNullable(repeated.get(activity));
    }

    /**
     * Leads from a state to {@code unused} while nothing here awaits compensation.
     *
     * @param otherwise adds a step for when something does, and returns its label
     */
    void unlessUsed(Strand strand, int from, int unused, Supplier<String> otherwise) {
        String label = strand.edge(from, "reuse", unused);
        strand.instance.build.at(Build.Phase.REQUESTS, () -> {
            for (Cell<Boolean> cell : installed()) {
                cell.require(label, false);
                cell.require(otherwise.get(), true);
            }
        });
    }

    /**
     * For rounds that each leave all of their handlers installed, or none. Leads from a state to {@code onward}, if there
     * is such a state and they are installed here, and otherwise clears this copy and leads to {@code again}.
     */
    void keepOneRound(Strand strand, int from, int again, Optional<Integer> onward) {
        String reuse = strand.edge(from, "reuse", again);
        strand.instance.build.at(Build.Phase.REQUESTS, () -> {
            List<Cell<Boolean>> path = onward.isPresent() ? pathToHandler() : List.of();
            List<String> clearing = new ArrayList<>(List.of(reuse));
            if (!path.isEmpty()) {
                String keep = strand.edge(from, "round", onward.orElseThrow());
                path.stream().skip(1).forEach(cell -> clearing.add(strand.edge(from, "reuse", again)));
                for (int i = 0; i < path.size(); i++) {
                    path.get(i).require(keep, true);
                    path.get(i).require(clearing.get(i), false);
                }
            }
            installed().forEach(cell -> clearing.forEach(cell::reset));
        });
    }

    /** The flags of nested scopes that must all be set for one written compensation handler to run. */
    private List<Cell<Boolean>> pathToHandler() {
        for (ScopeRun run : inOrder) {
            Optional<Cell<Boolean>> flag = run.compensation.installed();
            boolean isWritten = run.scope.handlers().compensation().isPresent();
            List<Cell<Boolean>> below = isWritten ? List.of() : run.compensation.region.pathToHandler();
            if (flag.isPresent() && (isWritten || !below.isEmpty())) {
                return Stream.concat(flag.stream(), below.stream()).toList();
            }
        }
        return inner.stream()
                .map(Region::pathToHandler)
                .filter(path -> !path.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** The flags of the scopes here whose compensation something can ask for. */
    List<Cell<Boolean>> installed() {
        return Stream.concat(
                        inOrder.stream().flatMap(run -> run.compensation.installed().stream()),
                        inner.stream().flatMap(region -> region.installed().stream()))
                .toList();
    }
}
