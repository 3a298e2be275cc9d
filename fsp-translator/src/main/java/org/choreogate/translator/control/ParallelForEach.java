package org.choreogate.translator.control;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Position;
import org.choreogate.connector.Cell;
import org.choreogate.translator.data.DataSteps;
import org.choreogate.translator.plan.Sizes;

/** A forEach whose rounds run at once, each in a thread of its own. */
final class ParallelForEach extends ForEach {
    private final Cell<Integer> size;
    private final Cell<Integer> finished;

    ParallelForEach(Activity.ForEach loop, Context context, int next) {
        super(loop, context, next);
        Position position = loop.header().position();
        size = context.instance().cell("BRANCHES", "How many branches the forEach in " + position + " runs.", 0);
        finished = context.instance()
                .lastingCell("FINISHED", "How many branches of the forEach in " + position + " have counted.", 0);
    }

    int translate() {
        Set<Integer> sizes =
                outcomes.stream().flatMap(rounds -> sizes(rounds).stream()).collect(Collectors.toSet());
        int copies = sizes.stream().max(Comparator.naturalOrder()).orElse(0);
        Fork fork = new Fork(context, "branches", loop.header(), needed.isPresent() ? judge() : next);
        size.reset(fork.join);
        finished.reset(fork.start);
        if (needed.isPresent()) {
            int early = strand.step("done", next, finished::reset);
            finished.require(
                    strand.edge(fork.waiting, "enough", fork.terminateThen(context.checkpoint(early))), enough());
        }
        List<Region> regions = context.region().copies(loop, loop.body(), copies, false);
        List<Strand> branches = IntStream.range(0, copies)
                .mapToObj(index -> fork.branch(
                        "Branch " + (index + 1) + " of the forEach",
                        inside -> branch(index, inside.with(regions.get(index)), sizes.size() > 1)))
                .toList();
        return evaluate((state, rounds) -> begin(state, rounds, fork, branches));
    }

    private boolean isCounted(DataSteps.Rounds rounds) {
        return rounds.extent() == DataSteps.Extent.COUNTED && rounds.count() <= Sizes.MOST_COPIES;
    }

    /** A number of branches that is not known is taken to be enough for the completion condition. */
    private List<Integer> sizes(DataSteps.Rounds rounds) {
        if (isCounted(rounds)) {
            return List.of(rounds.count());
        }
        int most = Math.max(resource.most(), Math.min(Sizes.MOST_COPIES, enough() + 1));
        return switch (rounds.extent()) {
            case OPEN ->
                IntStream.rangeClosed(Math.max(0, needed.orElse(0)), most)
                        .boxed()
                        .toList();
            case COUNTED -> List.of(most);
            case TOO_MANY, INVALID -> List.of();
        };
    }

    private void begin(int state, DataSteps.Rounds rounds, Fork fork, List<Strand> branches) {
        for (int count : sizes(rounds)) {
            String label = strand.edge(state, "bounds", fork.entry);
            rounds.effect().accept(label);
            size.set(label, count);
            if (rounds.isAssumed()) {
                assume(label, "runs " + count + " branches");
                count(label, true, count);
            }
        }
        if (!isCounted(rounds)) {
            context.build().at(Build.Phase.LIMITS, () -> {
                if (Occupancy.interferes(branches.get(0))
                        || new Repeats(context.instance(), loop, loop.body()).countsBranches()) {
                    rounds.effect().accept(strand.overflowAt(state, resource));
                }
            });
        }
    }

    private int branch(int index, Context outer, boolean isOptional) {
        Strand thread = outer.strand();
        Context inside = outer.with(outer.names().withVariables(List.of(loop.counter()), thread));
        ScopeRun scope = ScopeRun.ofConcurrent(loop.body(), inside, Optional.empty());
        int entry = runScope(
                scope, thread, Strand.REST, label -> finished.update(label, count -> Math.min(enough(), count + 1)));
        int state = inside.begin("branch", loop.header());
        String label = thread.edge(state, "counter", entry);
        List<Optional<Long>> firsts =
                outcomes.stream().map(DataSteps.Rounds::first).distinct().toList();
        inside.instance()
                .data
                .set(
                        label,
                        loop.counter(),
                        firsts.size() == 1 ? firsts.get(0).map(first -> first + index) : Optional.empty(),
                        inside.variables());
        if (isOptional) {
            size.allowIf(label, count -> index < count);
            size.allowIf(thread.edge(state, "pass", Strand.REST), count -> index >= count);
        }
        return state;
    }

    /** The state after all branches have ended, which tests the completion condition. */
    private int judge() {
        int state = strand.state("JUDGE");
        String done = strand.edge(state, "done", next);
        if (needed.getAsInt() != UNKNOWN) {
            finished.require(done, enough());
            finished.allowIf(raiseIncomplete(state), count -> count < enough());
        }
        finished.reset(done);
        return state;
    }
}
