package org.choreogate.gate.waiver;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.settings.PolicySettings;
import org.choreogate.bpel.settings.SettingsException;
import org.choreogate.gate.party.Roster;
import org.choreogate.gate.result.Excused;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.rules.Rules;
import org.choreogate.gate.rules.Severity;

/** The severities and waivers of a deployment's {@code choreogate.yaml} files. */
public final class Policy {
    private static final List<String> LEVELS = List.of("error", "warning", "note", "off");

    /** Longer folders come first, so that the nearest file wins. */
    private final List<Scoped<PolicySettings.Grade>> grades = new ArrayList<>();

    private final List<Scoped<Waiver>> waivers = new ArrayList<>();

    /** @param folder how the names of the files start that it holds for */
    private record Scoped<T>(String folder, T value) {
        boolean covers(Finding finding) {
            return finding.position().file().startsWith(folder);
        }
    }

    /** @throws SettingsException if a setting names no rule, severity or party, or a waiver is not complete */
    public Policy(Deployment deployment) throws SettingsException {
        PolicySettings settings = deployment.origins().policy();
        if (!settings.members().isEmpty()) {
            new Roster(deployment).validate();
        }
        for (PolicySettings.Grade grade : settings.grades()) {
            SettingsException.require("rule", grade.rule(), Rules.ids(), grade.position());
            if (!LEVELS.contains(grade.severity().toLowerCase(Locale.ROOT))) {
                throw SettingsException.unknown("severity", grade.severity(), LEVELS, grade.position());
            }
            grades.add(new Scoped<>(folder(grade.position(), deployment), grade));
        }
        grades.sort((one, other) -> other.folder().length() - one.folder().length());
        for (PolicySettings.Exemption written : settings.exemptions()) {
            try {
                Waiver waiver = Waiver.parse(
                        written.value("fingerprint"),
                        written.value("rule"),
                        written.value("owner"),
                        written.value("reason"),
                        written.value("expires"));
                waivers.add(new Scoped<>(
                        waiver.fingerprint().isEmpty() ? folder(written.position(), deployment) : "", waiver));
            } catch (IllegalArgumentException e) {
                throw new SettingsException(String.valueOf(e.getMessage()), written.position());
            }
        }
    }

    /** One project of several speaks for its own folder alone. A file beside no process, or above all, speaks for all. */
    private static String folder(Position setting, Deployment deployment) {
        String file = setting.file();
        String folder = file.substring(0, Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
        long inside = deployment.processes().stream()
                .filter(process -> process.position().file().startsWith(folder))
                .count();
        return inside == 0 || inside == deployment.processes().size() ? "" : folder;
    }

    public boolean isEmpty() {
        return grades.isEmpty() && waivers.isEmpty();
    }

    public Result apply(Result result, LocalDate today) {
        List<Finding> counting = new ArrayList<>();
        List<Excused> waived = new ArrayList<>();
        for (Finding found : result.findings()) {
            graded(found).ifPresent(finding -> {
                List<Waiver> matching = waivers.stream()
                        .filter(waiver ->
                                waiver.covers(finding) && waiver.value().matches(finding))
                        .map(Scoped::value)
                        .toList();
                Optional<Waiver> valid = Waiver.covering(finding, matching, today);
                if (valid.isPresent()) {
                    waived.add(new Excused(finding, Excused.Ground.WAIVER, justification(valid.get())));
                } else if (matching.isEmpty()) {
                    counting.add(finding);
                } else {
                    Waiver expired = matching.get(0);
                    counting.add(finding.withMessage(finding.message() + "\nThe waiver of " + expired.owner()
                            + " expired on " + expired.expires() + "."));
                }
            });
        }
        return result.judged(counting, waived);
    }

    private static String justification(Waiver waiver) {
        return "waived by " + waiver.owner() + " until " + waiver.expires() + ": " + waiver.reason();
    }

    private Optional<Finding> graded(Finding finding) {
        for (Scoped<PolicySettings.Grade> grade : grades) {
            if (grade.covers(finding) && grade.value().rule().equals(finding.rule())) {
                String level = grade.value().severity().toUpperCase(Locale.ROOT);
                return level.equals("OFF")
                        ? Optional.empty()
                        : Optional.of(finding.withSeverity(Severity.valueOf(level)));
            }
        }
        return Optional.of(finding);
    }
}
