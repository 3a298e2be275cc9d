package org.choreogate.translator.control;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Sizes;

/**
 * The body of a sequential loop. Where each completed round must be compensated on its own, the body is copied: a
 * round runs in the same copy as the one before it, unless that one has left something to compensate. Where all rounds
 * leave the same, one copy keeps the first of them and a second serves the rest.
 *
 * @param test the state that decides on a round before any has run
 * @param body the state that starts the first round
 */
record Laps(int test, int body) {
    /**
     * @param round translates the body, given the state that follows it
     * @param decision adds the steps from that state to another round, or out of the loop
     */
    static Laps of(
            Activity loop,
            Activity body,
            Context context,
            int next,
            ToIntBiFunction<Context, Integer> round,
            BiConsumer<Integer, Integer> decision) {
        Instance instance = context.instance();
        Repeats.Kept kept = new Repeats(instance, loop, body).inSequence();
        Resource resource = Sizes.resource(
                Resource.Kind.COMPENSABLE_ROUNDS,
                instance.process,
                loop.header().name().orElse(""),
                loop.header().position(),
                instance.build.setting.slice().rounds(loop));
        int copies =
                switch (kept) {
                    case NONE -> 1;
                    case FIRST -> 2;
                    case ALL -> instance.build.bounds.of(resource);
                };
        List<Region> regions = context.region().copies(loop, body, copies, true);
        Laps following = null;
        for (int i = regions.size() - 1; i >= 0; i--) {
            int test = context.begin("loop", loop.header());
            context.strand().loopTests.set(test);
            int entry = round.applyAsInt(context.later().with(regions.get(i)), test);
            int again = entry;
            if (kept != Repeats.Kept.NONE) {
                Strand strand = context.strand();
                int gate = context.begin("round", "another round", loop.header().position());
                Optional<Integer> onward = Optional.ofNullable(following).map(Laps::body);
                if (kept == Repeats.Kept.FIRST) {
                    regions.get(i).keepOneRound(strand, gate, entry, onward);
                } else {
                    regions.get(i).unlessUsed(strand, gate, entry, () -> onward.map(
                                    state -> strand.edge(gate, "round", state))
                            .orElseGet(() -> strand.overflowAt(gate, resource)));
                }
                again = gate;
            }
            int first = context.strand().machine.states();
            decision.accept(test, again);
            mark(
                    loop,
                    context,
                    IntStream.concat(
                            IntStream.of(test),
                            IntStream.range(first, context.strand().machine.states())),
                    again,
                    next);
            following = new Laps(test, entry);
        }
        return Objects.requireNonNull(following);
    }

    /** Notes which steps from the states of the decision go round again, and which leave the loop. */
    private static void mark(Activity loop, Context context, IntStream states, int again, int next) {
        states.boxed()
                .flatMap(state -> context.strand().machine.edges(state).stream())
                .filter(edge -> edge.to() == again || edge.to() == next)
                .forEach(edge -> context.build()
                        .map
                        .add(
                                edge.label(),
                                new Meaning.Looped(
                                        context.instance().party.name(),
                                        edge.to() == again,
                                        Outline.isEndless(loop),
                                        loop.header().position())));
    }
}
