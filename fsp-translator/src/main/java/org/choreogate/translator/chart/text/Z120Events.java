package org.choreogate.translator.chart.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.ChartException;
import org.choreogate.translator.chart.Element;
import org.choreogate.translator.chart.Message;

/** Reads the body of a basic Z.120 chart, written instance by instance or event by event. */
final class Z120Events {
    private static final Set<String> OPERATORS = Set.of("alt", "opt", "par", "loop", "seq");

    private final Z120Tokens tokens;
    private final Map<String, Lifeline> lifelines = new LinkedHashMap<>();
    private List<String> owners = List.of();

    /** An instance's events, and its inline expressions that have not ended, the innermost first. */
    private record Lifeline(List<Event> events, Deque<Event.Frame> open) {
        List<Event> current() {
            Event.Frame frame = open.peek();
            return frame == null
                    ? events
                    : frame.operands().get(frame.operands().size() - 1);
        }
    }

    private Z120Events(Z120Tokens tokens) {
        this.tokens = tokens;
    }

    static Chart parse(Z120Tokens tokens, String name, Position position) {
        Z120Events parser = new Z120Events(tokens);
        while (!tokens.accept("endmsc")) {
            parser.statement();
        }
        Map<String, List<Event>> events = new LinkedHashMap<>();
        parser.lifelines.forEach((instance, lifeline) -> {
            for (Event.Frame frame : lifeline.open()) {
                throw new ChartException(frame.position(), "the inline expression has no end on " + instance);
            }
            events.put(instance, lifeline.events());
        });
        return Weaver.chart(name, events, position);
    }

    private void statement() {
        if (tokens.peek(1).equals(":") || tokens.peek(1).equals(",")) {
            owners = tokens.accept("all") ? List.copyOf(lifelines.keySet()) : tokens.names();
            tokens.expect(":");
            if (tokens.accept("instance") || tokens.accept("instancehead")) {
                owners.forEach(this::lifeline);
                tokens.skipStatement();
                return;
            }
        }
        if (tokens.accept("instance")) {
            owners = List.of(tokens.name());
            owners.forEach(this::lifeline);
            tokens.skipStatement();
        } else if (tokens.accept("text") || tokens.accept("action")) {
            tokens.skipStatement();
        } else if (owners.isEmpty()) {
            throw tokens.unexpected("an instance or 'endmsc'");
        } else if (tokens.accept("endinstance") || tokens.accept("stop")) {
            tokens.end();
            owners = List.of();
        } else {
            event(tokens.position());
        }
    }

    private void event(Position position) {
        if (tokens.accept("condition")) {
            if (tokens.peek(0).equals("when") || tokens.peek(0).equals("otherwise")) {
                tokens.skipStatement();
                return;
            }
            List<String> names = tokens.names();
            sharers();
            String comment = tokens.end();
            names.forEach(name -> add(new Event.Condition(name, comment, position)));
        } else if (tokens.accept("reference")) {
            if (tokens.peek(1).equals(":")) {
                tokens.name();
                tokens.expect(":");
            }
            List<Element> body = Z120References.expression(tokens, 0);
            String key = Element.all(body, Element.Reference.class).stream()
                    .map(Element.Reference::chart)
                    .collect(Collectors.joining(" ", "reference ", ""));
            add(new Event.Frame(key, sharers(), List.of(), operands -> body, position));
            tokens.end();
        } else if (tokens.accept("concurrent")) {
            tokens.end();
            List<Event.End> ends = new ArrayList<>();
            while (!tokens.accept("endconcurrent")) {
                ends.add(end());
            }
            tokens.end();
            add(new Event.Coregion(ends, position));
        } else if (OPERATORS.contains(tokens.peek(0))) {
            inline(tokens.name().toLowerCase(Locale.ROOT), position);
        } else {
            add(end());
        }
    }

    private Event.End end() {
        Position position = tokens.position();
        String verb = tokens.peek(0);
        boolean sends = Set.of("out", "call", "replyout").contains(verb);
        if (owners.size() > 1 || (!sends && !Set.of("in", "receive", "replyin").contains(verb))) {
            throw tokens.unsupported();
        }
        tokens.expect(verb);
        String name = tokens.name();
        String occurrence = tokens.accept(",") ? tokens.name() : "";
        tokens.skipParameters();
        tokens.expect(sends ? "to" : "from");
        if (tokens.peek(0).equals("lost") || tokens.peek(0).equals("found")) {
            throw tokens.unsupported();
        }
        String partner = tokens.accept(Weaver.ENVIRONMENT) ? Weaver.ENVIRONMENT : tokens.name();
        tokens.end();
        String self = owners.get(0);
        Message message = new Message(sends ? self : partner, sends ? partner : self, name, verb.startsWith("reply"));
        return new Event.End(new Element.Arrow(message, position).message(), occurrence, position);
    }

    private void inline(String operator, Position position) {
        Element.Loop rounds = Z120References.rounds(tokens);
        if (tokens.accept("begin")) {
            String key = operator + " "
                    + (tokens.atName() && !tokens.peek(0).matches("shared|comment") ? tokens.name() : "");
            Set<String> sharers = sharers();
            for (String owner : owners) {
                Event.Frame frame = new Event.Frame(
                        key,
                        sharers,
                        new ArrayList<>(List.of(new ArrayList<>())),
                        operands -> meaning(operator, rounds, operands, position),
                        position);
                lifeline(owner).current().add(frame);
                lifeline(owner).open().push(frame);
                if (lifeline(owner).open().size() > Element.DEEPEST) {
                    throw new ChartException(
                            position, "inline expressions nest more than " + Element.DEEPEST + " deep");
                }
            }
        } else {
            continueInline(operator, tokens.accept("end"), position);
        }
        tokens.end();
    }

    /** Event by event, no instances stand before this, so it is for those of the expression that began last. */
    private void continueInline(String operator, boolean ends, Position position) {
        Event.Frame frame = lifelines.values().stream()
                .flatMap(lifeline -> lifeline.open().stream().limit(1))
                .reduce((one, other) -> one.position().line() > other.position().line() ? one : other)
                .filter(last -> last.key().startsWith(operator) && (ends || !operator.matches("opt|loop")))
                .orElseThrow(() -> new ChartException(position, "'" + operator + "' has no 'begin' to belong to"));
        for (Lifeline lifeline : lifelines.values()) {
            Event.Frame own = lifeline.open().peek();
            if (own != null && own.key().equals(frame.key()) && own.position().equals(frame.position())) {
                if (ends) {
                    lifeline.open().pop();
                } else {
                    own.operands().add(new ArrayList<>());
                }
            }
        }
    }

    private static List<Element> meaning(
            String operator, Element.Loop rounds, List<List<Element>> operands, Position position) {
        return switch (operator) {
            case "alt" -> List.of(new Element.Choice(operands, position));
            case "opt" -> List.of(new Element.Choice(List.of(operands.get(0), List.of()), position));
            case "par" -> List.of(new Element.Parallel(operands, position));
            case "loop" -> List.of(new Element.Loop(rounds.least(), rounds.most(), operands.get(0), position));
            default -> operands.stream().flatMap(List::stream).toList();
        };
    }

    private Set<String> sharers() {
        Set<String> sharers = new LinkedHashSet<>(owners);
        if (!tokens.accept("shared")) {
            return owners.size() > 1 ? sharers : Set.of();
        } else if (tokens.accept("all")) {
            return Set.of();
        } else if (tokens.atName() && !tokens.peek(0).equals("comment")) {
            sharers.addAll(tokens.names());
        }
        return sharers;
    }

    private void add(Event event) {
        owners.forEach(owner -> lifeline(owner).current().add(event));
    }

    private Lifeline lifeline(String instance) {
        return lifelines.computeIfAbsent(instance, key -> new Lifeline(new ArrayList<>(), new ArrayDeque<>()));
    }
}
