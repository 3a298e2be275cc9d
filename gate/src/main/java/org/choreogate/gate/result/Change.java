package org.choreogate.gate.result;

import java.util.Locale;

/**
 * One way in which a process treats a partner otherwise than its old version did.
 *
 * @param partner empty if the change is to the process as a whole
 * @param text a predicate about the process, which names nothing but exchanges with that partner
 */
public record Change(String process, String partner, Effect effect, String text) {
    /** The gravest first. */
    public enum Effect {
        BREAKING,
        RISKY,
        UNDECIDED,
        SAFE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public String sentence() {
        return (partner.isEmpty() ? "" : "for " + partner + ", ") + process + " " + text;
    }
}
