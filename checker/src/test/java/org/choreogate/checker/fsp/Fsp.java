package org.choreogate.checker.fsp;

import java.util.ArrayList;
import java.util.List;
import org.choreogate.checker.fsp.text.FspParser;
import org.choreogate.checker.lts.Lts;

/** Short ways to ask about FSP text. */
final class Fsp {
    private Fsp() {}

    static FspCompiler compiler(String text) {
        return new FspCompiler(FspParser.parse(text));
    }

    /** The last process of the text, composed. */
    static Lts last(String text) {
        FspCompiler compiler = compiler(text);
        return compiler.compose(
                compiler.processes().get(compiler.processes().size() - 1).name());
    }

    /** States and transitions of the last process, as in {@code 3/4}. */
    static String size(String text) {
        Lts lts = last(text);
        return lts.states() + "/" + lts.transitions();
    }

    /** Each transition as {@code source label target}. */
    static List<String> transitions(Lts lts) {
        List<String> transitions = new ArrayList<>();
        for (int state = 0; state < lts.states(); state++) {
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                String label =
                        lts.action(edge) == Lts.TAU ? "tau" : lts.alphabet().get(lts.action(edge));
                int target = lts.target(edge);
                transitions.add(state + " " + label + " " + (target == Lts.ERROR ? "ERROR" : target));
            }
        }
        return transitions;
    }
}
