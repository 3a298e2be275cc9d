package org.choreogate.translator.control;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.data.Lexical;
import org.choreogate.translator.data.Storage;
import org.choreogate.translator.map.Meaning;
import org.jspecify.annotations.Nullable;

/**
 * Where an activity stands.
 *
 * @param shielded whether it is in a handler that termination from outside does not reach
 * @param region takes the scopes that can be compensated
 * @param handling the scope whose handler it is in
 * @param caught the fault that a rethrow throws
 * @param races the forks at whose very start it runs
 */
record Context(
        Strand strand,
        Frame frame,
        boolean shielded,
        Names names,
        Region region,
        @Nullable ScopeRun handling,
        @Nullable Caught caught,
        List<Race> races) {
    Instance instance() {
        return strand.instance;
    }

    Build build() {
        return strand.instance.build;
    }

    Lexical<Storage> variables() {
        return names.variables();
    }

    Context with(Names inner) {
        return new Context(strand, frame, shielded, inner, region, handling, caught, races);
    }

    Context with(Region inner) {
        return new Context(strand, frame, shielded, names, inner, handling, caught, races);
    }

    Context with(Frame inner) {
        return new Context(strand, inner, shielded, names, region, handling, caught, races);
    }

    Context with(Caught inner) {
        return new Context(strand, frame, shielded, names, region, handling, inner, races);
    }

    /** The same place, after some time may have passed. */
    Context later() {
        return races.isEmpty()
                ? this
                : new Context(strand, frame, shielded, names, region, handling, caught, List.of());
    }

    /** Inside a fault or termination handler of a scope that stands here. */
    Context inHandler(ScopeRun scope, ToIntFunction<Thrown> onFault) {
        return new Context(strand, Frame.shielded(onFault), true, scope.names, new Region(), scope, null, List.of());
    }

    /** A state that starts an activity, with a comment that points to it. Termination can strike there. */
    int begin(String element, Header header) {
        return begin(element, header.name().map(name -> element + " " + name).orElse(element), header.position());
    }

    int begin(String stem, String what, Position position) {
        int state = strand.machine.addState(stem.toUpperCase(Locale.ROOT), position + " " + what);
        interruptible(state, frame::onStop);
        return state;
    }

    /** A state in which the thread waits, and termination can strike. */
    int await(String stem, String what, Position position) {
        int state = begin(stem, what, position);
        strand.waiting.set(state);
        return state;
    }

    void interruptible(int state, IntSupplier unwinding) {
        if (shielded) {
            strand.termination.shield(state);
        } else {
            strand.termination.interruptible(state, unwinding);
        }
    }

    /** Leads from a shielded stretch back to this place. */
    int checkpoint(int next) {
        return shielded ? next : strand.termination.checkpoint(next, frame::onStop);
    }

    /** Adds a step that raises a fault, and returns its label. */
    String raise(int from, String verb, Thrown thrown, Position position) {
        String label = strand.edge(from, verb, frame.onFault(thrown));
        build().map
                .add(
                        label,
                        new Meaning.Raised(
                                instance().party.name(), thrown.fault().name(), position));
        return label;
    }

    void decide(String label, String text, Optional<String> assumption, Position position) {
        build().map.add(label, new Meaning.Decided(instance().party.name(), text, assumption, position));
    }

    /** A state that waits until the instance exists, for what stands beside a start activity. */
    int onceStarted(int next, Position position) {
        int state = await("unborn", "until the instance exists", position);
        instance().lifecycle.requireRunning(strand.edge(state, "exist", next));
        return state;
    }
}
