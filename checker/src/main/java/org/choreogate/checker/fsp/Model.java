package org.choreogate.checker.fsp;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/**
 * A compiled process. A flat composite keeps its components in order, each named after its process.
 *
 * @param hidden the labels that its own definition hides; the network still has them, so that traces can show them
 * @param parts the network's components or, if it had to be composed into one, those that it was composed of
 */
public record Model(String name, Network network, Set<String> hidden, List<Component> parts) {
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

    public boolean canEnd() {
        return Termination.canEnd(network.components());
    }

    /** The same model with a silent label for each component's {@code tau}, so that a monitor can see those steps. */
    public Model withTauNamed() {
        List<Lts> components = new ArrayList<>();
        for (Lts component : network.components()) {
            components.add(Rewrite.nameTau(component, Labels.apart("tau", components.size())));
        }
        return new Model(name, new Network(components), hidden, parts);
    }

    /** The process that the failure takes to {@code ERROR}, where that can be told. */
    public Optional<Component> culprit(Witness.Failure failure) {
        return parts.size() == network.components().size()
                ? Optional.of(parts.get(failure.component()))
                : parts.stream()
                        .filter(part -> part.failsOn(failure.run().labels()))
                        .findFirst();
    }
}
