package org.choreogate.routes.adapt;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.choreogate.conformance.Trail;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.connector.adaptation.History;
import org.choreogate.gate.adaptation.JoinPoint;
import org.choreogate.gate.adaptation.Weaving;

/**
 * Keeps each history's state as a mark on the monitor's conversation. The model's side of this is the gate's {@code
 * Reminders}.
 */
final class Recollection {
    private static final int UNKNOWN = -1;

    private final Map<String, History> histories = new LinkedHashMap<>();
    private final Map<Endpoint, Boolean> openings;
    private final Map<String, Endpoint> routes;
    private final Map<String, Integer> fresh;
    private final Map<History, String> names = new HashMap<>();

    /** Whether an adaptation's cues held when a request came. */
    enum Cued {
        YES,
        NO,
        /** The request has no conversation, or the start of that was not seen. */
        UNPLACED
    }

    /** @param naming gives the name of a history's mark */
    Recollection(Weaving weaving, Map<String, Endpoint> routes, Function<History, String> naming) {
        this.routes = routes;
        openings = weaving.openings();
        Map<String, Integer> starts = new HashMap<>();
        for (History history : weaving.histories()) {
            String name = naming.apply(history);
            names.put(history, name);
            histories.put(name, history);
            starts.put(name, 0);
        }
        fresh = Map.copyOf(starts);
    }

    /** Starts the histories anew if the request begins a conversation, also under the key of an earlier one. */
    void open(Trail trail, Endpoint request) {
        if (opens(request, () -> trail.earlier().isEmpty())) {
            trail.mark(old -> fresh);
        }
    }

    private boolean opens(Endpoint request, BooleanSupplier isFirst) {
        Boolean isAlwaysFirst = openings.get(request);
        return isAlwaysFirst != null && (isAlwaysFirst || isFirst.getAsBoolean());
    }

    /** Reads all histories in one step. Adaptations without a cue are left out. */
    Map<String, Cued> test(JoinPoint point, Optional<Trail> trail) {
        if (point.moved().isEmpty() && point.cues().isEmpty()) {
            return Map.of();
        }
        Map<String, Integer> marks =
                trail.map(found -> found.mark(old -> complete(old, found))).orElse(Map.of());
        Map<String, Cued> outcomes = new HashMap<>();
        point.cues().forEach((name, cues) -> {
            Cued outcome = Cued.YES;
            for (History.Cue cue : cues) {
                int state = marks.getOrDefault(names.get(cue.history()), UNKNOWN);
                if (outcome != Cued.NO && (state == UNKNOWN || !cue.holds().get(state))) {
                    outcome = state == UNKNOWN ? Cued.UNPLACED : Cued.NO;
                }
            }
            outcomes.put(name, outcome);
        });
        return outcomes;
    }

    /** Counts the request in all histories in one step. */
    void step(JoinPoint point, Optional<Trail> trail) {
        if (!point.moved().isEmpty() && trail.isPresent()) {
            Endpoint request = point.operation().endpoint();
            trail.get().mark(old -> {
                Map<String, Integer> next = new HashMap<>(old);
                histories.forEach(
                        (name, history) -> next.computeIfPresent(name, (key, state) -> after(history, state, request)));
                return next.equals(old) ? old : Map.copyOf(next);
            });
        }
    }

    private static int after(History history, int state, Endpoint request) {
        return state == UNKNOWN ? UNKNOWN : history.next(state, request);
    }

    /** A history that is younger than the conversation catches up on the requests that the monitor remembers. */
    private Map<String, Integer> complete(Map<String, Integer> marks, Trail trail) {
        if (marks.keySet().equals(histories.keySet())) {
            return marks;
        }
        List<Endpoint> earlier = trail.earlier().stream()
                .map(routes::get)
                .filter(Objects::nonNull)
                .toList();
        Map<String, Integer> all = new HashMap<>();
        histories.forEach(
                (name, history) -> all.put(name, marks.containsKey(name) ? marks.get(name) : replay(history, earlier)));
        return Map.copyOf(all);
    }

    private int replay(History history, List<Endpoint> requests) {
        int state = history.isAnchored() ? UNKNOWN : 0;
        for (int i = 0; i < requests.size(); i++) {
            boolean isFirst = i == 0;
            state = after(history, opens(requests.get(i), () -> isFirst) ? 0 : state, requests.get(i));
        }
        return state;
    }
}
