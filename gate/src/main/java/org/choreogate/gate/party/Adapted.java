package org.choreogate.gate.party;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.gate.adaptation.Aspect;
import org.choreogate.gate.adaptation.JoinPoint;
import org.choreogate.gate.adaptation.Weaving;

/** The adaptations that a partner can notice: those that do more than notify another service. */
public final class Adapted {
    private final Map<End, List<Aspect>> aspects = new HashMap<>();

    private record End(BpelProcess process, String link, boolean provides, String operation) {}

    /** @throws UnusableInputException if an adaptation has a mistake */
    public Adapted(Deployment deployment) throws UnusableInputException {
        for (JoinPoint point : Weaving.of(deployment).map(Weaving::joinPoints).orElse(List.of())) {
            String operation = point.operation().signature().operation();
            List<Aspect> noticed = point.aspects().stream()
                    .filter(aspect -> !aspect.adaptation().onlyNotifies())
                    .toList();
            Stream.concat(point.operation().senders().stream(), point.operation().receivers().stream())
                    .map(role -> new End(role.process(), role.link(), role.provides(), operation))
                    .forEach(end -> aspects.computeIfAbsent(end, key -> new ArrayList<>())
                            .addAll(noticed));
        }
    }

    /** In the order in which they apply. */
    public List<Aspect> at(BpelProcess process, Use use) {
        return aspects.getOrDefault(new End(process, use.link(), use.provides(), use.name()), List.of());
    }
}
