package org.choreogate.gate.report;

import java.util.ArrayList;
import java.util.List;
import org.choreogate.gate.result.Change;
import org.choreogate.gate.result.Excused;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Remark;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.rules.Severity;

/** A result for a person. Each finding starts as a compiler's message does, and the last line is the verdict. */
public final class TextReport {
    private static final int MAX_REMARKS = 8;
    private static final int MAX_CHANGES = 20;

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
        if (result.changes().isPresent()) {
            report.changes(result.changes().get());
        }
        for (Excused excused : verbose ? result.excused() : List.<Excused>of()) {
            Finding finding = excused.finding();
            report.line(PlainText.of(
                    "Not counted: " + finding.position() + " [" + finding.rule() + "], " + excused.justification()));
        }
        for (String reason : result.unfinished()) {
            report.line("Not finished: " + PlainText.of(reason));
        }
        report.line(summary(result));
        return report.text.toString();
    }

    static String of(Finding finding) {
        TextReport report = new TextReport(true);
        report.finding(finding, true);
        return report.text.toString();
    }

    /** A finding without its place, severity and rule. */
    static String evidence(Finding finding) {
        TextReport report = new TextReport(false);
        report.body(finding, true);
        return report.text.toString();
    }

    private void changes(List<Change> changes) {
        line("Changes from the old version:" + (changes.isEmpty() ? " none that a partner can see" : ""));
        int shown = verbose ? changes.size() : Math.min(changes.size(), MAX_CHANGES);
        for (Change change : changes.subList(0, shown)) {
            line("  " + change.effect().label() + ": " + PlainText.of(change.sentence()));
        }
        if (shown < changes.size()) {
            line("  ... (--verbose lists them all)");
        }
    }

    private void finding(Finding finding, boolean withEvidence) {
        text.append(PlainText.of(finding.position().toString()) + ": "
                + finding.severity().label() + " [" + finding.rule() + "]: ");
        body(finding, withEvidence);
        line("");
    }

    private void body(Finding finding, boolean withEvidence) {
        line(String.join("\n    ", finding.message().lines().map(PlainText::of).toList()));
        if (!withEvidence) {
            return;
        }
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

    static String summary(Result result) {
        return result.error().isPresent()
                ? PlainText.of(result.error().get())
                : PlainText.of(result.title()) + ": " + result.verdict().label() + " (" + figures(result) + ")";
    }

    /** How many findings there are, and how much was checked. */
    public static String figures(Result result) {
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
        if (!result.excused().isEmpty()) {
            counts.add(result.excused().size() + " not counted");
        }
        Stats stats = result.stats();
        String states = PlainText.count(stats.states(), "state");
        String size = result.target().isPresent()
                ? states + ", " + PlainText.count(stats.transitions(), "transition")
                : PlainText.count(stats.processes(), "process") + ", " + PlainText.count(stats.wires(), "wire") + ", "
                        + states;
        return (counts.isEmpty() ? "" : String.join(", ", counts) + "; ") + size;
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
