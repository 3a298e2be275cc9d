package org.choreogate.gate.result;

/**
 * A finding that does not count towards the verdict.
 *
 * @param justification who waived it, why and until when; or that the baseline holds it
 */
public record Excused(Finding finding, Ground ground, String justification) {
    public enum Ground {
        WAIVER,
        BASELINE
    }
}
