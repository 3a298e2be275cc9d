package org.choreogate.gate.monitor;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.choreogate.conformance.model.Automaton;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.model.Service;
import org.choreogate.conformance.model.Signature;
import org.jspecify.annotations.Nullable;

/**
 * Sews a patch into a model. A service that only the patch's processes use is the patch's. One that others use too is
 * shared: it keeps its description and their ends, and gets the patch's ends beside them.
 */
final class Splice {
    /** Where a process, by its new number, takes or sends an operation. */
    private record Side(int process, String link, String operation, boolean takes) {}

    private final MonitorModel old;
    private final MonitorModel patch;
    private final Roll roll;
    private final Draft draft = new Draft();
    private final Set<String> shared = new HashSet<>();
    private final Map<Draft.Name, Route> former = new HashMap<>();

    /** The words by which a setting can have named a service that has a deadline or is unobserved. */
    private final Set<String> configured = new HashSet<>();

    /** The patch may take these for open, since it lacks their partners. */
    private final Set<Side> wiredOutside = new HashSet<>();

    private final Set<Side> open = new HashSet<>();

    Splice(Patchwork old, Set<String> changed, Patchwork patch) {
        this.old = old.model();
        this.patch = patch.model();
        roll = new Roll(old, changed, patch);
    }

    Optional<Patchwork> result() {
        BitSet used = new BitSet();
        for (Route route : old.routes()) {
            if (!route.senders().isEmpty() || !route.receivers().isEmpty()) {
                used.set(route.service());
            }
            if (reachesOutside(route.senders(), true) || reachesOutside(route.receivers(), true)) {
                shared.add(Draft.identity(old.services().get(route.service())));
            }
        }
        // Nothing tells whose a service without ends is.
        if (used.cardinality() < old.services().size()) {
            return Optional.empty();
        }
        old.services().forEach(draft::describe);
        old.routes().forEach(this::keep);
        if (!patch.services().stream().allMatch(this::adopt)
                || !patch.routes().stream().allMatch(this::adopt)) {
            return Optional.empty();
        }
        MonitorModel linked = draft.link(roll.processes(this::isEntry), old.contracts());
        return joinsAcross(old, roll::isOutside) || joinsAcross(linked, roll::remainsOutside)
                ? Optional.empty()
                : Optional.of(new Patchwork(linked, roll.owners()));
    }

    /**
     * Whether a conversation sends to a process that it does not start, and so joins entries on both sides of the
     * patch's border.
     */
    private static boolean joinsAcross(MonitorModel model, IntPredicate isOutside) {
        for (Route route : model.routes()) {
            if (!touchesPatch(route.senders(), isOutside) && !touchesPatch(route.receivers(), isOutside)) {
                continue;
            }
            Set<Integer> starters = entries(model, route.receivers());
            Set<Integer> joined = entries(model, route.senders());
            if (!starters.isEmpty() && !starters.containsAll(joined)) {
                joined.addAll(starters);
                if (joined.stream().map(isOutside::test).distinct().count() > 1) {
                    return true;
                }
            }
        }
        return false;
    }

    /** What an entry of the patch starts is in the patch too. */
    private static boolean touchesPatch(List<Route.End> ends, IntPredicate isOutside) {
        for (Route.End end : ends) {
            if (!isOutside.test(end.process())) {
                return true;
            }
        }
        return false;
    }

    private static Set<Integer> entries(MonitorModel model, List<Route.End> ends) {
        Set<Integer> entries = new HashSet<>();
        ends.forEach(end -> entries.addAll(model.processes().get(end.process()).entries()));
        return entries;
    }

    private boolean reachesOutside(List<Route.End> ends, boolean evenIfOpen) {
        for (Route.End end : ends) {
            if ((evenIfOpen || !end.open()) && roll.isOutside(end.process())) {
                return true;
            }
        }
        return false;
    }

    private void keep(Route route) {
        Draft.Name name = Draft.name(old, route);
        former.put(name, route);
        if (route.unobserved() || route.deadline() != null) {
            configured.addAll(old.services().get(route.service()).aliases());
        }
        if (shared.contains(name.service())) {
            Draft.Line line = draft.add(name, old, route);
            keep(route.senders(), route.receivers(), false, line);
            keep(route.receivers(), route.senders(), true, line);
            line.configure(route);
            line.causes.addAll(Draft.causes(old, route));
            line.isServedOutside = route.served();
        }
    }

    private void keep(List<Route.End> ends, List<Route.End> opposite, boolean takes, Draft.Line line) {
        boolean hasPartnerOutside = reachesOutside(opposite, false);
        for (Route.End end : ends) {
            int process = roll.ofOld(end.process());
            boolean isBorder =
                    !roll.isOutside(end.process()) && process != Roll.GONE && !end.open() && hasPartnerOutside;
            if (isBorder) {
                wiredOutside.add(new Side(process, end.link(), line.signature.operation(), takes));
            }
            if (isBorder || roll.isOutside(end.process())) {
                line.ends(takes).add(new Route.End(process, end.link(), end.open()));
            }
        }
    }

    private boolean adopt(Service service) {
        if (!shared.contains(Draft.identity(service))) {
            draft.describe(service);
            return true;
        }
        Service known = draft.description(service);
        return known.paths().equals(service.paths())
                && known.aliases().containsAll(service.aliases())
                && (known.callback() || !service.callback());
    }

    private boolean adopt(Route route) {
        Draft.Name name = Draft.name(patch, route);
        Route before = former.get(name);
        Draft.Line line = draft.find(name).orElseGet(() -> draft.add(name, patch, route));
        if (!agreesOnSettings(before, route) || !covers(line, route)) {
            return false;
        }
        line.configure(before == null ? route : before);
        line.causes.addAll(Draft.causes(patch, route));
        line.isServed = route.served();
        add(route.senders(), false, line);
        add(route.receivers(), true, line);
        return true;
    }

    /** An archive outside the patch may have a setting for a route within it. */
    private boolean agreesOnSettings(@Nullable Route before, Route route) {
        boolean hasReply = route.signature().hasReply();
        if (before == null || before.signature().hasReply() != hasReply) {
            return Collections.disjoint(
                            configured, patch.services().get(route.service()).aliases())
                    && (before == null || (route.deadline() == null && !route.unobserved()));
        }
        Route.Deadline was = before.deadline();
        Route.Deadline is = route.deadline();
        // Only a model that has the deadline of a one-way operation knows what starts its clock.
        return (before.unobserved() || !route.unobserved())
                && (is == null ? was == null || hasReply : was != null && was.millis() == is.millis());
    }

    /** Whether the line has all that the patch knows of the messages. Others' correlation sets may add keys. */
    private boolean covers(Draft.Line line, Route route) {
        Signature known = line.signature;
        Signature given = route.signature();
        // A caller's schemas may be those of its other calls.
        boolean isProvidedAnew = route.receivers().stream().anyMatch(end -> roll.isChanged(end.process()));
        return known.hasReply() == given.hasReply()
                && known.actions().equals(given.actions())
                && known.faults().equals(given.faults())
                && covers(known.requests(), given.requests())
                && covers(known.responses(), given.responses())
                && (!isProvidedAnew || Draft.schemas(line.source, known).containsAll(Draft.schemas(patch, given)));
    }

    private static boolean covers(List<Signature.Form> known, List<Signature.Form> given) {
        return known.size() == given.size()
                && IntStream.range(0, known.size())
                        .allMatch(i -> known.get(i)
                                        .element()
                                        .equals(given.get(i).element())
                                && known.get(i).validated() == given.get(i).validated()
                                && known.get(i).keys().containsAll(given.get(i).keys()));
    }

    private void add(List<Route.End> ends, boolean takes, Draft.Line line) {
        for (Route.End end : ends) {
            Side side = new Side(roll.ofPatch(end.process()), end.link(), line.signature.operation(), takes);
            boolean isOpen = end.open() && !wiredOutside.contains(side);
            if (isOpen) {
                open.add(side);
            }
            line.ends(takes).add(new Route.End(side.process, end.link(), isOpen));
        }
    }

    /** To the patch, a process that only others start looks like one that open clients do. */
    private boolean isEntry(int place) {
        Automaton process = patch.processes().get(place);
        List<Side> starts = process.starts().stream()
                .map(process.symbols()::get)
                .map(symbol -> new Side(roll.ofPatch(place), symbol.link(), symbol.operation(), true))
                .toList();
        return starts.stream().anyMatch(open::contains) || starts.stream().noneMatch(wiredOutside::contains);
    }
}
