package org.choreogate.translator.data;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names in nested scopes. An inner declaration hides an outer one. */
public final class Lexical<T> {
    private final Map<String, T> own;
    private final @Nullable Lexical<T> outer;

    public Lexical() {
        this(Map.of(), null);
    }

    private Lexical(Map<String, T> own, @Nullable Lexical<T> outer) {
        this.own = own;
        this.outer = outer;
    }

    public Lexical<T> with(Map<String, T> declared) {
        return declared.isEmpty() ? this : new Lexical<>(declared, this);
    }

    /** What the name stands for, or null if it is undeclared, which a static rule reports. */
    public @Nullable T find(String name) {
        for (Lexical<T> scope = this; scope != null; scope = scope.outer) {
            T found = scope.own.get(name);
            if (found != null) {
                return found;
            }
        }
        return null;
    }
}
