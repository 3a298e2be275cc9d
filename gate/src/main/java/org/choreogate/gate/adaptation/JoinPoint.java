package org.choreogate.gate.adaptation;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.connector.adaptation.Advice;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.connector.adaptation.History;
import org.choreogate.gate.monitor.Directory;

/**
 * An operation that is adapted, or whose requests a history heeds. The model and the proxy both work from this.
 *
 * @param aspects in the order in which they apply
 * @param cues by the names of the adaptations that have any; all of one's must hold when the request comes
 * @param moved the histories that its request steps
 */
public record JoinPoint(
        Directory.Listing operation, List<Aspect> aspects, Map<String, List<History.Cue>> cues, List<History> moved) {
    public JoinPoint {
        aspects = List.copyOf(aspects);
        cues = Collections.unmodifiableMap(new LinkedHashMap<>(cues));
        moved = List.copyOf(moved);
    }

    /** Those before and around the operation. */
    public List<Aspect> onRequest() {
        return aspects.stream().filter(aspect -> !aspect.adaptation().isAfter()).toList();
    }

    public List<Aspect> afterwards() {
        return aspects.stream().filter(aspect -> aspect.adaptation().isAfter()).toList();
    }

    /** The histories that its cues read. */
    public List<History> tested() {
        return cues.values().stream()
                .flatMap(List::stream)
                .map(History.Cue::history)
                .distinct()
                .toList();
    }

    /** The adaptation that lets no request get to the provider. */
    Optional<Aspect> diverterOfAll() {
        return onRequest().stream()
                .filter(aspect -> aspect.condition().isEmpty()
                        && !isCued(aspect)
                        && aspect.adaptation().advice().stream().anyMatch(Advice::diverts))
                .findFirst();
    }

    boolean isCued(Aspect aspect) {
        return cues.containsKey(aspect.name());
    }

    Stream<Advice> advice() {
        return aspects.stream().flatMap(aspect -> aspect.adaptation().advice().stream());
    }

    /** The operations to which its advice sends. */
    Stream<Endpoint> targets() {
        return aspects.stream().flatMap(this::targets);
    }

    Stream<Endpoint> targets(Aspect aspect) {
        return aspect.adaptation().advice().stream()
                .flatMap(advice -> advice.target(operation.signature().operation()).stream());
    }
}
