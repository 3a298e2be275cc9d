package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Compositional reachability analysis. A pass merges and minimises parts, searches what is left with stubborn sets, and
 * expands the witnesses. Since shapes do not say which error or action is behind a mark, a pass finds few witnesses, and
 * is followed by another without them, until one finds nothing new. Later passes reuse the shapes that did not change.
 */
final class CompositionalSearch {
    /** Deadlocks that this search may add to those that are known. */
    private static final int DEADLOCKS = 8;

    private final Findings findings;
    private final Meter meter;
    private final Shapes shapes;

    /** The progress sets before this one are decided. */
    private int progress;

    CompositionalSearch(Findings findings, Meter meter) {
        this.findings = findings;
        this.meter = meter;
        shapes = new Shapes(meter);
        findings.allowDeadlocks(DEADLOCKS);
    }

    /** Makes passes as long as each ends within about this much work, and says whether the question is answered. */
    boolean advance(long work) {
        List<IntSet> sets = findings.goal.progress();
        while (true) {
            while (progress < sets.size() && !findings.wantsStarvation(progress)) {
                progress++;
            }
            int known = findings.all().size();
            if (!pass(progress < sets.size() ? Optional.of(sets.get(progress)) : Optional.empty(), work)) {
                if (!findings.wantsDeadlock() || !findings.has(Findings.Deadlock.class)) {
                    return false;
                }
                // Telling further deadlocks apart makes the parts larger, and is not worth a larger budget.
                findings.allowDeadlocks(0);
                continue;
            }
            if (++progress >= sets.size() && findings.all().size() == known) {
                return true;
            }
        }
    }

    private boolean pass(Optional<IntSet> set, long work) {
        Parts parts = new Parts(findings, set.orElse(IntSet.of()), shapes, meter);
        new MergeOrder(parts, shapes, meter).run(work);
        Abstraction abstraction = new Abstraction(findings, set, parts);
        boolean finished = new ReducedSearch(abstraction.findings, meter, Trail.EMPTY).advance(work);
        int known = findings.all().size();
        for (Findings.Found found : abstraction.findings.all()) {
            if (found instanceof Findings.Failure failure) {
                lastStep(abstraction.expand(found.trail(), failure.action(), failure.component(), meter));
            } else if (found instanceof Findings.Occurrence occurrence) {
                lastStep(abstraction.expand(found.trail(), occurrence.action(), -1, meter));
            } else if (found instanceof Findings.Starvation) {
                starvation(shorten(abstraction.expand(found.trail(), false, meter)), work);
            } else if (findings.wantsDeadlock()) {
                Trail trail = abstraction.expand(found.trail(), true, meter);
                findings.dead(trail.end(findings.tables), () -> shorten(trail));
            }
        }
        if (findings.all().size() == known && !abstraction.findings.all().isEmpty()) {
            // Going on would take this pass for one that found nothing.
            throw new IllegalStateException("A witness of the merged parts is none of the network");
        }
        return finished;
    }

    private void lastStep(Trail trail) {
        List<Trail.Step> steps = trail.steps();
        int action = steps.get(steps.size() - 1).action();
        Trail causes = new Trail(steps.subList(0, steps.size() - 1)).causesOf(action, findings.tables);
        Trail before = Shortening.of(causes, findings.tables.participants[action], findings.tables);
        findings.enabled(action, before.end(findings.tables), () -> before);
    }

    private Trail shorten(Trail trail) {
        return Shortening.of(trail, IntStream.range(0, findings.tables.size()).toArray(), findings.tables);
    }

    /**
     * Every terminal set after the trail starves, so the first will do. If even that is too large to close, the witness
     * ends where starvation has become certain, with the actions that were seen after it.
     */
    private void starvation(Trail trail, long work) {
        ReducedSearch search = new ReducedSearch(findings, meter, trail);
        if (!search.advanceToTerminalSet(work)) {
            findings.starved(progress, IntArrayList.toList(search.fired().stream()), trail);
        }
    }
}
