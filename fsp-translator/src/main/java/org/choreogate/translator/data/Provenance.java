package org.choreogate.translator.data;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Term;
import org.choreogate.translator.map.Detail;
import org.choreogate.translator.map.SourceMap;

/**
 * Notes where each value that steers control comes from. The model settles an unknown value only when it is tested, and
 * these notes lead back from there to the message that must hold it.
 */
final class Provenance {
    private static final int MOST_UNKNOWNS = 2;
    private static final int MOST_GUESSES = 20;
    private static final int LONGEST_GUESS = 1000;

    private Provenance() {}

    static void read(SourceMap map, String label, Map<Place, Value> values, Lexical<Storage> names) {
        values.forEach((place, value) -> {
            if (!value.equals(Value.UNKNOWN)) {
                map.add(label, new Detail.Known(slot(place, names), literal(place, value)));
            }
        });
    }

    /** @param value what the place holds afterwards */
    static void write(SourceMap map, String label, Place place, Source source, Value value, Lexical<Storage> names) {
        Detail.Slot to = slot(place, names);
        if (source instanceof Source.Copied copied) {
            map.add(label, new Detail.Copied(slot(copied.place(), names), to));
        } else if (source.reads().size() == 1 && value.equals(Value.UNKNOWN)) {
            Place from = source.reads().get(0);
            Map<String, Detail.Literal> causes = new LinkedHashMap<>();
            for (Value sample : from.samples) {
                Value result = source.value(place, read -> sample);
                if (result.isExact()) {
                    causes.putIfAbsent(result.text(), literal(from, sample));
                }
            }
            map.add(label, new Detail.Computed(slot(from, names), to, causes));
        } else {
            map.add(label, new Detail.Written(to));
        }
        read(map, label, Map.of(place, value), names);
    }

    /** Notes values with which a test that the model leaves open has this outcome, if some near its own literals do. */
    static void solve(
            SourceMap map, String label, Formula test, Map<Place, Value> seen, boolean truth, Lexical<Storage> names) {
        List<Place> open = test.places().values().stream()
                .distinct()
                .filter(place -> !seen.getOrDefault(place, Value.UNKNOWN).isExact())
                .toList();
        if (open.size() > MOST_UNKNOWNS) {
            return;
        }
        List<Map<Place, Value>> guesses = List.of(seen);
        for (Place place : open) {
            guesses = Valuations.extend(guesses, place, guesses(test, place, seen));
        }
        Predicate<Map<Place, Value>> solves =
                values -> Optional.ofNullable(test.evaluate(Valuations.lookup(values), false))
                        .filter(result -> Evaluator.truth(result) == truth)
                        .isPresent();
        guesses.stream()
                .filter(solves)
                .findFirst()
                .ifPresent(found -> open.forEach(place -> {
                    Value value = Objects.requireNonNull(found.get(place));
                    Predicate<String> alike =
                            text -> solves.test(Valuations.extend(List.of(found), place, List.of(place.store(text)))
                                    .get(0));
                    map.add(
                            label,
                            new Detail.Known(
                                    slot(place, names),
                                    open.size() == 1
                                            ? new Detail.Literal(value.text(), alike)
                                            : literal(place, value)));
                }));
    }

    private static List<Value> guesses(Formula test, Place place, Map<Place, Value> seen) {
        Stream<String> near = Terms.parts(test.term()).stream().flatMap(part -> {
            if (part instanceof Term.Numeral numeral) {
                return Stream.concat(
                        Stream.of(0, 1, -1).map(step -> Evaluator.text(numeral.value() + step)),
                        Stream.of(0, 1).map(step -> "a"
                                .repeat((int) Math.max(0, Math.min(LONGEST_GUESS, numeral.value() + step)))));
            }
            return part instanceof Term.Text text ? Stream.of(text.value()) : Stream.empty();
        });
        return Stream.of(
                        near,
                        seen.values().stream().map(Value::text),
                        Stream.of("1", "2", "0", "a", "b", "true", "false"))
                .flatMap(Function.identity())
                .filter(text -> !text.isEmpty())
                .map(place::store)
                .filter(Value::isExact)
                .distinct()
                .limit(MOST_GUESSES)
                .toList();
    }

    /** Only a loop from a constant up to a plain value can be steered. */
    static void count(
            SourceMap map, String label, Activity.ForEach loop, boolean begins, int rounds, Lexical<Storage> names) {
        Optional<Long> first = Evaluator.constantInteger(loop.first().term());
        if (first.isPresent() && loop.last().term() instanceof Term.Read read) {
            Storage storage = names.find(read.path().variable());
            if (storage != null) {
                Detail.Slot last = new Detail.Slot(
                        storage, read.path().variable(), read.path().steps());
                map.add(label, new Detail.Counted(loop.header().position(), first.get(), last, begins, rounds));
            }
        }
    }

    static List<Detail.Field> fields(List<Message.Binding> bindings, Lexical<Storage> names) {
        return bindings.stream()
                .flatMap(binding -> {
                    Storage storage = names.find(binding.variable());
                    return (storage == null ? List.<Place>of() : storage.holder.places.values())
                            .stream()
                                    .map(place -> new Detail.Field(
                                            slot(place, names), Write.inMessage(binding, place.steps)));
                })
                .toList();
    }

    private static Detail.Slot slot(Place place, Lexical<Storage> names) {
        String variable = place.holder.name();
        return new Detail.Slot(Objects.requireNonNull(names.find(variable)), variable, place.steps);
    }

    private static Detail.Literal literal(Place place, Value value) {
        return new Detail.Literal(value.text(), text -> place.standsFor(value, text));
    }
}
