package org.choreogate.checker.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.choreogate.checker.lts.Graph;
import org.choreogate.checker.lts.Lts;

/** The reachable product of two shapes, with the actions hidden and renamed as a recipe says. */
final class PairProduct {
    /** The target of a side that takes no part in a move. */
    static final int STAYS = Integer.MIN_VALUE;

    /**
     * One edge of the product, and where it comes from.
     *
     * @param origin a slot, or the negative label of the side that moves
     */
    record Move(int label, int origin, int left, int right) {
        /** {@code ERROR}, {@link Tables#MUTED}, or 0 if neither side errs. */
        int error() {
            if (left == Lts.ERROR || right == Lts.ERROR) {
                return Lts.ERROR;
            }
            return left == Tables.MUTED || right == Tables.MUTED ? Tables.MUTED : 0;
        }
    }

    private final Recipe recipe;
    private final Graph left;
    private final Graph right;

    /** By the left shape's label, or -1. */
    private final int[] rightLabels;

    private final VectorSet pairs = new VectorSet(1);

    PairProduct(Recipe recipe) {
        this.recipe = recipe;
        left = recipe.left().graph;
        right = recipe.right().graph;
        rightLabels = new int[recipe.left().labels];
        Arrays.fill(rightLabels, -1);
        for (int label = 0; label < recipe.right().labels; label++) {
            if (recipe.rightSlots().getInt(label) < rightLabels.length) {
                rightLabels[recipe.rightSlots().getInt(label)] = label;
            }
        }
        pairs.add(0);
    }

    /** Empty if the product has more edges than that. */
    Optional<Graph> explore(long mostEdges, Meter meter) {
        Graph.Builder edges = new Graph.Builder();
        for (int state = 0; state < pairs.size(); state++) {
            List<Move> moves = moves(state);
            meter.addState();
            meter.addTransitions(moves.size());
            boolean stable = true;
            for (Move move : moves) {
                edges.add(state, move.label(), target(state, move));
                stable &= move.label() != Lts.TAU;
            }
            for (int mark = Shape.NOVEL; stable && mark <= Shape.UNFINISHED; mark++) {
                if (left.find(leftOf(state), mark) >= 0 || right.find(rightOf(state), mark) >= 0) {
                    edges.add(state, mark, state);
                }
            }
            if (edges.size() > mostEdges) {
                return Optional.empty();
            }
        }
        return Optional.of(edges.build(pairs.size()));
    }

    int target(int state, Move move) {
        if (move.label() < Lts.TAU) {
            return state;
        }
        if (move.error() < 0) {
            return move.error();
        }
        long leftTarget = move.left() == STAYS ? leftOf(state) : move.left();
        return pairs.add(leftTarget << 32 | (move.right() == STAYS ? rightOf(state) : move.right()));
    }

    private int leftOf(int state) {
        return (int) (pairs.get(state) >>> 32);
    }

    private int rightOf(int state) {
        return (int) pairs.get(state);
    }

    List<Move> moves(int state) {
        List<Move> moves = new ArrayList<>();
        int one = leftOf(state);
        int other = rightOf(state);
        for (int edge = left.seek(one, Shape.ALIVE); edge < left.first(one + 1); edge++) {
            int slot = left.action(edge);
            if (slot < 0 || rightLabels[slot] < 0) {
                add(slot, left.target(edge), STAYS, moves);
                continue;
            }
            for (int partner = right.seek(other, rightLabels[slot]);
                    partner < right.first(other + 1) && right.action(partner) == rightLabels[slot];
                    partner++) {
                add(slot, left.target(edge), right.target(partner), moves);
            }
        }
        for (int edge = right.seek(other, Shape.ALIVE); edge < right.first(other + 1); edge++) {
            int label = right.action(edge);
            int slot = label < 0 ? label : recipe.rightSlots().getInt(label);
            if (slot < 0 || slot >= rightLabels.length) {
                add(slot, STAYS, right.target(edge), moves);
            }
        }
        return moves;
    }

    private void add(int origin, int leftTarget, int rightTarget, List<Move> moves) {
        int fate = origin < 0 ? Recipe.HIDDEN : recipe.fates().getInt(origin);
        if (fate >= 0 || origin < Lts.TAU) {
            moves.add(new Move(origin < 0 ? origin : fate, origin, leftTarget, rightTarget));
        } else if (fate != Recipe.DROPPED) {
            Move silent = new Move(Lts.TAU, origin, leftTarget, rightTarget);
            if (silent.error() == 0) {
                moves.add(silent);
            }
            if (silent.error() == Lts.ERROR
                    || fate == Recipe.HIDDEN_WATCHED
                    || fate == Recipe.HIDDEN_WATCHED_PROGRESS) {
                moves.add(new Move(Shape.WANTED, origin, leftTarget, rightTarget));
            }
            if (silent.error() < 0 || fate <= Recipe.HIDDEN_PROGRESS) {
                moves.add(new Move(Shape.ALIVE, origin, leftTarget, rightTarget));
            }
        }
    }
}
