package org.choreogate.gate.waiver;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.choreogate.bpel.model.Spelling;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.rules.Rules;

/**
 * Someone's word that certain findings shall not count for a while.
 *
 * @param fingerprint the one finding that it covers, or empty for any of the rule
 * @param rule the rule that it covers, or empty for whichever the fingerprint has
 * @param expires the last day on which it holds
 */
public record Waiver(String fingerprint, String rule, String owner, String reason, LocalDate expires) {
    /** @throws IllegalArgumentException with a sentence for the user */
    public Waiver {
        fingerprint = fingerprint.toLowerCase(Locale.ROOT);
        if (fingerprint.isEmpty() && rule.isEmpty()) {
            throw new IllegalArgumentException("a waiver needs a fingerprint or a rule");
        }
        if (!fingerprint.isEmpty() && !fingerprint.matches("[0-9a-f]{16}")) {
            throw new IllegalArgumentException(
                    "\"" + fingerprint + "\" is not a fingerprint, which has 16 hexadecimal digits");
        }
        if (!rule.isEmpty() && !Rules.exists(rule)) {
            throw new IllegalArgumentException("no rule is named " + rule + Spelling.hint(rule, Rules.ids()));
        }
        if (owner.isBlank() || reason.isBlank()) {
            throw new IllegalArgumentException("a waiver needs an owner and a reason");
        }
    }

    /**
     * A waiver from the texts that a user wrote; what was left out is empty.
     *
     * @throws IllegalArgumentException with a sentence for the user
     */
    public static Waiver parse(String fingerprint, String rule, String owner, String reason, String expires) {
        try {
            return new Waiver(
                    fingerprint.strip(), rule.strip(), owner.strip(), reason.strip(), LocalDate.parse(expires.strip()));
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("a waiver needs the day on which it expires, as in 2031-12-31", e);
        }
    }

    /** The first of the waivers that covers the finding on that day. */
    public static Optional<Waiver> covering(Finding finding, Collection<Waiver> waivers, LocalDate today) {
        return waivers.stream()
                .filter(waiver -> !waiver.hasExpired(today) && waiver.matches(finding))
                .findFirst();
    }

    public boolean hasExpired(LocalDate today) {
        return today.isAfter(expires);
    }

    /** Whether it is about the finding, expired or not. */
    public boolean matches(Finding finding) {
        return (rule.isEmpty() || rule.equals(finding.rule()))
                && (fingerprint.isEmpty() || fingerprint.equals(finding.fingerprint()));
    }
}
