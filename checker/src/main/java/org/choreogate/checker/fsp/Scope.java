package org.choreogate.checker.fsp;

import org.jspecify.annotations.Nullable;

/** The variables and parameters that are bound, innermost first. */
record Scope(String name, Value value, @Nullable Scope outer) {
    static final Scope EMPTY = new Scope("", Value.of(0), null);

    Scope with(String variable, Value bound) {
        return new Scope(variable, bound, this);
    }

    boolean isEmpty() {
        return outer == null;
    }

    @Nullable
    Value find(String variable) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            if (scope.name.equals(variable)) {
                return scope.value;
            }
        }
        return null;
    }
}
