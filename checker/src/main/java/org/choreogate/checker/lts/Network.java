package org.choreogate.checker.lts;

import java.util.List;

/** Transition systems in parallel. A label happens when every component that has it in its alphabet takes part. */
public record Network(List<Lts> components) {
    public Network {
        components = List.copyOf(components);
    }
}
