package org.choreogate.gate.export;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.choreogate.connector.Cell;

/**
 * One conversation as the writers need it. Its machines are deterministic, and have no silent steps.
 *
 * @param name an upper-case identifier
 * @param title says in the users' words what it is
 * @param steps by label, in the order of the machines
 */
record Exhibit(String name, String title, List<Part> parts, Map<String, Label> steps) {
    /** @param comments by state; the place in the users' files, or empty */
    record Part(Lts lts, String comment, List<String> comments) {
        /** Whether it only holds a value, as a variable, a link or a port does. */
        boolean isVariable() {
            return lts.stateName(0).startsWith(Cell.STATE_PREFIX);
        }

        /** An identifier, which no other of its states has. */
        String stateName(int state) {
            return state == Lts.ERROR ? "ERROR" : lts.stateName(state).isEmpty() ? "S" + state : lts.stateName(state);
        }
    }

    /**
     * What a label means.
     *
     * @param names its public names, in order
     * @param words what happens, or empty
     * @param timer the time that must pass first
     * @param isEvent whether that counts from the start of its thread, and not from the state before it
     */
    record Note(List<String> names, String words, boolean isOverflow, Optional<Duration> timer, boolean isEvent) {
        static Note of(List<String> names, String words) {
            return new Note(names, words, false, Optional.empty(), false);
        }
    }

    /** @param seats the machines that must all take part in it */
    record Label(String text, Note note, List<Seat> seats) {}

    /** @param moves the machine's target for each state in which it allows the label, in ascending order */
    record Seat(int part, NavigableMap<Integer, Integer> moves) {
        boolean onlyTests() {
            return moves.entrySet().stream().allMatch(move -> move.getKey().equals(move.getValue()));
        }
    }

    static Exhibit of(
            String name,
            String title,
            Network network,
            List<Definition.Primitive> sources,
            Function<String, Note> notes) {
        Map<String, Definition.Primitive> byName = new HashMap<>();
        sources.forEach(source -> byName.put(source.name(), source));
        List<Part> parts = new ArrayList<>();
        Map<String, Label> steps = new LinkedHashMap<>();
        for (Lts lts : network.components()) {
            List<Seat> seats = new ArrayList<>();
            for (String label : lts.alphabet()) {
                seats.add(new Seat(parts.size(), new TreeMap<>()));
                steps.computeIfAbsent(label, key -> new Label(label, notes.apply(label), new ArrayList<>(2)))
                        .seats()
                        .add(seats.get(seats.size() - 1));
            }
            for (int state = 0; state < lts.states(); state++) {
                for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                    if (seats.get(lts.action(edge)).moves().put(state, lts.target(edge)) != null) {
                        throw new IllegalStateException(lts.name() + " has two transitions with one label");
                    }
                }
            }
            parts.add(part(lts, Objects.requireNonNull(byName.get(lts.name()))));
        }
        steps.values().removeIf(label -> label.seats().stream()
                .anyMatch(seat -> seat.moves().isEmpty()));
        return new Exhibit(name, title, parts, steps);
    }

    private static Part part(Lts lts, Definition.Primitive source) {
        Map<String, String> comments = new HashMap<>();
        source.locals().forEach(local -> comments.put(local.name(), local.comment()));
        return new Part(
                lts,
                source.comment(),
                IntStream.range(0, lts.states())
                        .mapToObj(state -> comments.getOrDefault(lts.stateName(state), ""))
                        .toList());
    }
}
