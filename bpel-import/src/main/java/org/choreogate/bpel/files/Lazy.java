package org.choreogate.bpel.files;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed once, by the first thread that asks. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> computation;
    private @Nullable T value;

    public Lazy(Supplier<T> computation) {
        this.computation = computation;
    }

    @Override
    public synchronized T get() {
        if (value == null) {
            value = computation.get();
        }
        return value;
    }
}
