package org.choreogate.gate.result;

import java.util.Collection;
import java.util.Locale;
import org.choreogate.gate.rules.Severity;

/** What a check decides. The constants are ordered: of several inputs, the greatest verdict stands for all. */
public enum Verdict {
    PASS(0),
    ANNOTATE(0),
    INCONCLUSIVE(3),
    BLOCK(1),
    /** The input could not be checked at all. */
    ERROR(2);

    private final int exitStatus;

    Verdict(int exitStatus) {
        this.exitStatus = exitStatus;
    }

    public int exitStatus() {
        return exitStatus;
    }

    /** The verdict as users read it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Verdict of(Collection<Finding> findings, boolean finished) {
        boolean warned = false;
        for (Finding finding : findings) {
            if (finding.severity() == Severity.ERROR) {
                return BLOCK;
            }
            warned |= finding.severity() == Severity.WARNING;
        }
        if (!finished) {
            return INCONCLUSIVE;
        }
        return warned ? ANNOTATE : PASS;
    }
}
