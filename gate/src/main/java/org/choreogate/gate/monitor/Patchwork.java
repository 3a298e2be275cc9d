package org.choreogate.gate.monitor;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.choreogate.conformance.model.MonitorModel;

/**
 * The model of archives that are deployed apart, of which some can be replaced without reading the others.
 *
 * @param owners for each process, the name of its archive
 */
public record Patchwork(MonitorModel model, List<String> owners) {
    public static final Patchwork EMPTY = new Patchwork(
            new MonitorModel(List.of(), List.of(), List.of(), List.of(), List.of(), List.of()), List.of());

    /**
     * The model after a change. It is empty where only a model of all the archives can tell: if there are negative
     * scenarios, if conversations of the patch and of others are joined, or if the two see a service that they share
     * in different ways.
     *
     * @param changed the archives that came, went or were replaced. They must have kept their contracts and their
     *     settings for the monitor, and there must be no adaptations.
     * @param patch the model of those that are left of them, with all whose wires the change can touch and all that
     *     any of these call
     */
    public Optional<Patchwork> with(Set<String> changed, Patchwork patch) {
        return model.prohibitions().isEmpty() && patch.model.prohibitions().isEmpty()
                ? new Splice(this, changed, patch).result()
                : Optional.empty();
    }
}
