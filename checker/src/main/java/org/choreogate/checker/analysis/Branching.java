package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.choreogate.checker.lts.Network;

/**
 * A network, made smaller by merging its parts up to branching bisimulation that keeps divergence. That preserves CTL
 * over the visible steps, as long as no formula counts the hidden ones. States are numbered as they are found, from 0.
 */
public final class Branching {
    /** The kind of every step that is not seen. */
    public static final int HIDDEN = 0;

    /** The kind of every step into {@code ERROR}. What follows one has no meaning. */
    public static final int ERROR = 1;

    private final Errors errors;
    private final Numbering numbering;
    private final int[] kinds;
    private final Meter meter;
    private final Findings nothing;
    private final Shapes shapes;
    private final Parts parts;

    /** A step of a {@link Stage}. */
    public record Move(int action, int target) {}

    /** A run of the network itself: the stem, and then the loop for ever, if there is one. It leaves out {@code tau}. */
    public record Run(List<String> stem, Optional<List<String>> loop) {}

    /** @param kinds a number above {@link #ERROR} for each visible label; those that share one are not told apart */
    public Branching(Network network, Map<String, Integer> kinds, Limits limits) {
        errors = new Errors(network);
        numbering = new Numbering(errors.network);
        this.kinds = numbering.labels().stream()
                .mapToInt(label -> errors.originals.containsKey(label) ? ERROR : kinds.getOrDefault(label, HIDDEN))
                .toArray();
        meter = new Meter(limits);
        nothing = new Findings(numbering.tables, new Goal(IntSet.of(), List.of(), false));
        nothing.allowDeadlocks(0);
        shapes = new Shapes(meter, true);
        parts = new Parts(nothing, IntSet.of(), this.kinds, shapes, meter);
    }

    /** Of all products so far. */
    public long states() {
        return meter.states();
    }

    public long transitions() {
        return meter.transitions();
    }

    /**
     * Merges further, for about this many steps. Earlier stages can no longer be used.
     *
     * @throws LimitReached if a limit stops it, as it may stop each method of the stage
     */
    public Stage reduce(long work) {
        new MergeOrder(parts, shapes, meter).run(work);
        return new Stage();
    }

    /** The product of the parts that are left. */
    public final class Stage {
        private final Abstraction abstraction = new Abstraction(nothing, Optional.empty(), parts);
        private final Tables tables = abstraction.findings.tables;
        private final StateSpace space = new StateSpace(tables, meter);
        private final Successors successors = space.newSuccessors();

        private Stage() {}

        public int parts() {
            return tables.size();
        }

        public List<Move> moves(int state) {
            successors.of(space.states, state);
            meter.addTransitions(successors.count);
            List<Move> moves = new ArrayList<>(successors.count);
            for (int index = 0; index < successors.count; index++) {
                int offset = index * space.layout.width;
                int hash = space.states.hash(successors.states, offset);
                moves.add(new Move(successors.actions[index], space.add(successors.states, offset, hash, state)));
            }
            return moves;
        }

        public int kind(int action) {
            return action < kinds.length ? kinds[action] : HIDDEN;
        }

        /** @param isDead whether the moves end where nothing can happen, so that the run must as well */
        public Run run(List<Move> moves, boolean isDead) {
            return new Run(labels(expand(moves, isDead)), Optional.empty());
        }

        /** A loop here comes back only to an equivalent state of the network, so it is repeated until one recurs. */
        public Run lasso(List<Move> stem, List<Move> loop) {
            int start = expand(stem, false).size();
            long visible =
                    loop.stream().filter(move -> kind(move.action()) != HIDDEN).count();
            List<Move> moves = new ArrayList<>(stem);
            moves.addAll(loop);
            while (true) {
                List<Trail.Step> steps = expand(moves, false);
                int[] places = new Trail(steps.subList(0, start)).end(numbering.tables);
                Map<List<Object>, Integer> seen = new HashMap<>();
                long phase = 0;
                for (int index = start; index <= steps.size(); index++) {
                    meter.addLightWork(places.length);
                    Integer earlier = seen.putIfAbsent(List.of(new IntArrayList(places), phase), index);
                    if (earlier != null) {
                        return new Run(
                                labels(steps.subList(0, earlier)), Optional.of(labels(steps.subList(earlier, index))));
                    } else if (index < steps.size()) {
                        Trail.Step step = steps.get(index);
                        int[] participants = numbering.tables.participants[step.action()];
                        for (int seat = 0; seat < participants.length; seat++) {
                            places[participants[seat]] = step.places().getInt(seat);
                        }
                        phase = kind(step.action()) == HIDDEN ? phase : (phase + 1) % visible;
                    }
                }
                moves.addAll(List.copyOf(moves.subList(stem.size(), moves.size())));
            }
        }

        private List<Trail.Step> expand(List<Move> moves, boolean settle) {
            List<Trail.Step> steps = new ArrayList<>();
            for (Move move : moves) {
                int[] places = space.places(move.target());
                steps.add(new Trail.Step(
                        move.action(),
                        IntArrayList.toList(Arrays.stream(tables.participants[move.action()])
                                .map(part -> places[part]))));
            }
            return abstraction.expand(new Trail(steps), settle, meter).steps();
        }

        private List<String> labels(List<Trail.Step> steps) {
            return numbering.labels(IntArrayList.toList(steps.stream().mapToInt(Trail.Step::action))).stream()
                    .flatMap(label -> errors.originals.getOrDefault(label, Optional.of(label)).stream())
                    .toList();
        }
    }
}
