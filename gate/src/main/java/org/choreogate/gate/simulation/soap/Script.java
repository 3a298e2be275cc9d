package org.choreogate.gate.simulation.soap;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.choreogate.gate.result.Remark;
import org.choreogate.gate.simulation.run.Move;
import org.choreogate.gate.simulation.run.Transition;
import org.choreogate.translator.map.Detail;
import org.choreogate.translator.map.Meaning;

/** The messages of one run, with envelopes that hold its correlation values and the values that steer it. */
public final class Script {
    public final Keys keys;

    final Catalogue catalogue;
    private final List<Letter> letters = new ArrayList<>();
    private final Map<Detail.Slot, Datum> variables = new HashMap<>();
    private final Map<String, Deque<Letter>> untaken = new HashMap<>();

    /** The latest message on each line. */
    private final Map<String, Letter> latest = new HashMap<>();

    /** Each decision that the model leaves open, with the values that would settle it. */
    private final List<Map.Entry<Remark, List<Datum>>> decisions = new ArrayList<>();

    private final List<Count> counts = new ArrayList<>();
    private final Map<List<Object>, Count> running = new HashMap<>();
    private final Map<Transition, String> unwritten = new LinkedHashMap<>();
    private final Set<String> remarks = new LinkedHashSet<>();

    /** How far one run of a forEach has counted. */
    private static final class Count {
        final Datum last;
        long reached;

        Count(Datum last, long reached) {
            this.last = last;
            this.reached = reached;
        }
    }

    public Script(List<Move> run, Catalogue catalogue, Keys keys) {
        this.catalogue = catalogue;
        this.keys = keys;
        for (int index = 0; index < run.size(); index++) {
            follow(run.get(index), index);
        }
        for (Count count : counts) {
            String last = Long.toString(count.reached);
            count.last.wish(new Detail.Literal(last, text -> count.reached >= 0 && text.equals(last)));
        }
        Map<Node, Datum> steering = new LinkedHashMap<>();
        letters.forEach(letter -> draft(letter, run.get(letter.index), steering));
        keys.choose(letters, steering, catalogue.texts, remarks::add);
        for (Letter letter : letters) {
            letter.keys.forEach((place, node) -> {
                node.text = keys.get(place.property()).orElse(node.text);
                node.isPinned = true;
                Optional.ofNullable(steering.get(node))
                        .filter(datum -> datum.text == null)
                        .ifPresent(datum -> datum.text = node.text);
            });
        }
        steering.forEach(this::steer);
    }

    /** Those that can be written. */
    public List<Letter> letters() {
        return letters.stream().filter(Letter::hasEnvelope).toList();
    }

    /** The conditions that must go the run's way although no value in its messages makes them. */
    public List<Remark> assumptions() {
        return decisions.stream()
                .filter(decision -> decision.getValue().isEmpty()
                        || !decision.getValue().stream().allMatch(Datum::isSteered))
                .map(Map.Entry::getKey)
                .distinct()
                .toList();
    }

    /** The transitions whose messages cannot be written, each with the reason. */
    public Map<Transition, String> unwritten() {
        return Collections.unmodifiableMap(unwritten);
    }

    /** What else the user should know, one sentence for each. */
    public Set<String> remarks() {
        return Collections.unmodifiableSet(remarks);
    }

    private void follow(Move move, int index) {
        List<Datum> known = new ArrayList<>();
        for (Detail detail : move.details()) {
            if (detail instanceof Detail.Handled step) {
                handle(step, index);
            } else if (detail instanceof Detail.Written written) {
                variables.remove(written.slot());
            } else if (detail instanceof Detail.Copied copied) {
                variables.put(copied.to(), datum(copied.from()));
            } else if (detail instanceof Detail.Computed computed) {
                variables.put(computed.to(), new Datum(datum(computed.from()), computed.causes()));
            } else if (detail instanceof Detail.Counted counted) {
                if (counted.begins()) {
                    counts.add(new Count(datum(counted.last()), counted.first() - 1));
                    running.put(List.of(counted.loop(), counted.last()), counts.get(counts.size() - 1));
                }
                Count count = Objects.requireNonNull(running.get(List.of(counted.loop(), counted.last())));
                count.reached += counted.rounds();
                known.add(count.last);
            } else if (detail instanceof Detail.Known value) {
                known.add(datum(value.slot()));
                datum(value.slot()).wish(value.value());
            }
        }
        move.meanings(Meaning.Decided.class).forEach(decided -> decided.assumption()
                .ifPresent(condition -> decisions.add(Map.entry(new Remark(condition, decided.position()), known))));
    }

    private Datum datum(Detail.Slot slot) {
        return variables.computeIfAbsent(slot, key -> new Datum());
    }

    private void handle(Detail.Handled step, int index) {
        boolean sends = step.act() == Detail.Act.SEND || step.act() == Detail.Act.ANSWER;
        boolean isRequest = step.act() == Detail.Act.SEND || step.act() == Detail.Act.TAKE;
        Deque<Letter> queue = untaken.computeIfAbsent(step.line(), key -> new ArrayDeque<>());
        Letter letter;
        if (sends || step.isOpen()) {
            Letter request = isRequest ? null : Objects.requireNonNull(latest.get(step.line())).request;
            letter = new Letter(index, step, request, request == null ? catalogue.of(step) : request.operation);
            letters.add(letter);
            latest.put(step.line(), letter);
            if (isRequest && !step.isOpen()) {
                queue.add(letter);
            }
        } else {
            letter = isRequest ? queue.remove() : Objects.requireNonNull(latest.get(step.line()));
        }
        for (Detail.Field field : step.fields()) {
            if (sends) {
                letter.data.put(field.steps(), datum(field.slot()));
            } else {
                variables.put(field.slot(), letter.data.computeIfAbsent(field.steps(), key -> new Datum()));
            }
        }
    }

    private void draft(Letter letter, Move move, Map<Node, Datum> steering) {
        if (letter.operation.isEmpty() || (!letter.request.equals(letter) && !letter.request.hasEnvelope())) {
            move.transition.ifPresent(transition -> unwritten.put(
                    transition,
                    letter.operation.isEmpty() ? "no WSDL describes its message" : "its request cannot be written"));
            return;
        }
        Layout layout = letter.operation.get().layout(letter.kind, letter.fault());
        List<KeyPlace> keyPlaces = layout.keys();
        Map<List<String>, Datum> values = new LinkedHashMap<>();
        letter.data.forEach((steps, datum) -> layout.path(steps).ifPresent(path -> values.put(path, datum)));
        List<List<String>> read = List.copyOf(values.keySet());
        values.values().removeIf(datum -> datum.wishes().isEmpty());
        List<List<String>> needed = Stream.concat(keyPlaces.stream().map(KeyPlace::path), values.keySet().stream())
                .toList();
        try {
            // What only other runs test is there too, unless a choice of the schema has no room for both.
            Node full = envelope(
                    letter,
                    Stream.concat(needed.stream(), read.stream()).distinct().toList());
            Node envelope =
                    needed.stream().allMatch(path -> full.leafAt(path).isPresent()) ? full : envelope(letter, needed);
            letter.envelope = envelope;
            keyPlaces.forEach(place -> envelope.leafAt(place.path()).ifPresent(node -> letter.keys.put(place, node)));
            values.forEach((path, datum) -> envelope.leafAt(path).ifPresent(node -> {
                steering.put(node, datum);
                datum.isSupplied |= letter.isFromOpenPartner();
            }));
        } catch (TooComplexException e) {
            move.transition.ifPresent(
                    transition -> unwritten.put(transition, "its message cannot be written: " + e.getMessage()));
        }
    }

    private Node envelope(Letter letter, List<List<String>> paths) {
        return letter.operation.orElseThrow().envelope(letter.kind, letter.fault(), paths, catalogue.texts);
    }

    /** A message stays valid even where the run needs a value that its schema rules out. */
    private void steer(Node node, Datum datum) {
        if (!node.isPinned) {
            List<String> hints = Stream.concat(Stream.ofNullable(datum.text), datum.wishes().stream())
                    .toList();
            catalogue
                    .texts
                    .find(List.of(Objects.requireNonNull(node.type)), hints, datum::isGrantedBy, 0)
                    .ifPresent(text -> node.text = text);
            node.isPinned = true;
            datum.text = datum.text == null ? node.text : datum.text;
        }
    }
}
