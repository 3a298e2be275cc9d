package org.choreogate.checker.fsp;

import java.util.ArrayList;
import java.util.List;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.lts.Lts;

/** A transition system, and the definition that it was made from. */
record Component(Lts lts, Definition.Behaviour source) {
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
}
