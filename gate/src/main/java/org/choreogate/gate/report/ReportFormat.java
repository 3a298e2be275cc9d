package org.choreogate.gate.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.choreogate.gate.page.ResultsPage;
import org.choreogate.gate.result.FailOn;
import org.choreogate.gate.result.Result;

/** The forms in which results can be written. */
public enum ReportFormat {
    TEXT("txt", true),
    JSON("json", true),
    SARIF("sarif", false),
    JUNIT("xml", false),
    MARKDOWN("md", false),
    GITHUB("github", true),
    HTML("html", false);

    private final String extension;
    private final boolean isStream;

    ReportFormat(String extension, boolean isStream) {
        this.extension = extension;
        this.isStream = isStream;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** @throws IllegalArgumentException with a sentence for the user */
    public static ReportFormat named(String name) {
        for (ReportFormat format : values()) {
            if (format.name().equalsIgnoreCase(name)) {
                return format;
            }
        }
        throw new IllegalArgumentException("'" + name + "' is none of " + String.join(", ", labels()));
    }

    public static List<String> labels() {
        List<String> labels = new ArrayList<>();
        for (ReportFormat format : values()) {
            labels.add(format.label());
        }
        return labels;
    }

    public String extension() {
        return extension;
    }

    /** Whether the text for several results is that for each, one after the other. */
    public boolean isStream() {
        return isStream;
    }

    /** @param verbose whether text lists every partner link, decision and assumption */
    public String render(List<Result> results, FailOn failOn, boolean verbose) {
        return switch (this) {
            case TEXT -> each(results, result -> TextReport.of(result, verbose));
            case JSON -> each(results, JsonReport::of);
            case SARIF -> SarifReport.of(results);
            case JUNIT -> JunitReport.of(results, failOn);
            case MARKDOWN -> MarkdownReport.of(results);
            case GITHUB -> each(results, GithubReport::of);
            case HTML -> ResultsPage.of(results);
        };
    }

    private static String each(List<Result> results, Function<Result, String> report) {
        StringBuilder text = new StringBuilder();
        for (Result result : results) {
            text.append(report.apply(result));
        }
        return text.toString();
    }
}
