package org.choreogate.checker.fsp;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.choreogate.checker.lts.Lts;
import org.jspecify.annotations.Nullable;

/** FSP's operators on one transition system. States keep their numbers and names. */
final class Rewrite {
    private Rewrite() {}

    /** Replaces each label by its images. One without any becomes {@code tau}. */
    static Lts rename(Lts lts, String name, Function<String, List<String>> images) {
        return copy(lts, name, images, lts::isEnd, null).build();
    }

    static Lts hide(Lts lts, Predicate<String> hidden) {
        return rename(lts, lts.name(), label -> hidden.test(label) ? List.of() : List.of(label));
    }

    static Lts withEnds(Lts lts, IntPredicate isEnd) {
        return copy(lts, lts.name(), List::of, isEnd, null).build();
    }

    static Lts nameTau(Lts lts, String label) {
        return copy(lts, lts.name(), List::of, lts::isEnd, label).build();
    }

    /** A safety property: it never blocks and never ends, and an action that it does not offer is an error. */
    static Lts property(Lts lts) {
        Lts.Builder result = copy(lts, lts.name(), List::of, state -> false, null);
        for (int state = 0; state < lts.states(); state++) {
            BitSet offered = new BitSet();
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                if (lts.action(edge) != Lts.TAU) {
                    offered.set(lts.action(edge));
                }
            }
            int labels = lts.alphabet().size();
            for (int action = offered.nextClearBit(0); action < labels; action = offered.nextClearBit(action + 1)) {
                result.addTransition(state, action, Lts.ERROR);
            }
        }
        return result.build();
    }

    /** A label for which some state has several transitions, or {@code tau} if there is a silent one. */
    static Optional<String> nondeterminism(Lts lts) {
        for (int state = 0; state < lts.states(); state++) {
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                if (lts.action(edge) == Lts.TAU) {
                    return Optional.of("tau");
                } else if (edge > lts.first(state) && lts.action(edge) == lts.action(edge - 1)) {
                    return Optional.of(lts.alphabet().get(lts.action(edge)));
                }
            }
        }
        return Optional.empty();
    }

    static boolean isStuck(Lts lts, int state) {
        return lts.first(state) == lts.first(state + 1);
    }

    static boolean hasEnd(Lts lts) {
        for (int state = 0; state < lts.states(); state++) {
            if (lts.isEnd(state)) {
                return true;
            }
        }
        return false;
    }

    private static Lts.Builder copy(
            Lts lts, String name, Function<String, List<String>> images, IntPredicate isEnd, @Nullable String tau) {
        Lts.Builder result = new Lts.Builder(name);
        int[] silent = {Lts.TAU};
        int[][] actions = new int[lts.alphabet().size()][];
        for (int action = 0; action < actions.length; action++) {
            List<String> labels = images.apply(lts.alphabet().get(action));
            actions[action] = labels.isEmpty() ? silent : new int[labels.size()];
            for (int i = 0; i < labels.size(); i++) {
                actions[action][i] = result.action(labels.get(i));
            }
        }
        for (int state = 0; state < lts.states(); state++) {
            result.addState(lts.stateName(state));
            if (isEnd.test(state)) {
                result.markEnd(state);
            }
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                if (lts.action(edge) == Lts.TAU) {
                    result.addTransition(state, tau == null ? Lts.TAU : result.action(tau), lts.target(edge));
                    continue;
                }
                for (int action : actions[lts.action(edge)]) {
                    result.addTransition(state, action, lts.target(edge));
                }
            }
        }
        return result;
    }
}
