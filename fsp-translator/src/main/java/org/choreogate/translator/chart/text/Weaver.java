package org.choreogate.translator.chart.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.ChartException;
import org.choreogate.translator.chart.Element;

/** Pairs the events of a Z.120 chart's instances, in an order that keeps each instance's own. */
final class Weaver {
    /** The party at the chart's frame. It has no events of its own. */
    static final String ENVIRONMENT = "env";

    private final Map<String, Deque<Event>> rest = new LinkedHashMap<>();
    private final List<Element> woven = new ArrayList<>();

    private Weaver(Map<String, List<Event>> events) {
        events.forEach((instance, own) -> rest.put(instance, new ArrayDeque<>(own)));
    }

    /** A chart with the condition {@code not} is negative, and its conditions open the sections. */
    static Chart chart(String name, Map<String, List<Event>> events, Position position) {
        if (events.values().stream().flatMap(List::stream).noneMatch(event -> sectionOf(event)
                .equals(Optional.of(Sections.NOT)))) {
            return new Chart.Basic(name, weave(events), Set.of(), position);
        }
        Map<String, Map<String, List<Event>>> parts = new HashMap<>();
        Map<String, Event.Condition> openers = new HashMap<>();
        events.forEach((instance, own) -> {
            Optional<String> section = Optional.empty();
            for (Event event : own) {
                if (event instanceof Event.Condition opener && sectionOf(event).isPresent()) {
                    section = sectionOf(event);
                    openers.merge(
                            section.orElseThrow(),
                            opener,
                            (one, two) -> one.comment().isEmpty() ? two : one);
                } else {
                    String kind = section.orElseThrow(() -> new ChartException(
                            event.position(), "in a negative scenario, a condition must first name the section"));
                    parts.computeIfAbsent(kind, key -> new LinkedHashMap<>())
                            .computeIfAbsent(instance, key -> new ArrayList<>())
                            .add(event);
                }
            }
        });
        Sections sections = new Sections();
        for (String kind : List.of(Sections.FROM_START, Sections.AFTER, Sections.NOT, Sections.UNTIL)) {
            Event.Condition opener = openers.get(kind);
            if (opener != null) {
                String extension = opener.comment().strip().startsWith("[") ? opener.comment() : "";
                sections.add(kind, weave(parts.getOrDefault(kind, Map.of())), extension, opener.position());
            }
        }
        return sections.toChart(name, position);
    }

    private static Optional<String> sectionOf(Event event) {
        return event instanceof Event.Condition condition ? Sections.named(condition.name()) : Optional.empty();
    }

    private static List<Element> weave(Map<String, List<Event>> events) {
        Weaver weaver = new Weaver(events);
        for (boolean moved = true; moved; ) {
            moved = false;
            for (String instance : events.keySet()) {
                moved |= weaver.advance(instance);
            }
        }
        weaver.rest.forEach((instance, left) -> {
            if (!left.isEmpty()) {
                throw new ChartException(left.element().position(), whyStuck(instance, left.element()));
            }
        });
        return List.copyOf(weaver.woven);
    }

    private static String whyStuck(String instance, Event event) {
        if (event instanceof Event.End end) {
            return end.message() + " has no other end on " + end.partnerOf(instance)
                    + " at this point; messages cannot cross or overtake each other";
        }
        return event instanceof Event.Coregion
                ? "a coregion is supported only where its messages are the next events of their other instances"
                : "the instances that share this do not all have it at this point, with as many operands";
    }

    private Deque<Event> restOf(String instance) {
        return rest.getOrDefault(instance, new ArrayDeque<>());
    }

    private boolean advance(String instance) {
        Event event = restOf(instance).peek();
        if (event instanceof Event.Condition condition) {
            woven.add(new Element.StateLabel(instance, condition.name(), condition.position()));
            restOf(instance).remove();
            return true;
        } else if (event instanceof Event.End end) {
            return exchange(instance, List.of(end), end.position());
        } else if (event instanceof Event.Coregion coregion) {
            return exchange(instance, coregion.ends(), coregion.position());
        }
        return event instanceof Event.Frame frame && share(frame);
    }

    /** Weaves messages that the instance does not order, if they are next on all their other instances. */
    private boolean exchange(String instance, List<Event.End> ends, Position position) {
        Map<String, List<Event.End>> byPartner = new LinkedHashMap<>();
        ends.forEach(end -> byPartner
                .computeIfAbsent(end.partnerOf(instance), key -> new ArrayList<>())
                .add(end));
        List<List<Element>> branches = new ArrayList<>();
        Map<String, Integer> taken = new HashMap<>(Map.of(instance, 1));
        for (Map.Entry<String, List<Event.End>> entry : byPartner.entrySet()) {
            List<Event.End> own = entry.getValue();
            List<Event> theirs =
                    restOf(entry.getKey()).stream().limit(own.size()).toList();
            boolean isUnordered = !theirs.isEmpty() && theirs.get(0) instanceof Event.Coregion;
            if (entry.getKey().equals(ENVIRONMENT) && !rest.containsKey(ENVIRONMENT)) {
                own.forEach(end -> branches.add(List.of(arrow(end))));
            } else if (isUnordered && arePairs(own, ((Event.Coregion) theirs.get(0)).ends())) {
                own.forEach(end -> branches.add(List.of(arrow(end))));
                taken.put(entry.getKey(), 1);
            } else if (arePairs(own, theirs)) {
                branches.add(theirs.stream().map(end -> arrow((Event.End) end)).toList());
                taken.put(entry.getKey(), own.size());
            } else {
                return false;
            }
        }
        taken.forEach((party, count) ->
                IntStream.range(0, count).forEach(i -> restOf(party).remove()));
        woven.addAll(branches.size() == 1 ? branches.get(0) : List.of(new Element.Parallel(branches, position)));
        return true;
    }

    private static boolean arePairs(List<Event.End> own, List<? extends Event> theirs) {
        List<Event> left = new ArrayList<>(theirs);
        for (Event.End end : own) {
            if (!left.stream()
                    .filter(end::matches)
                    .findFirst()
                    .map(left::remove)
                    .orElse(false)) {
                return false;
            }
        }
        return left.isEmpty();
    }

    private static Element arrow(Event.End end) {
        return new Element.Arrow(end.message(), end.position());
    }

    private boolean share(Event.Frame frame) {
        Predicate<Event> isSame =
                event -> event instanceof Event.Frame other && other.key().equals(frame.key());
        List<String> sharers = frame.sharers().isEmpty()
                ? rest.keySet().stream()
                        .filter(instance -> restOf(instance).stream().anyMatch(isSame))
                        .toList()
                : List.copyOf(frame.sharers());
        Map<String, Event.Frame> parts = new LinkedHashMap<>();
        for (String sharer : sharers) {
            if (!(restOf(sharer).peek() instanceof Event.Frame part)
                    || !isSame.test(part)
                    || part.operands().size() != frame.operands().size()) {
                return false;
            }
            parts.put(sharer, part);
        }
        List<List<Element>> operands = new ArrayList<>();
        for (int i = 0; i < frame.operands().size(); i++) {
            Map<String, List<Event>> events = new LinkedHashMap<>();
            for (Map.Entry<String, Event.Frame> part : parts.entrySet()) {
                events.put(part.getKey(), part.getValue().operands().get(i));
            }
            operands.add(weave(events));
        }
        sharers.forEach(sharer -> restOf(sharer).remove());
        woven.addAll(frame.meaning().apply(operands));
        return true;
    }
}
