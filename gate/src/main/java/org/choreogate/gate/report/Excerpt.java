package org.choreogate.gate.report;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.choreogate.gate.result.Step;

/** The part of a trace that a reader needs: all of a short one, and of a long one what concerns a finding. */
final class Excerpt {
    private static final int WHOLE_STEPS = 24;
    private static final int WHOLE_PARTIES = 6;
    private static final int RELEVANT_STEPS = 16;

    /** A step that is shown, or a stretch that is not. */
    sealed interface Row {}

    record Shown(int number, Step step) implements Row {}

    record Gap(int steps) implements Row {}

    private Excerpt() {}

    static List<Row> of(List<Step> trace, List<String> parties) {
        BitSet shown = choose(trace, new HashSet<>(parties));
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < trace.size(); ) {
            if (shown.get(i)) {
                rows.add(new Shown(i + 1, trace.get(i)));
                i++;
            } else {
                int next = shown.nextSetBit(i);
                rows.add(new Gap(next - i));
                i = next;
            }
        }
        return rows;
    }

    /** The parties of the steps, in the order in which they first appear. */
    static List<String> lifelines(List<Step> steps) {
        Set<String> names = new LinkedHashSet<>();
        for (Step step : steps) {
            names.add(step.from());
            names.add(step.to());
        }
        return List.copyOf(names);
    }

    /** The first and the last step are always chosen. */
    private static BitSet choose(List<Step> trace, Set<String> parties) {
        BitSet shown = new BitSet();
        if (trace.size() <= WHOLE_STEPS && lifelines(trace).size() <= WHOLE_PARTIES) {
            shown.set(0, trace.size());
            return shown;
        }
        for (int ends = 2; shown.isEmpty(); ends--) {
            for (int i = trace.size() - 1; i >= 0 && shown.cardinality() < RELEVANT_STEPS; i--) {
                Step step = trace.get(i);
                int concerned = (parties.contains(step.from()) ? 1 : 0) + (parties.contains(step.to()) ? 1 : 0);
                shown.set(i, concerned >= ends);
            }
        }
        shown.set(0);
        shown.set(trace.size() - 1);
        return shown;
    }
}
