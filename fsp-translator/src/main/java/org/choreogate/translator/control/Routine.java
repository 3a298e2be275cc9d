package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntBiFunction;

/** Compensation as a thread of its own, so that it is translated once however many handlers call it. */
final class Routine implements Frame {
    private final Strand strand;
    private final Termination.Signal signal = new Termination.Signal();
    private final int entry;
    private final int done;
    private final List<Caller> callers = new ArrayList<>();
    private final Map<Thrown, Integer> failed = new LinkedHashMap<>();

    private final Memo<Thrown> failures = new Memo<>(this::fail);

    private record Caller(Context context, int waiting) {}

    /** @param body is translated once the scope's own body is */
    Routine(ScopeRun scope, Instance instance, String comment, ToIntBiFunction<Context, Integer> body) {
        strand = new Strand(instance, "_COMPENSATION", comment, null, List.of(signal));
        done = strand.state("DONE");
        strand.termination.shield(done);
        entry = strand.state("CALLED");
        Context context = new Context(strand, this, false, scope.names, new Region(), scope, null, List.of());
        instance.build.soon(() -> strand.edge(entry, "undo", body.applyAsInt(context, done)));
    }

    /** Adds a call from a state of another thread, and returns the label that starts it. */
    String call(Context context, int from, int next) {
        Strand caller = context.strand();
        int waiting = caller.state("COMPENSATING");
        caller.waiting.set(waiting);
        String call = caller.edge(from, "call", waiting);
        String back = caller.edge(waiting, "return", next);
        strand.machine.add(Strand.REST, call, entry);
        strand.machine.add(done, back, Strand.REST);
        strand.termination.restartOn(call);
        caller.activations.add(new Strand.Activation(strand, call));
        caller.activations.add(new Strand.Activation(strand, back));
        context.interruptible(waiting, () -> cancel(context, back));
        Caller site = new Caller(context, waiting);
        callers.add(site);
        new LinkedHashMap<>(failed).forEach((thrown, state) -> connect(site, thrown, state));
        return call;
    }

    private int cancel(Context context, String back) {
        Strand caller = context.strand();
        int cancelling = caller.state("CANCEL");
        int waiting = caller.state("COMPENSATING");
        caller.waiting.set(waiting);
        caller.termination.shield(cancelling);
        caller.termination.shield(waiting);
        signal.labels.add(caller.edge(cancelling, "terminate", waiting));
        caller.machine.add(waiting, back, context.frame().onStop());
        return cancelling;
    }

    private void connect(Caller caller, Thrown thrown, int state) {
        Context context = caller.context();
        strand.machine.add(
                state,
                context.strand().edge(caller.waiting(), "raise", context.frame().onFault(thrown)),
                Strand.REST);
    }

    @Override
    public int onFault(Thrown thrown) {
        return failures.state(thrown);
    }

    /** The routine may have been cancelled while it was terminating its own branches. */
    private int fail(Thrown thrown) {
        int state = strand.state("FAULTED");
        failed.put(thrown, state);
        strand.termination.interruptible(state, this::onStop);
        List.copyOf(callers).forEach(caller -> connect(caller, thrown, state));
        return strand.termination.checkpoint(state, this::onStop);
    }

    @Override
    public int onStop() {
        return done;
    }
}
