package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.Message;
import org.choreogate.connector.Machine;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.plan.Port;

/** Finds two activities of an instance that wait at once for the same message. */
final class Conflicts {
    private Conflicts() {}

    static void detect(Instance instance, List<Receiver> receivers) {
        Map<List<Object>, List<Receiver>> alike = new LinkedHashMap<>();
        receivers.forEach(receiver -> alike.computeIfAbsent(identity(instance, receiver), key -> new ArrayList<>(1))
                .add(receiver));
        for (List<Receiver> group : alike.values()) {
            // One thread waits at one place at a time, and may hold any number of receives.
            boolean hasThreads = group.stream()
                    .anyMatch(other -> other.strand() != group.get(0).strand());
            for (int i = 0; hasThreads && i < group.size(); i++) {
                for (int j = i + 1; j < group.size(); j++) {
                    detect(instance, group.get(i), group.get(j));
                }
            }
        }
    }

    /** Receives conflict if they have one partner link, operation and set of correlation sets. */
    private static List<Object> identity(Instance instance, Receiver receiver) {
        Message message = receiver.message();
        Set<List<Object>> sets = new HashSet<>();
        for (Message.Correlation use : message.correlations()) {
            sets.add(List.of(use.set(), instance.receiving.owner(Names.correlationSet(use.set()), receiver.context())));
        }
        return List.of(
                Port.of(message),
                instance.receiving.owner(Names.partnerLink(message.partnerLink()), receiver.context()),
                sets);
    }

    private static void detect(Instance instance, Receiver one, Receiver other) {
        boolean copiesOfOneHandler =
                one.isEvent() && one.message().equals(other.message()) && one.strand().fork == other.strand().fork;
        if (copiesOfOneHandler || !areConcurrent(one.strand(), other.strand())) {
            return;
        }
        String label = one.strand().edge(one.from(), "conflict", Machine.ERROR);
        other.strand().allow(label, state -> state == other.from());
        boolean inOrder =
                one.message().position().line() >= other.message().position().line();
        instance.alert(
                label,
                Meaning.Problem.CONFLICTING_RECEIVE,
                (inOrder ? one : other).message(),
                Optional.of((inOrder ? other : one).message().position()));
    }

    private static boolean areConcurrent(Strand one, Strand other) {
        List<Strand> first = one.lineage();
        List<Strand> second = other.lineage();
        int shared = 0;
        while (shared < Math.min(first.size(), second.size())
                && first.get(first.size() - 1 - shared) == second.get(second.size() - 1 - shared)) {
            shared++;
        }
        return shared == 0
                || (shared < first.size()
                        && shared < second.size()
                        && first.get(first.size() - 1 - shared).fork == second.get(second.size() - 1 - shared).fork);
    }
}
