package org.choreogate.gate.adaptation;

import java.util.List;
import java.util.stream.Stream;
import org.choreogate.connector.adaptation.Advice;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.gate.monitor.Directory;

/**
 * An operation that is adapted. The model and the proxy both work from this.
 *
 * @param aspects in the order in which they apply
 */
public record JoinPoint(Directory.Listing operation, List<Aspect> aspects) {
    public JoinPoint {
        aspects = List.copyOf(aspects);
    }

    /** Those before and around the operation. */
    public List<Aspect> onRequest() {
        return aspects.stream().filter(aspect -> !aspect.adaptation().isAfter()).toList();
    }

    public List<Aspect> afterwards() {
        return aspects.stream().filter(aspect -> aspect.adaptation().isAfter()).toList();
    }

    Stream<Advice> advice() {
        return aspects.stream().flatMap(aspect -> aspect.adaptation().advice().stream());
    }

    /** The operations to which its advice sends. */
    Stream<Endpoint> targets() {
        return advice().flatMap(advice -> advice.target(operation.signature().operation()).stream());
    }
}
