package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.result.Finding;

/** Findings without repeats. Several conversations, instances and rounds can all show one fault. */
final class Findings {
    private static final Comparator<Position> IN_FILE_ORDER = Comparator.comparing(Position::file)
            .thenComparingInt(Position::line)
            .thenComparingInt(Position::column);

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
        return all;
    }
}
