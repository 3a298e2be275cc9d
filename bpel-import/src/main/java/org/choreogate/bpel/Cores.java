package org.choreogate.bpel;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Spreads independent work over all cores. */
final class Cores {
    /** Below this, starting the threads costs more than they save. */
    private static final int WORTHWHILE = 8;

    private Cores() {}

    /**
     * The results, in the order of the inputs. If the memory runs out, all cores have stopped when that is thrown: a
     * parallel stream alone would leave them filling the heap that the next input needs.
     */
    static <T, R> List<R> map(List<T> inputs, Function<T, R> work) {
        if (inputs.size() < WORTHWHILE) {
            return inputs.stream().map(work).toList();
        }
        AtomicReference<@Nullable OutOfMemoryError> lack = new AtomicReference<>();
        List<Optional<R>> results = inputs.parallelStream()
                .map(input -> {
                    try {
                        return lack.get() == null ? Optional.of(work.apply(input)) : Optional.<R>empty();
                    } catch (OutOfMemoryError e) {
                        lack.set(e);
                        return Optional.<R>empty();
                    }
                })
                .toList();
        OutOfMemoryError error = lack.get();
        if (error != null) {
            throw error;
        }
        return results.stream().map(Optional::orElseThrow).toList();
    }
}
