package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.result.Finding;

/** Findings without repeats. Several conversations, instances and rounds can all show one fault. */
final class Findings {
    private static final Comparator<Position> IN_FILE_ORDER = Comparator.comparing(Position::file)
            .thenComparingInt(Position::line)
            .thenComparingInt(Position::column);

    /** The rules whose cause is one activity of their first party, whoever its caller is. */
    private static final Set<String> OF_ONE_ACTIVITY =
            Set.of("missing-reply", "missing-request", "conflicting-receive", "conflicting-request");

    private final Map<List<String>, Map<Position, Finding>> bySubject = new LinkedHashMap<>();

    /** Keeps the one with the shorter trace. */
    void add(Finding finding) {
        bySubject
                .computeIfAbsent(List.of(finding.rule(), finding.subject()), key -> new TreeMap<>(IN_FILE_ORDER))
                .merge(
                        finding.position(),
                        finding,
                        (known, other) -> other.trace().size() < known.trace().size() ? other : known);
    }

    /** Findings that differ only in their place are numbered, so that each has a fingerprint of its own. */
    List<Finding> distinct() {
        List<Finding> all = new ArrayList<>();
        for (Map<Position, Finding> alike : bySubject.values()) {
            int number = 0;
            for (Finding found : alike.values()) {
                String subject = number++ == 0 ? found.subject() : found.subject() + " #" + number;
                all.add(found.withSubject(subject));
            }
        }
        Map<List<Object>, List<Finding>> byCause = new LinkedHashMap<>();
        for (Finding found : all) {
            List<Object> cause = OF_ONE_ACTIVITY.contains(found.rule())
                            && !found.stakes().isEmpty()
                    ? List.of(found.rule(), found.position(), found.parties().get(0))
                    : List.of(found.rule(), found.subject());
            byCause.computeIfAbsent(cause, key -> new ArrayList<>(1)).add(found);
        }
        return byCause.values().stream().map(Findings::forAllCallers).toList();
    }

    /** Tells the story of one caller, and names the others. */
    private static Finding forAllCallers(List<Finding> alike) {
        if (alike.size() == 1) {
            return alike.get(0);
        }
        List<Finding> sorted =
                alike.stream().sorted(Comparator.comparing(Finding::subject)).toList();
        Finding first = sorted.get(0);
        List<String> parties = sorted.stream()
                .flatMap(found -> found.parties().stream())
                .distinct()
                .toList();
        List<String> others = parties.subList(first.parties().size(), parties.size());
        return first.withMessage(
                        first.message() + (others.isEmpty() ? "" : "; the same goes for " + Phrases.and(others)))
                .withParties(parties)
                .about(sorted.stream()
                        .flatMap(found -> found.stakes().stream())
                        .distinct()
                        .toList());
    }
}
