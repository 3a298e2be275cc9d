package org.choreogate.checker.fsp;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/**
 * A compiled process. A flat composite keeps its components in order, each named after its process.
 *
 * @param hidden the labels that its own definition hides; the network still has them, so that traces can show them
 * @param sources the definition that each component was made from
 */
public record Model(String name, Network network, Set<String> hidden, List<Definition.Behaviour> sources) {
    /** Whether the label stands for {@code tau}. */
    public boolean isSilent(String label) {
        return Labels.isApart(label) || hidden.contains(label);
    }

    /** The labels of all components, silent ones too, in order. */
    public Set<String> alphabet() {
        Set<String> alphabet = new LinkedHashSet<>();
        for (Lts component : network.components()) {
            alphabet.addAll(component.alphabet());
        }
        return alphabet;
    }

    /** The network in which a process that need not end, such as a port, is at an end unless it has stopped. */
    public Network settled() {
        return new Network(Termination.settle(network.components()));
    }
}
