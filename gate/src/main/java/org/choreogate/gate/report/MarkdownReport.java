package org.choreogate.gate.report;

import java.util.List;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.rules.RuleTexts;

/** Results as CommonMark, for a job's summary or a comment. Users' text stands only in code, where it stays text. */
final class MarkdownReport {
    /** Comments and summaries have limits of size. */
    private static final int MOST_LISTED = 50;

    private MarkdownReport() {}

    static String of(List<Result> results) {
        StringBuilder text = new StringBuilder();
        for (Result result : results) {
            text.append("## Choreogate: ").append(result.verdict().label()).append("\n\n");
            text.append(code(TextReport.summary(result))).append("\n\n");
            List<String> findings = result.findings().stream()
                    .map(finding -> "**" + finding.severity().label() + "** " + code(finding.rule()) + " at "
                            + code(Locations.path(finding.position().toString())) + "\n\n"
                            + TextReport.evidence(finding).indent(4) + "\nTo mend it: "
                            + RuleTexts.named(finding.rule()).orElseThrow().mend() + "\n")
                    .toList();
            section(text, "Findings", findings);
            section(
                    text,
                    "Changes from the old version",
                    result.changes().orElse(List.of()).stream()
                            .map(change -> "- **" + change.effect().label() + "** " + code(change.sentence()))
                            .toList());
            section(
                    text,
                    "Not finished",
                    result.unfinished().stream()
                            .map(reason -> "- " + code(reason))
                            .toList());
            section(
                    text,
                    "Not counted",
                    result.excused().stream()
                            .map(excused -> "- " + code(excused.finding().rule()) + " at "
                                    + code(Locations.path(
                                            excused.finding().position().toString())) + ", "
                                    + code(excused.justification()))
                            .toList());
        }
        return text.toString();
    }

    private static void section(StringBuilder text, String title, List<String> entries) {
        if (entries.isEmpty()) {
            return;
        }
        text.append("### ").append(title).append("\n\n");
        entries.stream().limit(MOST_LISTED).forEach(entry -> text.append(entry).append('\n'));
        if (entries.size() > MOST_LISTED) {
            text.append("\n... and ").append(entries.size() - MOST_LISTED).append(" more.\n");
        }
        text.append('\n');
    }

    /** A span whose fence is longer than any run of backquotes in it. */
    private static String code(String raw) {
        String text = PlainText.of(raw);
        String fence = "`";
        while (text.contains(fence)) {
            fence += "`";
        }
        String space = fence.length() > 1 ? " " : "";
        return fence + space + text + space + fence;
    }
}
