package org.choreogate.checker.fsp;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.lts.Lts;

/** A transition system, and the definition that it was made from. */
public record Component(Lts lts, Definition.Behaviour source) {
    Component with(Lts other) {
        return new Component(other, source);
    }

    static List<Lts> systems(List<Component> components) {
        List<Lts> systems = new ArrayList<>(components.size());
        for (Component component : components) {
            systems.add(component.lts());
        }
        return systems;
    }

    /** Whether its share of the run can take it to {@code ERROR}, silent steps aside. */
    boolean failsOn(List<String> run) {
        Set<Integer> states = Set.of(0);
        for (String label : run) {
            int action = lts.alphabet().indexOf(label);
            if (action >= 0) {
                states = states.stream()
                        .filter(state -> state != Lts.ERROR)
                        .flatMap(state -> IntStream.range(lts.first(state), lts.first(state + 1))
                                .boxed())
                        .filter(edge -> lts.action(edge) == action)
                        .map(lts::target)
                        .collect(Collectors.toSet());
            }
        }
        return states.contains(Lts.ERROR);
    }
}
