package org.choreogate.gate.page;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.result.Change;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import org.choreogate.gate.rules.Severity;

/** Turns findings into verdicts as reports word them. */
final class Grades {
    private Grades() {}

    static Model.Status of(Verdict verdict) {
        return switch (verdict) {
            case PASS -> new Model.Status("Pass", "good");
            case ANNOTATE -> new Model.Status("Pass, with warnings", "warn");
            case INCONCLUSIVE -> new Model.Status("Inconclusive", "unknown");
            case BLOCK -> new Model.Status("Blocked", "bad");
            case ERROR -> new Model.Status("Unusable input", "bad");
        };
    }

    /** @param findings those that concern the reader, excused ones too, since an excuse mends nothing */
    static List<Model.Grade> of(List<Finding> findings, Result result) {
        List<Model.Grade> grades = new ArrayList<>();
        boolean isCutShort = false;
        for (Aspect aspect : Aspect.values()) {
            if (aspect == Aspect.SUCCESSION && result.changes().isEmpty()) {
                break;
            }
            Verdict verdict = Verdict.of(
                    findings.stream()
                            .filter(finding -> Aspect.of(finding.rule()) == aspect)
                            .toList(),
                    result.unfinished().isEmpty() && !(isCutShort && aspect == Aspect.LIVENESS));
            isCutShort |= verdict == Verdict.BLOCK;
            String label =
                    switch (verdict) {
                        case PASS -> "Compatible";
                        case ANNOTATE -> "Warnings";
                        case BLOCK -> "Not compatible";
                        case INCONCLUSIVE, ERROR -> "Not decided";
                    };
            grades.add(new Model.Grade(
                    aspect.title,
                    aspect.promise,
                    new Model.Status(label, of(verdict).tone())));
        }
        return grades;
    }

    static Model.Difference of(Change change, String sentence) {
        String tone =
                switch (change.effect()) {
                    case BREAKING -> "bad";
                    case RISKY -> "warn";
                    case UNDECIDED -> "unknown";
                    case SAFE -> "good";
                };
        return new Model.Difference(new Model.Status(change.effect().label(), tone), PlainText.of(sentence));
    }

    /** As in "1 error and 2 warnings"; empty if there are only notes. */
    static String tally(List<Finding> findings) {
        List<String> counts = new ArrayList<>();
        for (Severity severity : List.of(Severity.ERROR, Severity.WARNING)) {
            long count = findings.stream()
                    .filter(finding -> finding.severity() == severity)
                    .count();
            if (count > 0) {
                counts.add(PlainText.count(count, severity.label()));
            }
        }
        return String.join(" and ", counts);
    }

    /** As in "a, b and 3 others". */
    static String list(Collection<String> names) {
        List<String> shown =
                new ArrayList<>(names.stream().limit(names.size() > 6 ? 5 : 6).toList());
        if (shown.size() < names.size()) {
            shown.add(PlainText.count(names.size() - shown.size(), "other"));
        }
        int last = shown.size() - 1;
        return PlainText.of(
                last < 1
                        ? String.join("", shown)
                        : String.join(", ", shown.subList(0, last)) + " and " + shown.get(last));
    }
}
