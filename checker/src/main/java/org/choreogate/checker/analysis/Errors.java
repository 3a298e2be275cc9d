package org.choreogate.checker.analysis;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/** A network in which each way into {@code ERROR} is an ordinary step with a label of its own. Every state is an end. */
final class Errors {
    final Network network;

    /** For each label of such a step, the label that it had, unless it was {@code tau}. */
    final Map<String, Optional<String>> originals = new HashMap<>();

    /** For each label, the components that it can take to {@code ERROR}. */
    private final Map<String, Set<Integer>> failing = new HashMap<>();

    Errors(Network original) {
        List<Lts> components = original.components();
        for (int component = 0; component < components.size(); component++) {
            Lts lts = components.get(component);
            for (int edge = 0; edge < lts.transitions(); edge++) {
                if (lts.target(edge) == Lts.ERROR && lts.action(edge) != Lts.TAU) {
                    failing.computeIfAbsent(lts.alphabet().get(lts.action(edge)), label -> new TreeSet<>())
                            .add(component);
                }
            }
        }
        network = new Network(IntStream.range(0, components.size())
                .mapToObj(component -> rewrite(components.get(component), component))
                .toList());
    }

    private Lts rewrite(Lts lts, int component) {
        Lts.Builder copy = new Lts.Builder(lts.name());
        lts.alphabet().forEach(copy::action);
        for (String label : lts.alphabet()) {
            failing.getOrDefault(label, Set.of()).forEach(culprit -> copy.action(twin(Optional.of(label), culprit)));
        }
        for (int state = 0; state <= lts.states(); state++) {
            copy.markEnd(copy.addState(""));
        }
        for (int state = 0; state < lts.states(); state++) {
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                int action = lts.action(edge);
                Optional<String> label = action == Lts.TAU
                        ? Optional.empty()
                        : Optional.of(lts.alphabet().get(action));
                if (lts.target(edge) == Lts.ERROR) {
                    copy.addTransition(state, copy.action(twin(label, component)), lts.states());
                } else {
                    copy.addTransition(state, action, lts.target(edge));
                }
                for (int culprit : label.map(failing::get).orElse(Set.of())) {
                    if (culprit != component) {
                        copy.addTransition(state, copy.action(twin(label, culprit)), lts.states());
                    }
                }
            }
        }
        return copy.build();
    }

    private String twin(Optional<String> label, int culprit) {
        String twin = label.orElse("") + " fails in " + culprit;
        originals.put(twin, label);
        return twin;
    }
}
