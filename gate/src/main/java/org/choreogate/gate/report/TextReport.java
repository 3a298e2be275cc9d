package org.choreogate.gate.report;

import java.util.ArrayList;
import java.util.List;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Remark;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.rules.Severity;

/** A result for a person. Each finding starts as a compiler's message does, and the last line is the verdict. */
public final class TextReport {
    private static final int MAX_REMARKS = 8;

    private final StringBuilder text = new StringBuilder();
    private final boolean verbose;

    private TextReport(boolean verbose) {
        this.verbose = verbose;
    }

    /** @param verbose whether to list every partner link, decision and assumption, and the evidence for notes */
    public static String of(Result result, boolean verbose) {
        TextReport report = new TextReport(verbose);
        for (Finding finding : result.findings()) {
            report.finding(
                    finding,
                    verbose
                            || finding.severity() != Severity.NOTE
                            || result.target().isPresent());
        }
        report.lines("", WiringSummary.lines(result.connections(), verbose));
        for (String reason : result.unfinished()) {
            report.line("Not finished: " + PlainText.of(reason));
        }
        report.line(summary(result));
        return report.text.toString();
    }

    private void finding(Finding finding, boolean withEvidence) {
        List<String> message = finding.message().lines().map(PlainText::of).toList();
        line(PlainText.of(finding.position().toString()) + ": "
                + finding.severity().label() + " [" + finding.rule() + "]: " + String.join("\n    ", message));
        if (withEvidence) {
            evidence(finding);
        }
        line("");
    }

    private void evidence(Finding finding) {
        if (!finding.trace().isEmpty()) {
            boolean actions = finding.trace().get(0).kind() == Step.Kind.ACTION;
            line(actions ? "  After these actions:" : "  After these messages:");
            lines("    ", SequenceDiagram.draw(finding.trace(), finding.parties()));
        }
        remarks("Decisions that led there:", finding.decisions());
        remarks("Assumed to go either way:", finding.assumes());
    }

    /** Of many remarks the last are shown, since they lie nearest to the fault. */
    private void remarks(String title, List<Remark> remarks) {
        if (remarks.isEmpty()) {
            return;
        }
        line("  " + title);
        int skipped = verbose ? 0 : Math.max(0, remarks.size() - MAX_REMARKS);
        if (skipped > 0) {
            line("    (" + PlainText.count(skipped, "earlier one") + "; --verbose lists them all)");
        }
        for (Remark remark : remarks.subList(skipped, remarks.size())) {
            line("    " + PlainText.of(remark.toString()));
        }
    }

    private static String summary(Result result) {
        List<String> counts = new ArrayList<>();
        for (Severity severity : Severity.values()) {
            int found = 0;
            for (Finding finding : result.findings()) {
                found += finding.severity() == severity ? 1 : 0;
            }
            if (found > 0) {
                counts.add(PlainText.count(found, severity.label()));
            }
        }
        Stats stats = result.stats();
        String states = PlainText.count(stats.states(), "state");
        String size = result.target().isPresent()
                ? states + ", " + PlainText.count(stats.transitions(), "transition")
                : PlainText.count(stats.processes(), "process") + ", " + PlainText.count(stats.wires(), "wire") + ", "
                        + states;
        String name = result.input()
                + (result.target().isPresent() ? " " + result.target().get() : "");
        return PlainText.of(name) + ": " + result.verdict().label() + " ("
                + (counts.isEmpty() ? "" : String.join(", ", counts) + "; ") + size + ")";
    }

    private void lines(String indent, List<String> lines) {
        for (String line : lines) {
            line(indent + line);
        }
    }

    private void line(String line) {
        text.append(line).append('\n');
    }
}
