package org.choreogate.translator.control;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.data.DataSteps;
import org.choreogate.translator.data.Evaluator;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.plan.Count;
import org.choreogate.translator.plan.Sizes;

/** What serial and parallel forEach share: the evaluation of their bounds, and the completion condition. */
abstract class ForEach {
    /** Stands for a number that is not known. */
    static final int UNKNOWN = -1;

    final Activity.ForEach loop;
    final Context context;
    final Strand strand;
    final int next;
    final Resource resource;
    final List<DataSteps.Rounds> outcomes;

    /** How many branches the completion condition asks for, if there is one. */
    final OptionalInt needed;

    private final boolean hasInvalidCondition;

    ForEach(Activity.ForEach loop, Context context, int next) {
        this.loop = loop;
        this.context = context;
        this.next = next;
        strand = context.strand();
        Optional<Long> branches = loop.completion()
                .flatMap(completion ->
                        Evaluator.constantInteger(completion.branches().term()));
        hasInvalidCondition = branches.filter(count -> count < 0).isPresent();
        needed = loop.completion().isEmpty()
                ? OptionalInt.empty()
                : OptionalInt.of(branches.filter(count -> count >= 0 && count <= Sizes.MOST_COPIES)
                        .orElse((long) UNKNOWN)
                        .intValue());
        resource = Sizes.resource(
                Resource.Kind.ROUNDS,
                context.instance().process,
                loop.header().name().orElse(""),
                loop.header().position(),
                Count.REPEATEDLY);
        outcomes = context.instance().data.rounds(loop, resource.most(), context.variables());
    }

    /** The state that evaluates the bounds. {@code begin} adds the steps for each outcome that lets the loop start. */
    final int evaluate(BiConsumer<Integer, DataSteps.Rounds> begin) {
        Position position = loop.header().position();
        int state = context.begin("forEach", loop.header());
        for (DataSteps.Rounds rounds : outcomes) {
            if (rounds.extent() == DataSteps.Extent.INVALID || hasInvalidCondition) {
                rounds.effect().accept(context.raise(state, "throw", standard("invalidExpressionValue"), position));
            } else if (rounds.extent() == DataSteps.Extent.TOO_MANY) {
                rounds.effect().accept(strand.overflowAt(state, resource));
            } else if (rounds.extent() == DataSteps.Extent.OPEN || rounds.count() >= needed.orElse(0)) {
                begin.accept(state, rounds);
            } else if (!rounds.isAssumed()) {
                rounds.effect().accept(context.raise(state, "throw", standard("invalidBranchCondition"), position));
            } else if (rounds.count() == resource.most()) {
                rounds.effect().accept(strand.overflowAt(state, resource));
            }
        }
        return state;
    }

    final void assume(String label, String text) {
        context.decide(
                label,
                text,
                Optional.of("the number of rounds up to " + loop.last().text()),
                loop.last().position());
    }

    final void count(String label, boolean begins, int rounds) {
        context.instance().data.count(label, loop, begins, rounds, context.variables());
    }

    final String raiseIncomplete(int from) {
        return context.raise(
                from,
                "throw",
                standard("completionConditionFailure"),
                loop.header().position());
    }

    private static Thrown standard(String name) {
        return Thrown.of(Fault.standard(name));
    }

    /** The state that runs one round's scope, and counts it for the completion condition. */
    final int runScope(ScopeRun scope, Strand thread, int after, Consumer<String> count) {
        int counted = needed.isPresent() ? thread.step("count", after, count) : after;
        boolean successfulOnly = loop.completion()
                .filter(Activity.ForEach.Completion::successfulOnly)
                .isPresent();
        int entry = scope.translate(counted, successfulOnly ? after : counted);
        return thread.arrive(loop.body(), entry);
    }

    /** The highest count of finished branches that is worth telling from a higher one. */
    final int enough() {
        return needed.orElse(0) == UNKNOWN ? 1 : needed.orElse(0);
    }
}
