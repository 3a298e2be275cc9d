package org.choreogate.checker.analysis;

/** Counts the states and transitions of one search, and holds it to its limits. One thread uses it at a time. */
final class Meter {
    private static final int WORK_BETWEEN_TICKS = 1 << 13;

    private static final int LIGHT_STEPS_IN_ONE = 12;

    private final Limits limits;
    private long states;
    private long transitions;
    private long reported;
    private long work;
    private long nextTick;

    Meter(Limits limits) {
        this.limits = limits;
    }

    long states() {
        return states;
    }

    long transitions() {
        return transitions;
    }

    /** A measure of effort that is the same on every run: states, transitions and other small steps. */
    long work() {
        return work;
    }

    void addState() {
        if (states >= limits.states()) {
            throw new LimitReached(Limit.STATES);
        }
        states++;
        addWork(1);
    }

    /** Counts this many of the states as a single one, as LTSA does with those that are {@code END}. */
    void countAsOne(long merged) {
        states -= Math.max(0, merged - 1);
    }

    void addTransitions(int count) {
        transitions += count;
        addWork(count);
    }

    /** For steps that only look at a few array elements. */
    void addLightWork(int steps) {
        addWork(steps / LIGHT_STEPS_IN_ONE);
    }

    void addWork(int steps) {
        work += steps;
        if (work >= nextTick) {
            nextTick = work + WORK_BETWEEN_TICKS;
            long fresh = states - reported;
            reported = states;
            limits.tick(fresh);
        }
    }
}
