package org.choreogate.translator.control;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.choreogate.connector.Cell;
import org.jspecify.annotations.Nullable;

/**
 * How a thread answers the broadcast that terminates it. In an interruptible state it starts to unwind. In a shielded
 * one, such as inside a fault handler, it goes on and unwinds at the next checkpoint. Any other state is left by a step
 * that cannot block, and the broadcast waits for that.
 */
final class Termination {
    final List<Signal> signals;
    private final Strand strand;
    private final Deque<Runnable> untranslated = new ArrayDeque<>();
    private final Map<Integer, Integer> targets = new LinkedHashMap<>();
    private final List<String> restarts = new ArrayList<>();
    private @Nullable Cell<Boolean> pending;

    /** The labels that terminate the threads below one fork or in one compensation. While it has none, nothing can. */
    static final class Signal {
        final List<String> labels = new ArrayList<>(1);
    }

    Termination(Strand strand, List<Signal> signals) {
        this.strand = strand;
        this.signals = signals;
        shield(Strand.REST);
        if (!signals.isEmpty()) {
            strand.instance.build.at(Build.Phase.REQUESTS, this::connect);
        }
    }

    void interruptible(int state, IntSupplier unwinding) {
        if (!signals.isEmpty()) {
            untranslated.add(() -> targets.put(state, unwinding.getAsInt()));
        }
    }

    void shield(int state) {
        if (!signals.isEmpty()) {
            targets.put(state, state);
        }
    }

    /** A state that goes on to {@code next}, unless the thread was terminated while it was shielded. */
    int checkpoint(int next, IntSupplier unwinding) {
        if (signals.isEmpty()) {
            return next;
        }
        int state = strand.state("CHECKPOINT");
        String resume = strand.edge(state, "resume", next);
        untranslated.add(() -> {
            if (pending == null) {
                pending = strand.instance.cell(
                        "TERMINATED",
                        "Whether " + strand.machine.name() + " must unwind once its handler is done.",
                        false);
            }
            Cell<Boolean> flag = pending;
            flag.require(resume, false);
            flag.require(strand.edge(state, "unwind", unwinding.getAsInt()), true);
        });
        return state;
    }

    /** Notes a label after which an earlier termination no longer counts. */
    void restartOn(String label) {
        restarts.add(label);
    }

    /** Translates the unwinding of a thread that turns out to need it. Returns whether there was any. */
    boolean translate() {
        if (untranslated.isEmpty() || signals.stream().allMatch(signal -> signal.labels.isEmpty())) {
            return false;
        }
        while (!untranslated.isEmpty()) {
            untranslated.remove().run();
        }
        return true;
    }

    private void connect() {
        Cell<Boolean> flag = pending;
        for (Signal signal : signals) {
            for (String label : signal.labels) {
                targets.forEach((from, to) -> strand.machine.add(from, label, to));
                if (flag != null) {
                    flag.set(label, true);
                }
            }
        }
        if (flag != null) {
            restarts.forEach(flag::reset);
        }
    }
}
