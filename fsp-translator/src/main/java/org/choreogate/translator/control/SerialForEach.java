package org.choreogate.translator.control;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.connector.Cell;
import org.choreogate.translator.data.DataSteps;

/** A forEach whose rounds follow each other. */
final class SerialForEach extends ForEach {
    private final Cell<Progress> progress;
    private final Set<Long> counterValues = new TreeSet<>();

    /** The next counter value and the rounds that are left, where known, and the branches that have counted. */
    private record Progress(long counter, int left, int finished) {
        static final Progress IDLE = new Progress(UNKNOWN, UNKNOWN, 0);

        @Override
        public String toString() {
            return left == UNKNOWN ? "OPEN" : left + "_LEFT";
        }
    }

    SerialForEach(Activity.ForEach loop, Context context, int next) {
        super(loop, context, next);
        progress = context.instance()
                .lastingCell(
                        "ROUNDS", "How far the forEach in " + loop.header().position() + " has come.", Progress.IDLE);
        if (context.instance().data.isTracked(loop.counter())) {
            outcomes.forEach(rounds -> rounds.first().ifPresent(first -> IntStream.range(0, rounds.count())
                    .forEach(round -> counterValues.add(first + round))));
        }
    }

    int translate() {
        int test = Laps.of(loop, loop.body(), context, next, this::round, this::decide)
                .test();
        return evaluate((state, rounds) -> {
            boolean counted = rounds.extent() == DataSteps.Extent.COUNTED;
            String label = strand.edge(state, "bounds", test);
            rounds.effect().accept(label);
            progress.set(
                    label,
                    new Progress(
                            rounds.first().filter(counterValues::contains).orElse((long) UNKNOWN),
                            counted ? rounds.count() : UNKNOWN,
                            0));
            if (rounds.isAssumed()) {
                count(label, true, rounds.count());
            }
            if (counted && rounds.isAssumed()) {
                assume(label, "runs " + rounds.count() + " rounds");
            }
        });
    }

    private int round(Context outer, int after) {
        Context inside = outer.with(outer.names().withVariables(List.of(loop.counter()), strand));
        int entry = runScope(
                ScopeRun.of(loop.body(), inside),
                strand,
                after,
                label -> progress.update(
                        label, now -> new Progress(now.counter(), now.left(), Math.min(enough(), now.finished() + 1))));
        int state = strand.state("COUNTER");
        for (long value :
                Stream.concat(counterValues.stream(), Stream.of((long) UNKNOWN)).toList()) {
            String label = strand.edge(state, "counter", entry);
            long following = counterValues.contains(value + 1) && value != UNKNOWN ? value + 1 : UNKNOWN;
            progress.update(
                    label, now -> now.counter() == value ? new Progress(following, now.left(), now.finished()) : null);
            inside.instance()
                    .data
                    .set(
                            label,
                            loop.counter(),
                            Optional.of(value).filter(known -> known != UNKNOWN),
                            inside.variables());
        }
        return state;
    }

    private void decide(int test, int again) {
        boolean exact = needed.isPresent() && needed.getAsInt() != UNKNOWN;
        Predicate<Progress> wantsMore = now -> !exact || now.finished() < enough();
        progress.update(
                strand.edge(test, "round", again),
                now -> now.left() > 0 && wantsMore.test(now)
                        ? new Progress(now.counter(), now.left() - 1, now.finished())
                        : null);
        String open = strand.edge(test, "round", again);
        progress.allowIf(open, wantsMore.and(now -> now.left() == UNKNOWN));
        assume(open, "runs another round");
        count(open, false, 1);
        if (needed.isPresent()) {
            leave(strand.edge(test, "done", next), now -> now.finished() >= enough());
        }
        if (!exact) {
            leave(strand.edge(test, "done", next), now -> now.left() == 0);
            String stop = strand.edge(test, "done", next);
            leave(stop, now -> now.left() == UNKNOWN);
            assume(stop, "runs no further round");
            count(stop, false, 0);
        } else {
            boolean mayFallShort = loop.completion().orElseThrow().successfulOnly()
                    && !loop.body().handlers().activities().isEmpty();
            leave(
                    raiseIncomplete(test),
                    wantsMore.and(now -> now.left() == 0 || (now.left() == UNKNOWN && mayFallShort)));
        }
    }

    private void leave(String label, Predicate<Progress> when) {
        progress.allowIf(label, when);
        progress.reset(label);
    }
}
