package org.choreogate.checker.analysis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Explores every state, on all cores. Threads expand ranges of states side by side, and commit them in order, so the
 * states get the numbers, and the witnesses the trails, that one thread would give them.
 */
final class FullSearch {
    private static final int WORDS_IN_RANGE = 1 << 12;

    /** A smaller search is over before another thread would be of use. */
    private static final int STATES_BEFORE_HELP = 1 << 15;

    private final StateSpace space;
    private final Findings findings;
    private final Meter meter;
    private final int threads;
    private final int range;
    private final List<Thread> helpers = new ArrayList<>();

    // The rest is guarded by this object's lock.
    private final BitSet possible = new BitSet();
    private VectorSet known;
    private int claimed;
    private int committed;
    private @Nullable Throwable failure;

    private record Claim(VectorSet known, int from, int to) {}

    FullSearch(Findings findings, Meter meter, int threads) {
        this.findings = findings;
        this.meter = meter;
        this.threads = threads;
        space = new StateSpace(findings.tables, meter);
        range = Math.max(16, WORDS_IN_RANGE / space.layout.width);
        known = space.states.snapshot();
    }

    /** Returns the actions that can happen. */
    BitSet run() {
        work(true);
        try {
            for (Thread helper : helpers) {
                helper.join();
            }
        } catch (InterruptedException interruption) {
            interrupted();
        }
        synchronized (this) {
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure instanceof RuntimeException exception) {
                throw exception;
            }
        }
        if (!findings.goal.progress().isEmpty()) {
            new TerminalSets(space, findings, meter).report();
        }
        return possible;
    }

    private void work(boolean leads) {
        try {
            Batch batch = new Batch(space, findings.goal);
            for (Claim claim = claim(); claim != null; claim = claim()) {
                while (leads && claim.to() > STATES_BEFORE_HELP && helpers.size() < threads - 1) {
                    helpers.add(new Thread(() -> work(false), "search"));
                    helpers.get(helpers.size() - 1).start();
                }
                batch.expand(claim.known(), claim.from(), claim.to());
                if (awaitTurn(claim)) {
                    batch.commit(findings, meter);
                    publish(claim);
                }
            }
            finish(batch);
        } catch (InterruptedException interruption) {
            interrupted();
        } catch (RuntimeException | Error thrown) {
            fail(thrown);
        }
    }

    /** A range is short only if nothing else is under way, so the ranges are the same on every run. */
    private synchronized @Nullable Claim claim() throws InterruptedException {
        while (failure == null && claimed != committed && known.size() - claimed < range) {
            wait();
        }
        if (failure != null || claimed == known.size()) {
            notifyAll();
            return null;
        }
        int from = claimed;
        claimed = Math.min(from + range, known.size());
        return new Claim(known, from, claimed);
    }

    private synchronized boolean awaitTurn(Claim claim) throws InterruptedException {
        while (failure == null && committed != claim.from()) {
            wait();
        }
        return failure == null;
    }

    private synchronized void publish(Claim claim) {
        committed = claim.to();
        known = space.states.snapshot();
        if (known.size() - committed >= range) {
            notifyAll();
        }
    }

    private synchronized void finish(Batch batch) {
        for (int action = 0; action < batch.seen.length; action++) {
            if (batch.seen[action]) {
                possible.set(action);
            }
        }
    }

    private void interrupted() {
        fail(new LimitReached(Limit.TIME));
        Thread.currentThread().interrupt();
    }

    private synchronized void fail(Throwable thrown) {
        failure = failure == null ? thrown : failure;
        notifyAll();
    }
}
