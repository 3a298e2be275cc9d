package org.choreogate.translator.data;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.DataPath;
import org.choreogate.bpel.model.Term;
import org.choreogate.connector.Assembly;
import org.choreogate.connector.Machine;
import org.choreogate.translator.map.SourceMap;

/** The processes that hold the tracked data of one instance. */
final class Store {
    private final Assembly assembly;
    private final BpelProcess process;
    private final SourceMap map;
    private final List<Tracked> tracked = new ArrayList<>();
    private final Map<MemoKey, Tracked> memos = new LinkedHashMap<>();

    private record MemoKey(List<Term> terms, List<Watch> watched) {}

    private record Watch(Storage storage, List<String> steps) {}

    /** One way in which some places can be read. {@code seen} is {@code held} with samples for unknown values. */
    record Reading(Map<Place, Value> held, Map<Place, Value> seen) {
        Function<Place, Value> values() {
            return Valuations.lookup(seen);
        }

        boolean isAssumed() {
            return !held.equals(seen) || seen.keySet().stream().anyMatch(Place::mayBeAssumed);
        }
    }

    Store(Assembly assembly, BpelProcess process, SourceMap map) {
        this.assembly = assembly;
        this.map = map;
        this.process = process;
    }

    /** Every way to read the places. An unknown value gives way to each sample where {@code settles} says so. */
    static List<Reading> readings(Collection<Place> places, Predicate<Place> settles) {
        List<Reading> readings = new ArrayList<>();
        for (Map<Place, Value> held : Valuations.of(places)) {
            List<Map<Place, Value>> seen = List.of(held);
            for (Map.Entry<Place, Value> entry : held.entrySet()) {
                Place place = entry.getKey();
                if (entry.getValue().equals(Value.UNKNOWN) && !place.samples.isEmpty() && settles.test(place)) {
                    seen = Valuations.extend(seen, place, place.samples);
                }
            }
            seen.forEach(values -> readings.add(new Reading(held, values)));
        }
        return readings;
    }

    void read(String label, Reading reading, Lexical<Storage> names) {
        if (map.isDetailed()) {
            Provenance.read(map, label, reading.seen(), names);
        }
        reading.held().forEach((place, held) -> cell(place, names)
                .read(label, held, reading.values().apply(place)));
    }

    void write(String label, Place place, Value value, Lexical<Storage> names) {
        if (place.isTracked()) {
            cell(place, names).write(label, place.admit(value));
        }
    }

    /** Notes a change, which ends what is remembered of tests that read there. */
    void change(String label, Write write, Lexical<Storage> names) {
        storage(write.holder(), names).changes.add(new Storage.Change(label, write));
    }

    private static Storage storage(Holder holder, Lexical<Storage> names) {
        return Objects.requireNonNull(names.find(holder.name()));
    }

    private Tracked cell(Place place, Lexical<Storage> names) {
        Storage storage = storage(place.holder, names);
        String path = Stream.concat(Stream.of(place.holder.name()), place.steps.stream())
                .collect(Collectors.joining("/"));
        return storage.cells.computeIfAbsent(
                place, key -> track("VAR_" + path, "The value of $" + path + " in " + process + ".", storage.owner));
    }

    /** What remembers the result of terms whose value is not known, for as long as their variables are unchanged. */
    Optional<Tracked> memo(List<Term> terms, String text, Lexical<Storage> names) {
        List<Watch> watched = new ArrayList<>();
        for (Term term : terms) {
            for (DataPath path : Terms.reads(term)) {
                Storage storage = names.find(path.variable());
                if (storage == null) {
                    return Optional.empty();
                }
                watched.add(new Watch(storage, path.steps()));
            }
        }
        if (watched.isEmpty() || !terms.stream().allMatch(Terms::isRepeatable)) {
            return Optional.empty();
        }
        return Optional.of(memos.computeIfAbsent(
                new MemoKey(terms, watched),
                key -> track(
                        "KNOWN_" + process,
                        "What " + process + " last found in " + text,
                        watched.get(0).storage().owner)));
    }

    private Tracked track(String name, String comment, Machine owner) {
        Tracked cell = new Tracked(assembly.cell(name, comment, Value.UNKNOWN), owner);
        tracked.add(cell);
        return cell;
    }

    List<Tracked> finish() {
        memos.forEach((key, memo) -> {
            for (Watch watch : key.watched()) {
                watch.storage().changes.stream()
                        .filter(change -> change.write().touches(watch.steps()))
                        .forEach(change -> memo.write(change.label(), Value.UNKNOWN));
            }
        });
        return tracked;
    }
}
