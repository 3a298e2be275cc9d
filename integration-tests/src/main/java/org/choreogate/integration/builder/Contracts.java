package org.choreogate.integration.builder;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The operations that each party offers to each other, as the processes' activities imply them. */
public final class Contracts {
    static final String ADVISER = "adviser";
    static final String ADVISE = "advise";

    /** One operation. It has a reply if an invoke awaits one or a reply gives one. */
    public record Offer(boolean answered, List<String> faults) {
        private Offer with(Offer other) {
            return new Offer(
                    answered || other.answered,
                    Stream.concat(faults.stream(), other.faults.stream())
                            .distinct()
                            .toList());
        }
    }

    private final Map<List<String>, Map<String, Offer>> offers = new HashMap<>();
    private final Map<String, Set<String>> partners = new LinkedHashMap<>();

    Contracts(Map<String, Act> processes, List<Composition.Declared> declared) {
        processes.forEach((name, body) -> Terms.all(body).forEach(act -> note(name, act)));
        for (Composition.Declared fault : declared) {
            if (operations(fault.caller(), fault.provider()).containsKey(fault.operation())) {
                add(fault.caller(), fault.provider(), fault.operation(), new Offer(true, List.of(fault.fault())));
            }
        }
    }

    public Map<String, Offer> operations(String caller, String provider) {
        return offers.getOrDefault(List.of(caller, provider), Map.of());
    }

    public Set<String> partners(String party) {
        return partners.getOrDefault(party, Set.of());
    }

    Set<String> parties() {
        return partners.keySet();
    }

    /** The name of the WSDL file, namespace prefix and partner link type that two parties share. */
    public static String pair(String one, String other) {
        return one.compareTo(other) < 0 ? one + "-" + other : other + "-" + one;
    }

    private void note(String process, Act act) {
        if (act instanceof Act.Invoke invoke) {
            add(process, invoke.partner(), invoke.operation(), new Offer(invoke.awaitsReply(), List.of()));
        } else if (act instanceof Act.Receive receive) {
            add(receive.partner(), process, receive.operation(), new Offer(false, List.of()));
        } else if (act instanceof Act.Reply reply) {
            Offer offer = new Offer(true, reply.fault().stream().toList());
            add(reply.partner(), process, reply.operation(), offer);
        } else if ((act instanceof Act.If choice && choice.condition() == Condition.Free.ADVICE)
                || (act instanceof Act.RepeatUntil loop && loop.condition() == Condition.Free.ADVICE)) {
            add(process, ADVISER, ADVISE, new Offer(true, List.of()));
        }
    }

    private void add(String caller, String provider, String operation, Offer offer) {
        offers.computeIfAbsent(List.of(caller, provider), key -> new LinkedHashMap<>())
                .merge(operation, offer, Offer::with);
        partners.computeIfAbsent(caller, key -> new LinkedHashSet<>()).add(provider);
        partners.computeIfAbsent(provider, key -> new LinkedHashSet<>()).add(caller);
    }
}
