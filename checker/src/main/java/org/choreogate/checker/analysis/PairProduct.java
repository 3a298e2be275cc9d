package org.choreogate.checker.analysis;

import java.util.ArrayList;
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
     * @param origin the number of a sync, or the negative label of the side that moves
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

    /** From each label to the numbers of its syncs. Those with both sides are listed on the left. */
    private final Graph leftSyncs;

    private final Graph rightSyncs;
    private final VectorSet pairs = new VectorSet(1);

    PairProduct(Recipe recipe) {
        this.recipe = recipe;
        left = recipe.left().graph;
        right = recipe.right().graph;
        Graph.Builder onLeft = new Graph.Builder();
        Graph.Builder onRight = new Graph.Builder();
        for (int number = 0; number < recipe.syncs().size(); number++) {
            Recipe.Sync sync = recipe.syncs().get(number);
            if (sync.left() == Recipe.ABSENT) {
                onRight.add(sync.right(), Recipe.ABSENT, number);
            } else {
                onLeft.add(sync.left(), sync.right(), number);
            }
        }
        leftSyncs = onLeft.build(recipe.left().labels);
        rightSyncs = onRight.build(recipe.right().labels);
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
            int label = left.action(edge);
            if (label < 0) {
                add(label, left.target(edge), STAYS, moves);
                continue;
            }
            for (int sync = leftSyncs.first(label); sync < leftSyncs.first(label + 1); sync++) {
                int partner = leftSyncs.action(sync);
                if (partner == Recipe.ABSENT) {
                    add(leftSyncs.target(sync), left.target(edge), STAYS, moves);
                    continue;
                }
                for (int answer = right.seek(other, partner);
                        answer < right.first(other + 1) && right.action(answer) == partner;
                        answer++) {
                    add(leftSyncs.target(sync), left.target(edge), right.target(answer), moves);
                }
            }
        }
        for (int edge = right.seek(other, Shape.ALIVE); edge < right.first(other + 1); edge++) {
            int label = right.action(edge);
            if (label < 0) {
                add(label, STAYS, right.target(edge), moves);
                continue;
            }
            for (int sync = rightSyncs.first(label); sync < rightSyncs.first(label + 1); sync++) {
                add(rightSyncs.target(sync), STAYS, right.target(edge), moves);
            }
        }
        return moves;
    }

    private void add(int origin, int leftTarget, int rightTarget, List<Move> moves) {
        int fate = origin < 0 ? Recipe.HIDDEN : recipe.syncs().get(origin).fate();
        if (fate >= 0 || origin < Lts.TAU) {
            moves.add(new Move(origin < 0 ? origin : fate, origin, leftTarget, rightTarget));
        } else {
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
