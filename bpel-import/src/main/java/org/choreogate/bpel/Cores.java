package org.choreogate.bpel;

import java.util.List;
import java.util.function.Function;

/** Spreads independent work over all cores. */
final class Cores {
    /** Below this, starting the threads costs more than they save. */
    private static final int WORTHWHILE = 8;

    private Cores() {}

    /** The results, in the order of the inputs. */
    static <T, R> List<R> map(List<T> inputs, Function<T, R> work) {
        return (inputs.size() < WORTHWHILE ? inputs.stream() : inputs.parallelStream())
                .map(work)
                .toList();
    }
}
