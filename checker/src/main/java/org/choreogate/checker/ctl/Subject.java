package org.choreogate.checker.ctl;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/**
 * A network as formulas see it. A step passes through its moments, at which atoms hold, and then comes to rest in a
 * state, where only those of the watchers do.
 *
 * @param effects what each label means; the others are hidden
 */
public record Subject(Network network, Map<String, Effect> effects, List<Watcher> watchers) {
    public enum Fate {
        GOES_ON,
        /** The last moment lasts for ever. */
        ENDS,
        /**
         * The step is never taken. Where a state has no others, the run ends with its moment if all have the same, and
         * else in a deadlock.
         */
        HALTS,
        /** The step stands for any behaviour that the network lacks, and perhaps for none. */
        UNKNOWN
    }

    /** @param moments the atoms of each, in order; at least one, unless the fate is unknown */
    public record Effect(List<Set<String>> moments, Fate fate) {
        public static final Effect UNKNOWN = new Effect(List.of(), Fate.UNKNOWN);

        public static Effect ending(String atom) {
            return new Effect(List.of(Set.of(atom, Ctl.STEP)), Fate.ENDS);
        }

        public static Effect halting(String atom) {
            return new Effect(ending(atom).moments(), Fate.HALTS);
        }

        /** With only these atoms. Empty if the step then shows nothing. */
        Optional<Effect> showing(Set<String> atoms) {
            List<Set<String>> kept = moments.stream()
                    .map(moment -> fate != Fate.GOES_ON
                            ? moment
                            : moment.stream().filter(atoms::contains).collect(Collectors.toSet()))
                    .toList();
            return fate == Fate.GOES_ON && kept.stream().allMatch(Set::isEmpty)
                    ? Optional.empty()
                    : Optional.of(new Effect(kept, fate));
        }
    }

    /**
     * A deterministic automaton that follows the heeded atoms, and is lost for good at one that it does not offer. Each
     * of its other actions is an atom that holds while it is offered.
     */
    public record Watcher(Lts automaton, Set<String> heeded, Set<String> atoms) {
        static final int LOST = -1;

        int after(int state, Set<String> moment) {
            int target = state;
            for (String atom : moment) {
                target = heeded.contains(atom) ? next(target, atom) : target;
            }
            return target;
        }

        boolean shows(int state, String atom) {
            return atoms.contains(atom) && next(state, atom) != LOST;
        }

        private int next(int state, String name) {
            int action = automaton.alphabet().indexOf(name);
            int edge = state == LOST || action < 0 ? -1 : automaton.graph().find(state, action);
            return edge < 0 ? LOST : automaton.target(edge);
        }
    }

    /** With no more than these atoms depend on. */
    Subject showing(Set<String> atoms) {
        List<Watcher> needed = watchers.stream()
                .filter(watcher -> !Collections.disjoint(watcher.atoms(), atoms))
                .toList();
        Set<String> seen = new HashSet<>(atoms);
        needed.forEach(watcher -> seen.addAll(watcher.heeded()));
        Map<String, Effect> kept = new TreeMap<>();
        effects.forEach((label, effect) -> effect.showing(seen).ifPresent(shown -> kept.put(label, shown)));
        return new Subject(network, kept, needed);
    }
}
