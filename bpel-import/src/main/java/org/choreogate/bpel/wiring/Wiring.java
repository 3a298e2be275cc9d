package org.choreogate.bpel.wiring;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Nearest;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.model.Wire;
import org.choreogate.bpel.wiring.Uses.Use;

/**
 * Lays the wires of a deployment: first those with one possible end, then the callbacks to whoever calls, and last
 * those of events, signals and topologies.
 */
public final class Wiring {
    private static final int NAMED_CANDIDATES = 5;

    private final Routes routes;
    private final Map<End, List<End>> overrides;
    private final Uses uses;
    private final TypeMatches types;
    private final Map<End, Set<End>> wires = new LinkedHashMap<>();
    private final Map<End, List<End>> undecided = new LinkedHashMap<>();
    private final List<Diagnostic> diagnostics = new ArrayList<>();

    /** @param overrides the user's own word on some links, which nothing else changes */
    public Wiring(List<Party> parties, Routes routes, Map<End, List<End>> overrides, Uses uses) {
        this.routes = routes;
        this.overrides = overrides;
        this.uses = uses;
        this.types = new TypeMatches(parties);
        for (Party party : parties) {
            End.declared(party).stream().filter(End::sends).forEach(this::decide);
        }
        callBack();
        decideByCallers();
        new ImpliedWires(parties, uses).lay(wires);
    }

    public List<Wire> wires() {
        List<Wire> all = new ArrayList<>();
        wires.forEach((from, ends) -> ends.forEach(to ->
                all.add(new Wire(from.party().process(), from.name(), to.party().process(), to.name()))));
        return all;
    }

    public List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics);
    }

    private void decide(End end) {
        if (overrides.containsKey(end)) {
            lay(end, overrides.get(end));
            return;
        }
        Routes.Reached reached = routes.reached(end);
        List<End> candidates = nearestCopies(end, reached.ends().isEmpty() ? byType(end) : reached.ends());
        if (candidates.size() == 1 || reached.publishes()) {
            lay(end, candidates);
        } else if (!candidates.isEmpty()) {
            List<End> takers = byOperation(end, candidates);
            if (takers.isEmpty()) {
                undecided.put(end, candidates);
            }
            lay(end, takers);
        }
    }

    /** Among the links of one process, those that take what is invoked; none if two take the same operation. */
    private List<End> byOperation(End end, List<End> candidates) {
        Set<String> operations = uses.invoked(end);
        boolean isClear = candidates.stream().allMatch(other -> other.party()
                        .equals(candidates.get(0).party()))
                && operations.stream()
                        .allMatch(operation -> candidates.stream()
                                        .filter(other -> uses.takes(other, operation))
                                        .count()
                                <= 1);
        return candidates.stream()
                .filter(other -> isClear && operations.stream().anyMatch(operation -> uses.takes(other, operation)))
                .toList();
    }

    /** An abstract process only stands in where no executable one is, even for a partner that a descriptor names. */
    private List<End> byType(End end) {
        List<End> candidates = new ArrayList<>(types.of(end));
        if (answers(end)) {
            // Whoever opens the conversation chooses its partner, and is then called back.
            candidates.removeIf(other -> other.sends() && uses.has(other, Use.OPENS));
        }
        if (routes.isDescribed(end) && !uses.has(end, Use.ASSIGNED)) {
            candidates.removeIf(other -> !other.party().process().isAbstract());
        }
        prefer(candidates, other -> !other.party().process().isAbstract());
        prefer(candidates, other -> uses.has(other, Use.ANSWERS) || uses.has(other, Use.OPENS));
        return candidates;
    }

    private static void prefer(List<End> candidates, Predicate<End> better) {
        if (candidates.size() > 1 && candidates.stream().anyMatch(better)) {
            candidates.removeIf(better.negate());
        }
    }

    /** Of the versions of one process, those that lie nearest; of equal ones, the first. */
    private static List<End> nearestCopies(End end, List<End> candidates) {
        if (candidates.size() <= 1) {
            return candidates;
        }
        String key = end.party().document().file().key();
        ToIntFunction<End> nearness = other ->
                Nearest.commonFolder(key, other.party().document().file().key()).length();
        Map<QName, Integer> best = new HashMap<>();
        candidates.forEach(other -> best.merge(other.party().process().name(), nearness.applyAsInt(other), Math::max));
        Set<List<Object>> seen = new HashSet<>();
        return candidates.stream()
                .filter(other -> nearness.applyAsInt(other)
                        == best.getOrDefault(other.party().process().name(), 0))
                .filter(other -> seen.add(List.of(other.party().document().content(), other.name())))
                .toList();
    }

    private boolean answers(End end) {
        return end.takes() && uses.has(end, Use.ANSWERS);
    }

    /** A link with two roles answers each of its callers, unless a descriptor sends its messages to none of them. */
    private void callBack() {
        Map<End, List<End>> callers = new LinkedHashMap<>();
        wires.forEach((caller, ends) -> {
            for (End end : ends) {
                if (caller.takes()
                        && end.sends()
                        && !overrides.containsKey(end)
                        && (answers(end) || undecided.containsKey(end))) {
                    callers.computeIfAbsent(end, key -> new ArrayList<>()).add(caller);
                }
            }
        });
        callers.forEach((end, itsCallers) -> {
            if (!routes.isBound(end)
                    || uses.has(end, Use.ASSIGNED)
                    || !Collections.disjoint(new HashSet<>(routes.allListeners(end)), itsCallers)) {
                undecided.remove(end);
                lay(end, itsCallers);
            }
        });
    }

    /** A link of its own for callbacks, which several could take, reaches those among them that call this process. */
    private void decideByCallers() {
        Map<Party, Set<Party>> callers = new HashMap<>();
        wires.forEach((caller, ends) -> ends.forEach(end ->
                callers.computeIfAbsent(end.party(), key -> new HashSet<>()).add(caller.party())));
        for (End end : List.copyOf(Stream.concat(wires.keySet().stream(), undecided.keySet().stream())
                .toList())) {
            boolean assigned = uses.has(end, Use.ASSIGNED);
            Set<Party> itsCallers = callers.getOrDefault(end.party(), Set.of());
            List<End> calling = List.of();
            if (!end.takes()
                    && !overrides.containsKey(end)
                    && (assigned || routes.isBound(end))
                    && !itsCallers.isEmpty()) {
                calling = Stream.concat(
                                routes.allListeners(end).stream(), assigned ? types.of(end).stream() : Stream.empty())
                        .filter(other -> itsCallers.contains(other.party()) && !uses.has(other, Use.STARTS))
                        .toList();
            }
            if (!calling.isEmpty()) {
                lay(end, calling);
            } else if (undecided.containsKey(end) && uses.has(end, Use.INVOKED)) {
                warn(end, undecided.get(end));
            }
        }
    }

    private void lay(End from, List<End> ends) {
        if (!ends.isEmpty()) {
            wires.computeIfAbsent(from, key -> new LinkedHashSet<>()).addAll(ends);
        }
    }

    private void warn(End end, List<End> candidates) {
        boolean namesakes = candidates.stream().map(End::toString).distinct().count() < candidates.size();
        String names = candidates.stream()
                .limit(NAMED_CANDIDATES)
                .map(other -> namesakes ? other + " in " + other.party().document() : other.toString())
                .collect(Collectors.joining(", "));
        String more =
                candidates.size() > NAMED_CANDIDATES ? " and " + (candidates.size() - NAMED_CANDIDATES) + " more" : "";
        diagnostics.add(new Diagnostic(
                "ambiguous-wiring",
                "Partner link " + end.name() + " of " + end.party().name() + " could reach any of " + names + more
                        + ", so it is left open. Say which in choreogate.yaml.",
                end.link().declaration().position(),
                end.toString(),
                List.of(end.party().name())));
    }
}
