package org.choreogate.gate.report;

import org.choreogate.bpel.model.Position;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.rules.Severity;

/** A result as the workflow commands from which GitHub Actions makes annotations. */
final class GithubReport {
    private GithubReport() {}

    static String of(Result result) {
        StringBuilder text = new StringBuilder();
        for (Finding finding : result.findings()) {
            Position position = finding.position();
            String properties = "file=" + property(Locations.path(position.file())) + ",line="
                    + Math.max(1, position.line()) + ",col=" + Math.max(1, position.column()) + ",title="
                    + property(finding.rule());
            String level = finding.severity() == Severity.NOTE
                    ? "notice"
                    : finding.severity().label();
            text.append(command(level, properties, TextReport.evidence(finding)));
        }
        for (String reason : result.unfinished()) {
            text.append(command("error", "title=Not finished", PlainText.of(reason)));
        }
        String level = result.error().isPresent() ? "error" : "notice";
        return text + command(level, "title=Choreogate", TextReport.summary(result));
    }

    private static String command(String level, String properties, String message) {
        return "::" + level + " " + properties + "::" + data(message.stripTrailing()) + "\n";
    }

    private static String data(String text) {
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }

    private static String property(String text) {
        return data(text).replace(":", "%3A").replace(",", "%2C");
    }
}
