package org.choreogate.translator.data;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.DataPath;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Term;
import org.jspecify.annotations.Nullable;

/**
 * A change of what lies at and below some steps of a holder.
 *
 * @param source gives the source of the place that is so many steps below them
 */
record Write(Holder holder, List<String> at, BiFunction<Place, List<String>, Source> source) {
    /** The write of a copy, unless it changes no variable. */
    static Optional<Write> of(Copy copy, Function<String, @Nullable Holder> variables) {
        DataPath path = copy.to() instanceof Copy.At at
                ? at.path()
                : copy.to() instanceof Copy.Within within ? within.path() : null;
        Holder holder = path == null ? null : variables.apply(path.variable());
        if (path == null || holder == null) {
            return Optional.empty();
        }
        Copy.Source from = copy.to() instanceof Copy.At ? copy.from() : new Copy.Unknown();
        return Optional.of(new Write(holder, path.steps(), (place, below) -> source(from, place, below, variables)));
    }

    /** The write that moves a variable into a message. */
    static Write packing(Message.Binding binding, Holder variable, Holder message) {
        return new Write(
                message, binding.part().stream().toList(), (place, below) -> new Source.Copied(variable.place(below)));
    }

    /** The write that moves a message into a variable. */
    static Write unpacking(Message.Binding binding, Holder variable, Holder message) {
        return new Write(
                variable, List.of(), (place, below) -> new Source.Copied(message.place(inMessage(binding, below))));
    }

    /** Where a place of a bound variable lies in the message. */
    static List<String> inMessage(Message.Binding binding, List<String> steps) {
        return join(binding.part().stream().toList(), steps);
    }

    private static Source source(
            Copy.Source from, Place place, List<String> below, Function<String, @Nullable Holder> variables) {
        if (from instanceof Copy.Literal literal) {
            String text = literal.leaves().get(below);
            return text == null ? Source.UNKNOWN : new Source.Constant(place.store(text));
        }
        if (!(from instanceof Copy.Computed computed)) {
            return Source.UNKNOWN;
        }
        Term term = computed.expression().term();
        if (below.isEmpty()
                && term instanceof Term.Call call
                && call.function().equals("string")
                && call.arguments().size() == 1) {
            term = call.arguments().get(0);
        }
        if (term instanceof Term.Read read) {
            Holder holder = variables.apply(read.path().variable());
            List<String> steps = join(read.path().steps(), below);
            // A copy of a node into its own ancestor would make ever longer paths.
            return holder == null || steps.size() > 32 ? Source.UNKNOWN : new Source.Copied(holder.place(steps));
        }
        Optional<Formula> formula = below.isEmpty() ? Formula.of(term, false, variables) : Optional.empty();
        if (formula.isPresent() && formula.get().places().isEmpty()) {
            Object result = Evaluator.evaluate(term, path -> null);
            return result == null ? Source.UNKNOWN : new Source.Constant(place.store(Evaluator.text(result)));
        }
        return formula.<Source>map(Source.Computed::new).orElse(Source.UNKNOWN);
    }

    /** Where the place's new value comes from, unless the write leaves it alone. */
    Optional<Source> sourceOf(Place place) {
        if (startsWith(place.steps, at)) {
            return Optional.of(source.apply(place, place.steps.subList(at.size(), place.steps.size())));
        }
        return startsWith(at, place.steps) ? Optional.of(Source.UNKNOWN) : Optional.empty();
    }

    boolean touches(List<String> steps) {
        return startsWith(steps, at) || startsWith(at, steps);
    }

    private static boolean startsWith(List<String> steps, List<String> prefix) {
        return steps.size() >= prefix.size() && steps.subList(0, prefix.size()).equals(prefix);
    }

    private static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
