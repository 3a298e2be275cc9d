package org.choreogate.translator.control;

import java.util.LinkedHashSet;
import java.util.Set;

/** The message exchanges that must be closed when one copy of a scope completes. */
final class Exchanges {
    final Strand strand;
    private final Set<Exchange> exchanges = new LinkedHashSet<>();

    Exchanges(Strand strand) {
        this.strand = strand;
    }

    void add(Exchange exchange) {
        exchanges.add(exchange);
    }

    /** Lets the label leave the state only when every request has been answered, and makes anything else an error. */
    void requireClosed(int state, String label) {
        strand.instance.build.at(
                Build.Phase.CHECKS, () -> exchanges.forEach(exchange -> exchange.requireClosed(strand, state, label)));
    }
}
