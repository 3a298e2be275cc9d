package org.choreogate.checker.ltl;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A named formula. Its atoms are positions in the list of fluents.
 *
 * @param line where it is written
 * @param parts its conjuncts, made beforehand so that checks, which may run side by side, make no formula
 * @param extension actions that it names outside its fluents
 */
public record Assertion(
        String name, int line, int column, List<Ltl> parts, List<Fluent> fluents, Set<String> extension) {
    /** Every action that it names. */
    public Set<String> actions() {
        Set<String> actions = new LinkedHashSet<>();
        for (Fluent fluent : fluents) {
            actions.addAll(fluent.initiating());
            actions.addAll(fluent.terminating());
        }
        actions.addAll(extension);
        return actions;
    }
}
