package org.choreogate.routes.admission;

import java.util.List;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.result.Verdict;

/**
 * What a change does to its partners, before any waiver applies.
 *
 * @param result holds the findings that count against the change
 * @param inherited the findings that were there before, and that others brought in
 * @param pairs the calls of the live deployments whose conversations were checked
 */
record Judgement(Result result, List<Finding> inherited, List<Pair> pairs) {
    /** @param verdict what the findings that concern both processes come to */
    record Pair(String callerDeployment, String caller, String providerDeployment, String provider, Verdict verdict) {}

    /** What is left where nothing was checked: because nothing remains, or for these reasons. */
    static Judgement without(String input, List<String> unfinished) {
        return new Judgement(
                Result.ofDeployment(input, List.of(), unfinished, List.of(), Stats.NONE), List.of(), List.of());
    }

    /** Tells findings apart also where two deployments use the same names. */
    static String key(Finding finding) {
        return finding.fingerprint() + " " + Names.owner(finding.position().file());
    }
}
