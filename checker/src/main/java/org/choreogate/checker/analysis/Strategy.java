package org.choreogate.checker.analysis;

import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lets stubborn sets and compositional analysis take turns, with a budget that starts in proportion to the network and
 * grows with each round. Budgets count work, not time, so the outcome is the same on every machine.
 */
final class Strategy {
    private static final int BASE_WORK = 40_000;
    private static final int WORK_FOR_AN_EDGE = 8;
    private static final int GROWTH = 4;
    private static final int MOST_TURNS = 16;

    /** A search that has found an error or deadlock stops looking for more after this much work, or one round. */
    private static final long WORK_AFTER_A_FINDING = 4_000_000;

    private final Findings findings;
    private final Meter meter;
    private @Nullable ReducedSearch stubborn;
    private @Nullable Scout scout;
    private @Nullable CompositionalSearch compositional;

    Strategy(Findings findings, Meter meter) {
        this.findings = findings;
        this.meter = meter;
    }

    /** Returns the actions that can happen, if they are known. */
    Optional<BitSet> run() {
        stubborn = new ReducedSearch(findings, meter, Trail.EMPTY);
        long work = BASE_WORK + (long) WORK_FOR_AN_EDGE * findings.tables.edges.edges();
        for (boolean first = true; stubborn != null || compositional != null; first = false) {
            try {
                if (stubborn != null && advance(stubborn, work)) {
                    return findings.goal.isDeadlocksOnly() ? Optional.empty() : Optional.of(stubborn.fired());
                }
            } catch (OutOfMemoryError | LimitReached problem) {
                rethrowUnlessMemory(problem);
                stubborn = null;
            }
            try {
                scout = scout == null ? new Scout(findings, meter) : scout;
                scout.advance(work / GROWTH);
                compositional = first ? new CompositionalSearch(findings, meter) : compositional;
                if (compositional != null && compositional.advance(work * GROWTH / 2)) {
                    return Optional.empty();
                }
            } catch (OutOfMemoryError | LimitReached problem) {
                rethrowUnlessMemory(problem);
                compositional = null;
            }
            if (meter.work() > WORK_AFTER_A_FINDING
                    && (findings.has(Findings.Failure.class) || findings.has(Findings.Deadlock.class))) {
                throw new LimitReached(Limit.FINDINGS);
            }
            work *= GROWTH;
        }
        throw new LimitReached(Limit.MEMORY);
    }

    /** A search with fewer states than the components have together is not exploding, whatever its sets cost. */
    private boolean advance(ReducedSearch search, long work) {
        for (int turn = 0; turn < MOST_TURNS; turn++) {
            if (search.advance(work)) {
                return true;
            }
            if (meter.states() > findings.tables.places()) {
                break;
            }
        }
        return false;
    }

    /** A method that runs out of memory leaves it to the other. */
    private static void rethrowUnlessMemory(Throwable problem) {
        if (problem instanceof LimitReached reached && reached.limit() != Limit.MEMORY) {
            throw reached;
        }
    }
}
