package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.connector.Cell;
import org.choreogate.translator.plan.Outline;
import org.jspecify.annotations.Nullable;

/**
 * Default compensation order: the control dependencies of a scope's body, reversed. Scopes with none between them are
 * compensated in any order, each by a thread, so no order of completion is recorded. The threads take turns if that can
 * show.
 */
final class UndoOrder {
    private final Optional<String> target;
    private final Structure structure;
    private boolean forks;
    private @Nullable Cell<Boolean> undoing;

    /** Some compensation, to be translated. */
    private interface Part {
        int translate(Context context, int next);
    }

    /** A scope, a loop or an event handler: something that no link enters in the middle of its compensation. */
    private record Unit(Activity activity, Part part) {}

    UndoOrder(Optional<String> target, Structure structure) {
        this.target = target;
        this.structure = structure;
    }

    int translate(Activity.Scope scope, Region region, Context context, int next) {
        Optional<Part> whole = plan(scope, Outline.forwardChildren(scope), region);
        if (!forks || !UndoTurns.canShow(scope, context.instance())) {
            return whole.map(part -> part.translate(context, next)).orElse(next);
        }
        Cell<Boolean> turn = context.instance()
                .lastingCell(
                        "UNDOING",
                        "Whether a scope inside " + scope.header().position() + " is being compensated.",
                        false);
        undoing = turn;
        return context.strand().step("undo", whole.orElseThrow().translate(context, next), turn::reset);
    }

    /** A handler that faults keeps its turn, so that no other starts before the fault has ended them all. */
    private Part inTurn(ScopeRun run) {
        return (context, next) -> {
            Cell<Boolean> turn = undoing;
            if (turn == null) {
                return run.compensation.compensate(context, next);
            }
            int entry = run.compensation.compensate(context, context.strand().step("undone", next, turn::reset));
            int state = context.await(
                    "turn",
                    "waits until no other scope is being compensated",
                    run.scope.header().position());
            turn.move(context.strand().edge(state, "turn", entry), false, true);
            return state;
        };
    }

    /** The compensation of concurrent activities inside {@code whole}. */
    private Optional<Part> plan(Activity whole, List<Activity> roots, Region region) {
        List<Unit> units = new ArrayList<>();
        Optional<Part> nested = together(
                roots.stream()
                        .flatMap(root -> byNesting(root, region, units).stream())
                        .toList(),
                whole);
        boolean linked = units.size() > 1
                && roots.stream()
                        .anyMatch(root -> declaresLinks(root)
                                || !structure.outgoingLinks(root).isEmpty());
        return linked ? Optional.of(byDependencies(units, whole)) : nested;
    }

    /** Whether a flow with links lies between the activity and one of its units. */
    private boolean declaresLinks(Activity activity) {
        if (activity instanceof Activity.Scope || Outline.isLoop(activity) || !structure.isCompensable(activity)) {
            return false;
        }
        return (activity instanceof Activity.Flow flow && !flow.links().isEmpty())
                || activity.children().stream().anyMatch(this::declaresLinks);
    }

    private Optional<Part> byNesting(Activity activity, Region region, List<Unit> units) {
        if (!structure.isCompensable(activity)) {
            return Optional.empty();
        }
        Optional<Region.Copies> copies = region.copiesAt(activity);
        if (copies.isPresent() || activity instanceof Activity.Scope) {
            Optional<Part> part = copies.isPresent()
                    ? rounds(copies.get())
                    : region.scope(activity)
                            .filter(run -> target.isEmpty()
                                    || target.equals(activity.header().name()))
                            .map(this::inTurn);
            part.ifPresent(found -> units.add(new Unit(activity, found)));
            return part;
        }
        List<Part> parts = activity.children().stream()
                .flatMap(child -> byNesting(child, region, units).stream())
                .toList();
        return activity instanceof Activity.Flow ? together(parts, activity) : lastFirst(parts);
    }

    private Optional<Part> rounds(Region.Copies copies) {
        List<Part> parts = copies.regions().stream()
                .flatMap(copy -> plan(copies.body(), List.of(copies.body()), copy).stream())
                .toList();
        return copies.ordered() ? lastFirst(parts) : together(parts, copies.body());
    }

    private static Optional<Part> lastFirst(List<Part> parts) {
        return parts.isEmpty()
                ? Optional.empty()
                : Optional.of((context, next) -> {
                    int state = next;
                    for (Part part : parts) {
                        state = part.translate(context, state);
                    }
                    return state;
                });
    }

    private Optional<Part> together(List<Part> parts, Activity whole) {
        forks |= parts.size() > 1;
        return parts.size() < 2
                ? parts.stream().findFirst()
                : Optional.of((context, next) -> {
                    Fork fork = new Fork(context, "undo", whole.header(), next);
                    parts.forEach(part ->
                            fork.branch("Concurrent compensation", inside -> part.translate(inside, Strand.REST)));
                    return fork.entry;
                });
    }

    /** A thread for each unit, which waits until the units that came after it are compensated. */
    private Part byDependencies(List<Unit> units, Activity whole) {
        forks = true;
        List<BitSet> later = successors(units, whole);
        return (context, next) -> {
            Fork fork = new Fork(context, "undo", whole.header(), next);
            List<Cell<Boolean>> undone = units.stream()
                    .map(unit -> context.instance()
                            .cell(
                                    "UNDONE",
                                    "Whether " + unit.activity().header().position() + " has had its turn.",
                                    false))
                    .toList();
            undone.forEach(cell -> cell.reset(fork.join));
            IntStream.range(0, units.size())
                    .forEach(index -> fork.branch("Ordered compensation", inside -> {
                        Unit unit = units.get(index);
                        int done = inside.strand().step("undone", Strand.REST, label -> undone.get(index)
                                .set(label, true));
                        int state = inside.await(
                                "turn",
                                "waits until later scopes are compensated",
                                unit.activity().header().position());
                        String label =
                                inside.strand().edge(state, "turn", unit.part().translate(inside, done));
                        later.get(index).stream()
                                .forEach(other -> undone.get(other).require(label, true));
                        return state;
                    }));
            return fork.entry;
        };
    }

    /** For each unit, those that depend on it. Units that depend on each other break a static rule, and get no order. */
    private List<BitSet> successors(List<Unit> units, Activity whole) {
        List<BitSet> later = Stream.generate(BitSet::new).limit(units.size()).toList();
        for (int second = 0; second < units.size(); second++) {
            Predicate<Activity> precedes =
                    structure.graph().precedes(units.get(second).activity(), whole);
            for (int first = 0; first < units.size(); first++) {
                later.get(first).set(second, precedes.test(units.get(first).activity()));
            }
        }
        for (int middle = 0; middle < units.size(); middle++) {
            for (BitSet others : later) {
                if (others.get(middle)) {
                    others.or(later.get(middle));
                }
            }
        }
        List<BitSet> direct = new ArrayList<>();
        for (int first = 0; first < units.size(); first++) {
            int self = first;
            BitSet strict = new BitSet();
            later.get(first).stream()
                    .filter(other -> !later.get(other).get(self))
                    .forEach(strict::set);
            BitSet nearest = (BitSet) strict.clone();
            strict.stream()
                    .filter(other -> !later.get(other).get(other))
                    .forEach(other -> nearest.andNot(later.get(other)));
            direct.add(nearest);
        }
        return direct;
    }
}
