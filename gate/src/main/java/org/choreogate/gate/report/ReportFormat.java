package org.choreogate.gate.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.choreogate.gate.page.ResultsPage;
import org.choreogate.gate.result.FailOn;
import org.choreogate.gate.result.Result;

/** The forms in which results can be written. */
public enum ReportFormat {
    TEXT,
    JSON,
    SARIF,
    JUNIT,
    MARKDOWN,
    GITHUB,
    HTML;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** @throws IllegalArgumentException with a sentence for the user */
    public static ReportFormat named(String name) {
        List<String> labels = new ArrayList<>();
        for (ReportFormat format : values()) {
            if (format.name().equalsIgnoreCase(name)) {
                return format;
            }
            labels.add(format.label());
        }
        throw new IllegalArgumentException("'" + name + "' is none of " + String.join(", ", labels));
    }

    public String extension() {
        return switch (this) {
            case TEXT -> "txt";
            case JUNIT -> "xml";
            case MARKDOWN -> "md";
            case JSON, SARIF, GITHUB, HTML -> label();
        };
    }

    /** Whether the text for several results is that for each, one after the other. */
    public boolean isStream() {
        return this == TEXT || this == JSON || this == GITHUB;
    }

    /** @param verbose whether text lists every partner link, decision and assumption */
    public String render(List<Result> results, FailOn failOn, boolean verbose) {
        StringBuilder text = new StringBuilder();
        for (Result result : isStream() ? results : List.<Result>of()) {
            text.append(
                    this == TEXT
                            ? TextReport.of(result, verbose)
                            : this == JSON ? JsonReport.of(result) : GithubReport.of(result));
        }
        return switch (this) {
            case SARIF -> SarifReport.of(results);
            case JUNIT -> JunitReport.of(results, failOn);
            case MARKDOWN -> MarkdownReport.of(results);
            case HTML -> ResultsPage.of(results);
            case TEXT, JSON, GITHUB -> text.toString();
        };
    }
}
