package org.choreogate.gate.result;

import java.util.stream.Stream;
import org.choreogate.gate.rules.Severity;

/** The mildest finding that fails a build. An unusable input and an unfinished check always do. */
public enum FailOn {
    NEVER,
    ERROR,
    WARNING,
    NOTE;

    /** @throws IllegalArgumentException with a sentence for the user */
    public static FailOn named(String name) {
        return Stream.of(values())
                .filter(value -> value.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("'" + name + "' is none of error, warning, note, never"));
    }

    public boolean fails(Finding finding) {
        return switch (this) {
            case NEVER -> false;
            case ERROR -> finding.severity() == Severity.ERROR;
            case WARNING -> finding.severity() != Severity.NOTE;
            case NOTE -> true;
        };
    }

    /** The verdict whose exit status the result gets. */
    public Verdict outcome(Result result) {
        Verdict verdict = result.verdict();
        for (Finding finding : result.findings()) {
            if (fails(finding)) {
                return Verdict.BLOCK;
            }
        }
        return verdict == Verdict.BLOCK ? Verdict.ANNOTATE : verdict;
    }
}
