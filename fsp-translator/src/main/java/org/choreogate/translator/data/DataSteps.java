package org.choreogate.translator.data;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.DataPath;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Term;
import org.choreogate.bpel.model.Variable;
import org.choreogate.connector.Assembly;
import org.choreogate.connector.Machine;
import org.choreogate.translator.map.Detail;
import org.choreogate.translator.map.SourceMap;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which the steps of one instance can go, given the tracked data. Each way has an effect, which ties a
 * fresh label to the processes that hold the data.
 */
public final class DataSteps {
    private final Slice slice;
    private final BpelProcess process;
    private final Store store;
    private final SourceMap map;

    /** @param isAssumed whether the data leave the other result open too */
    public record Result(boolean truth, boolean isAssumed, Consumer<String> effect) {}

    public record Packing(Payload payload, Consumer<String> effect) {
        public static final Packing UNKNOWN = new Packing(Payload.UNKNOWN, label -> {});
    }

    /**
     * One way for a forEach to begin.
     *
     * @param first the first counter value, if it is known
     * @param count the number of rounds, for {@link Extent#COUNTED}
     */
    public record Rounds(Extent extent, Optional<Long> first, int count, boolean isAssumed, Consumer<String> effect) {}

    public enum Extent {
        COUNTED,
        /** Any number of rounds. */
        OPEN,
        /** More rounds than the model holds. */
        TOO_MANY,
        /** A bound is no unsigned integer. */
        INVALID
    }

    public DataSteps(Slice slice, Assembly assembly, BpelProcess process, SourceMap map) {
        this.slice = slice;
        this.map = map;
        this.process = process;
        this.store = new Store(assembly, process, map);
    }

    /** The copies that give variables their first values. */
    public static List<Copy> initialisers(List<Variable> variables) {
        List<Copy> copies = new ArrayList<>();
        for (Variable variable : variables) {
            variable.initialValue()
                    .ifPresent(
                            from -> copies.add(new Copy(from, new Copy.At(new DataPath(variable.name(), List.of())))));
        }
        return copies;
    }

    public Lexical<Storage> declare(List<Variable> variables, Machine owner, Lexical<Storage> outer) {
        Map<String, Storage> own = new HashMap<>();
        variables.forEach(variable -> own.put(variable.name(), new Storage(slice.holder(variable), owner)));
        return outer.with(own);
    }

    private static Function<String, @Nullable Holder> holders(Lexical<Storage> names) {
        return name -> {
            Storage storage = names.find(name);
            return storage == null ? null : storage.holder;
        };
    }

    /** The results of one test of a {@link Condition}. */
    public List<Result> test(Term test, String text, Lexical<Storage> names) {
        Optional<Formula> formula = Formula.of(test, true, holders(names));
        Collection<Place> places = formula.map(known -> known.places().values()).orElse(List.of());
        boolean acceptsSamples = formula.filter(Formula::acceptsSamples).isPresent();
        List<Result> results = new ArrayList<>();
        for (Store.Reading reading : Store.readings(places, place -> acceptsSamples || place.isEnumerable())) {
            Consumer<String> read = label -> store.read(label, reading, names);
            Optional<Object> value = formula.map(known -> known.evaluate(reading.values(), acceptsSamples));
            if (value.isPresent()) {
                results.add(new Result(Evaluator.truth(value.get()), reading.isAssumed(), read));
                continue;
            }
            Optional<Tracked> memo = store.memo(List.of(test), text, names);
            for (boolean truth : new boolean[] {true, false}) {
                Value outcome = Value.exact(Boolean.toString(truth));
                results.add(new Result(truth, true, read.andThen(label -> {
                    memo.ifPresent(cell -> cell.assume(label, outcome));
                    if (map.isDetailed() && formula.isPresent()) {
                        Provenance.solve(map, label, formula.get(), reading.seen(), truth, names);
                    }
                })));
            }
        }
        return results;
    }

    /** The steps that some copies take, in order, each as its alternatives. There is at least one. */
    public List<List<Consumer<String>>> assign(List<Copy> copies, Lexical<Storage> names) {
        List<List<Consumer<String>>> steps = new ArrayList<>(List.of(List.of(label -> {})));
        for (Copy copy : copies) {
            Write.of(copy, holders(names)).ifPresent(write -> {
                append(steps, List.of(label -> store.change(label, write, names)));
                for (Place place : write.holder().places.values()) {
                    if (place.isTracked()) {
                        write.sourceOf(place).ifPresent(source -> append(steps, ways(place, source, names)));
                    } else if (map.isDetailed()) {
                        write.sourceOf(place)
                                .ifPresent(source -> append(
                                        steps,
                                        List.of(label ->
                                                Provenance.write(map, label, place, source, Value.UNKNOWN, names))));
                    }
                }
            });
        }
        return steps;
    }

    private List<Consumer<String>> ways(Place place, Source source, Lexical<Storage> names) {
        List<Consumer<String>> ways = new ArrayList<>();
        for (Store.Reading reading : Store.readings(source.reads(), Place::settlesOnCopy)) {
            ways.add(label -> {
                store.read(label, reading, names);
                Value value = source.value(place, reading.values());
                store.write(label, place, value, names);
                if (map.isDetailed()) {
                    Provenance.write(map, label, place, source, value, names);
                }
            });
        }
        return ways;
    }

    /** Merges the alternatives into the last step, unless that would multiply two choices. */
    private static void append(List<List<Consumer<String>>> steps, List<Consumer<String>> ways) {
        List<Consumer<String>> last = steps.get(steps.size() - 1);
        if (last.size() > 1 && ways.size() > 1) {
            steps.add(ways);
        } else {
            steps.set(
                    steps.size() - 1,
                    last.stream()
                            .flatMap(first -> ways.stream().map(first::andThen))
                            .toList());
        }
    }

    /** The contents that a message can have when it is made from these variables. */
    public List<Packing> pack(List<Message.Binding> bindings, Slice.Content content, Lexical<Storage> names) {
        Optional<Holder> message = slice.holder(content);
        Map<Place, Source> sources = new LinkedHashMap<>();
        for (Place place : message.map(Payload::placesOf).orElse(List.of())) {
            sources.put(place, Source.UNKNOWN);
            for (Message.Binding binding : bindings) {
                Storage storage = names.find(binding.variable());
                for (Place held : storage == null ? List.<Place>of() : storage.holder.places.values()) {
                    if (Write.inMessage(binding, held.steps).equals(place.steps)) {
                        sources.put(place, new Source.Copied(held));
                    }
                }
            }
        }
        List<Packing> packings = new ArrayList<>();
        for (Store.Reading reading : Store.readings(
                sources.values().stream()
                        .flatMap(source -> source.reads().stream())
                        .toList(),
                Place::settlesOnCopy)) {
            List<Value> values = new ArrayList<>();
            sources.forEach((place, source) -> values.add(place.admit(source.value(place, reading.values()))));
            packings.add(new Packing(new Payload(values), label -> store.read(label, reading, names)));
        }
        return packings;
    }

    /** The values that steer control, in a message that is made from these variables or stored in them. */
    public List<Detail.Field> fields(List<Message.Binding> bindings, Lexical<Storage> names) {
        return Provenance.fields(bindings, names);
    }

    /** Makes the label store a message in these variables. An open partner's message has no {@code content}. */
    public void unpack(
            String label,
            List<Message.Binding> bindings,
            Optional<Slice.Content> content,
            Payload payload,
            Lexical<Storage> names) {
        List<Place> carried = payload.values().isEmpty()
                ? List.of()
                : content.flatMap(slice::holder).map(Payload::placesOf).orElse(List.of());
        for (Message.Binding binding : bindings) {
            Storage storage = names.find(binding.variable());
            if (storage == null) {
                continue;
            }
            store.change(label, new Write(storage.holder, List.of(), (place, below) -> Source.UNKNOWN), names);
            for (Place place : storage.holder.places.values()) {
                List<String> steps = Write.inMessage(binding, place.steps);
                Value value = Value.UNKNOWN;
                for (int i = 0; i < carried.size(); i++) {
                    if (carried.get(i).steps.equals(steps)) {
                        value = Source.Copied.into(place, payload.values().get(i));
                    }
                }
                store.write(label, place, value, names);
            }
        }
    }

    /** @param most the most rounds to try where loops must agree on an unknown number */
    public List<Rounds> rounds(Activity.ForEach loop, int most, Lexical<Storage> names) {
        Optional<Range> range = Range.of(loop, holders(names));
        Optional<Long> first = Evaluator.constantInteger(loop.first().term());
        List<Rounds> all = new ArrayList<>();
        for (Store.Reading reading : Store.readings(range.map(Range::places).orElse(List.of()), place -> false)) {
            Consumer<String> read = label -> store.read(label, reading, names);
            Optional<Range.Span> span = range.flatMap(known -> known.span(reading.seen()));
            if (!span.orElse(new Range.Span(first.orElse(0L), 0)).isValid()) {
                all.add(new Rounds(Extent.INVALID, Optional.empty(), 0, false, read));
            } else if (span.filter(known -> known.isCountable(slice.mostRounds(loop)))
                    .isPresent()) {
                all.add(new Rounds(
                        Extent.COUNTED,
                        Optional.of(span.get().first()),
                        (int) span.get().rounds(),
                        false,
                        read));
            } else {
                all.addAll(unknownRounds(loop, most, read, names));
            }
        }
        return all;
    }

    private List<Rounds> unknownRounds(Activity.ForEach loop, int most, Consumer<String> read, Lexical<Storage> names) {
        Optional<Tracked> memo = slice.sharesBounds(process, loop)
                ? store.memo(
                        List.of(loop.first().term(), loop.last().term()),
                        loop.last().text(),
                        names)
                : Optional.empty();
        if (memo.isEmpty()) {
            return List.of(new Rounds(Extent.OPEN, Optional.empty(), 0, true, read));
        }
        List<Rounds> all = new ArrayList<>();
        for (int count = 0; count <= most + 1; count++) {
            Value rounds = Value.exact(Integer.toString(count));
            Consumer<String> effect = count > most
                    ? label -> memo.get().read(label, Value.UNKNOWN, Value.UNKNOWN)
                    : label -> memo.get().assume(label, rounds);
            all.add(new Rounds(
                    count > most ? Extent.TOO_MANY : Extent.COUNTED,
                    Optional.empty(),
                    count,
                    true,
                    read.andThen(effect)));
        }
        return all;
    }

    /** Notes that a forEach whose bound is not known begins with some rounds, or runs some more. */
    public void count(String label, Activity.ForEach loop, boolean begins, int rounds, Lexical<Storage> names) {
        if (map.isDetailed()) {
            Provenance.count(map, label, loop, begins, rounds, names);
        }
    }

    /** Whether a condition depends on the counter of a forEach. */
    public boolean isTracked(Variable counter) {
        return slice.holder(counter).places.values().stream().anyMatch(Place::isTracked);
    }

    /** Makes the label give a variable a new value: a counter its number, or any variable an unknown one. */
    public void set(String label, Variable variable, Optional<Long> number, Lexical<Storage> names) {
        Holder holder = slice.holder(variable);
        Value value = number.map(known -> Value.exact(known.toString())).orElse(Value.UNKNOWN);
        store.change(label, new Write(holder, List.of(), (place, below) -> Source.UNKNOWN), names);
        for (Place place : holder.places.values()) {
            store.write(label, place, value, names);
            if (map.isDetailed()) {
                Provenance.write(map, label, place, Source.UNKNOWN, value, names);
            }
        }
    }

    /** Ends the building, and gives the processes that hold data. */
    public List<Tracked> finish() {
        return store.finish();
    }
}
