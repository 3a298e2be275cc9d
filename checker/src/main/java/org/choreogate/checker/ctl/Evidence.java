package org.choreogate.checker.ctl;

import java.util.List;
import java.util.Optional;
import org.choreogate.checker.analysis.Branching;

/**
 * A run that shows why a formula has its value.
 *
 * @param subject the number of the subject that has the run
 * @param end the atom of the end to which the run comes, if it comes to one
 * @param claims what is true or false after a run without a loop, in the user's text
 */
public record Evidence(int subject, Branching.Run run, Optional<String> end, List<Claim> claims) {
    public record Claim(String text, boolean holds) {}
}
