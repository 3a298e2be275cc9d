package org.choreogate.checker.analysis;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.choreogate.checker.lts.Lts;

/** A system under other labels and with no ends. A label that gets no name becomes silent. */
public final class Relabelling {
    private Relabelling() {}

    /** @param alphabet the first labels of the result; the other names follow in the order of the old labels */
    public static Lts of(Lts lts, List<String> alphabet, Function<String, Optional<String>> naming) {
        return copy(lts, alphabet, naming, true);
    }

    /** The same without the steps into {@code ERROR}. */
    public static Lts withoutErrors(Lts lts, List<String> alphabet, Function<String, Optional<String>> naming) {
        return copy(lts, alphabet, naming, false);
    }

    private static Lts copy(
            Lts lts, List<String> alphabet, Function<String, Optional<String>> naming, boolean keepsErrors) {
        Lts.Builder renamed = new Lts.Builder(lts.name());
        alphabet.forEach(renamed::action);
        int[] actions = lts.alphabet().stream()
                .mapToInt(label -> naming.apply(label).map(renamed::action).orElse(Lts.TAU))
                .toArray();
        for (int state = 0; state < lts.states(); state++) {
            renamed.addState("");
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                int action = lts.action(edge);
                if (keepsErrors || lts.target(edge) != Lts.ERROR) {
                    renamed.addTransition(state, action == Lts.TAU ? action : actions[action], lts.target(edge));
                }
            }
        }
        return renamed.build();
    }
}
