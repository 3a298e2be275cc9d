package org.choreogate.gate.rules;

import java.util.Locale;

/** What a finding does to the verdict: an error blocks, a warning annotates, and a note changes nothing. */
public enum Severity {
    ERROR,
    WARNING,
    NOTE;

    /** The name that users read and write. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
