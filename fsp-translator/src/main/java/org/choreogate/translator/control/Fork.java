package org.choreogate.translator.control;

import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.map.Meaning;

/**
 * Threads that start together, while their parent waits for all to end. A fault in one of them goes to the parent of
 * the outermost fork inside the nearest scope, which terminates all threads below it before it handles the fault.
 */
final class Fork {
    final int entry;
    final int waiting;
    final String start;
    final String join;
    private final Context context;
    private final Position position;
    private final Termination.Signal signal = new Termination.Signal();
    private final List<Termination.Signal> signals;
    private final List<Race> races;
    private final Memo<Thrown> faults;

    Fork(Context context, String element, Header header, int next) {
        this.context = context;
        position = header.position();
        Strand parent = context.strand();
        entry = context.begin(element, header);
        waiting = parent.state("JOIN");
        parent.waiting.set(waiting);
        start = parent.edge(entry, "fork", waiting);
        join = parent.edge(waiting, "join", next);
        context.interruptible(waiting, () -> joinThen(context.frame().onStop()));
        signals = Stream.concat(
                        context.shielded() ? Stream.empty() : parent.termination.signals.stream(), Stream.of(signal))
                .toList();
        races = Stream.concat(context.races().stream(), Stream.of(new Race(parent)))
                .toList();
        faults = new Memo<>(thrown -> terminateThen(context.frame().onFault(thrown)));
    }

    Strand parent() {
        return context.strand();
    }

    /** Adds a thread. {@code body} translates what it does, up to {@link Strand#REST}. */
    Strand branch(String what, ToIntFunction<Context> body) {
        Strand child = new Strand(context.instance(), "_BRANCH", what + " in " + position, this, signals);
        parent().children.add(child);
        parent().activations.add(new Strand.Activation(child, start));
        child.termination.restartOn(start);
        child.termination.restartOn(join);
        Context inside = new Context(
                child,
                new BranchFrame(child),
                false,
                context.names(),
                context.region(),
                context.handling(),
                context.caught(),
                races);
        child.machine.add(Strand.REST, start, body.applyAsInt(inside));
        child.machine.add(Strand.REST, join, Strand.REST);
        return child;
    }

    /** The parent's state that terminates the threads, waits for them, and goes on. */
    int terminateThen(int next) {
        if (signal.labels.isEmpty()) {
            signal.labels.add(context.instance().label("terminate"));
            context.build().map.add(signal.labels.get(0), new Meaning.Terminated());
        }
        int state = parent().state("TERMINATE");
        parent().termination.shield(state);
        parent().machine.add(state, signal.labels.get(0), joinThen(next));
        return state;
    }

    private int joinThen(int next) {
        int state = parent().state("JOIN");
        parent().waiting.set(state);
        parent().termination.shield(state);
        parent().machine.add(state, join, next);
        return state;
    }

    private final class BranchFrame implements Frame {
        private final Memo<Thrown> raising;

        BranchFrame(Strand child) {
            // The thread stays until it is terminated, so that no join between it and the catcher can pass.
            raising = new Memo<>(thrown -> {
                Fork catcher = catcher();
                int state = child.state("FAULTED");
                child.disrupting.set(state);
                child.termination.interruptible(state, this::onStop);
                catcher.parent()
                        .machine
                        .add(catcher.waiting, child.edge(state, "raise", state), catcher.faults.state(thrown));
                return state;
            });
        }

        @Override
        public int onFault(Thrown thrown) {
            return raising.state(thrown);
        }

        @Override
        public int onStop() {
            return Strand.REST;
        }

        @Override
        public Fork catcher() {
            Fork above = context.frame().catcher();
            return above == null ? Fork.this : above;
        }
    }
}
