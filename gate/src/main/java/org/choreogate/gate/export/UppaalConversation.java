package org.choreogate.gate.export;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.choreogate.checker.lts.Lts;
import org.choreogate.connector.Cell;

/**
 * Adds one conversation to a system. Each step is one edge, whose guard asks all machines of the step whether they can
 * take it. It updates the variables, and tells the other threads on a broadcast channel. A guard cannot read another
 * template's location, so a thread that is asked keeps its location in a variable too.
 */
final class UppaalConversation {
    private static final int NONE = -1;

    final Exhibit exhibit;

    /** By machine: the number of its template, and that of the variable that holds its state, or a negative one. */
    final int[] templates;

    final int[] variables;

    private final UppaalSystem system;
    private final String prefix;
    private final List<String> commonGuards;
    private final List<UppaalClocks> clocks = new ArrayList<>();
    private final Map<String, Sent> senders = new HashMap<>();
    private final Map<Heard, Integer> receivers = new HashMap<>();

    /** An edge of a template, by their numbers. */
    record Sent(int template, int edge) {}

    private record Heard(String label, int part, int state) {}

    UppaalConversation(UppaalSystem system, Exhibit exhibit, String prefix, List<String> commonGuards) {
        this.system = system;
        this.exhibit = exhibit;
        this.prefix = prefix;
        this.commonGuards = commonGuards;
        templates = new int[exhibit.parts().size()];
        variables = new int[templates.length];
        BitSet asked = new BitSet();
        for (Exhibit.Label label : exhibit.steps().values()) {
            int owner = owner(label);
            label.seats().stream()
                    .filter(seat -> seat.part() != owner && !isAlwaysReady(seat))
                    .forEach(seat -> asked.set(seat.part()));
        }
        for (int part = 0; part < templates.length; part++) {
            declare(part, asked.get(part));
        }
        exhibit.steps().values().forEach(this::add);
    }

    private void declare(int number, boolean isAsked) {
        Exhibit.Part part = exhibit.parts().get(number);
        Lts lts = part.lts();
        String name = prefix + lts.name();
        templates[number] = NONE;
        clocks.add(new UppaalClocks(system, exhibit, part, name));
        if (part.isVariable()) {
            List<String> comments = new ArrayList<>(List.of(part.comment()));
            for (int state = 0; state < lts.states(); state++) {
                String value = part.stateName(state);
                comments.add("  " + state + ": " + value.substring(Cell.STATE_PREFIX.length(), value.lastIndexOf('_')));
            }
            variables[number] = system.addVariable(name, lts.states() - 1, comments);
            return;
        }
        List<UppaalSystem.Location> locations = new ArrayList<>();
        List<UppaalSystem.Edge> edges = new ArrayList<>();
        for (int state = 0; state < lts.states(); state++) {
            locations.add(new UppaalSystem.Location(
                    part.stateName(state), part.comments().get(state), false));
        }
        if (IntStream.range(0, lts.transitions()).anyMatch(edge -> lts.target(edge) == Lts.ERROR)) {
            locations.add(
                    new UppaalSystem.Location(part.stateName(Lts.ERROR), "Nothing else moves from here on.", true));
            edges.add(new UppaalSystem.Edge(lts.states(), lts.states(), List.of(), "", List.of(), ""));
        }
        templates[number] = system.templates.size();
        system.templates.add(
                new UppaalSystem.Template(system.words.identifier(name), part.comment(), locations, edges));
        variables[number] = isAsked
                ? system.addVariable("at_" + name, lts.states() - 1, List.of("The location of " + name + "."))
                : NONE;
    }

    /** A thread that has just one edge for the label, and if possible one that it moves along. */
    private int owner(Exhibit.Label label) {
        return label.seats().stream()
                .filter(seat -> !exhibit.parts().get(seat.part()).isVariable()
                        && seat.moves().size() == 1)
                .min(Comparator.comparing(Exhibit.Seat::onlyTests))
                .map(Exhibit.Seat::part)
                .orElse(NONE);
    }

    private boolean isAlwaysReady(Exhibit.Seat seat) {
        return seat.moves().size() == exhibit.parts().get(seat.part()).lts().states();
    }

    private void add(Exhibit.Label label) {
        int owner = owner(label);
        List<String> guards = new ArrayList<>(commonGuards);
        List<String> updates =
                new ArrayList<>(label.note().isOverflow() ? List.of(UppaalSystem.OVERFLOWED + " = 1") : List.of());
        List<Exhibit.Seat> hearers = new ArrayList<>();
        Map.Entry<Integer, Integer> own = Map.entry(0, 0);
        for (Exhibit.Seat seat : label.seats()) {
            if (seat.part() == owner) {
                own = seat.moves().firstEntry();
                continue;
            }
            if (!isAlwaysReady(seat)) {
                guards.add(UppaalExpressions.guard(
                        variable(seat.part()), seat.moves().keySet()));
            }
            if (!seat.onlyTests() && templates[seat.part()] == NONE) {
                updates.add(UppaalExpressions.update(variable(seat.part()), seat.moves()));
            } else if (!seat.onlyTests()) {
                hearers.add(seat);
            }
        }
        String channel =
                hearers.isEmpty() && label.note().names().isEmpty() ? "" : system.addChannel(prefix + label.text());
        String sending = channel.isEmpty() ? "" : channel + "!";
        String comment = label.text()
                + (label.note().words().isEmpty() ? "" : ": " + label.note().words());
        if (owner == NONE) {
            List<UppaalSystem.Edge> edges =
                    system.templates.get(UppaalSystem.CONNECTORS).edges();
            senders.put(label.text(), new Sent(UppaalSystem.CONNECTORS, edges.size()));
            edges.add(new UppaalSystem.Edge(0, 0, guards, sending, updates, comment));
        } else {
            clocks.get(owner).guard(label.note()).ifPresent(guards::add);
            senders.put(label.text(), new Sent(templates[owner], edge(owner, own, guards, sending, updates, comment)));
        }
        for (Exhibit.Seat seat : hearers) {
            seat.moves().entrySet().stream()
                    .filter(move -> !move.getKey().equals(move.getValue()))
                    .forEach(move -> receivers.put(
                            new Heard(label.text(), seat.part(), move.getKey()),
                            edge(seat.part(), move, List.of(), channel + "?", List.of(), "")));
        }
    }

    /** Returns its number. */
    private int edge(
            int part,
            Map.Entry<Integer, Integer> move,
            List<String> guards,
            String channel,
            List<String> updates,
            String comment) {
        int from = move.getKey();
        int to = move.getValue();
        List<String> all = new ArrayList<>(updates);
        if (to == Lts.ERROR) {
            all.add(UppaalSystem.FAILED + " = 1");
        } else if (from != to) {
            all.addAll(variables[part] == NONE ? List.of() : List.of(variable(part) + " = " + to));
            all.addAll(clocks.get(part).resets(from, to));
        }
        List<UppaalSystem.Edge> edges = system.templates.get(templates[part]).edges();
        int target = to == Lts.ERROR ? exhibit.parts().get(part).lts().states() : to;
        edges.add(new UppaalSystem.Edge(from, target, guards, channel, all, comment));
        return edges.size() - 1;
    }

    private String variable(int part) {
        return system.variables.get(variables[part]).name();
    }

    /** The edges of a step from these states of the machines, the sender's first. */
    List<Sent> edges(Exhibit.Label label, int[] states) {
        List<Sent> edges = new ArrayList<>(List.of(Objects.requireNonNull(senders.get(label.text()))));
        for (Exhibit.Seat seat : label.seats()) {
            Integer edge = receivers.get(new Heard(label.text(), seat.part(), states[seat.part()]));
            if (edge != null) {
                edges.add(new Sent(templates[seat.part()], edge));
            }
        }
        return edges;
    }
}
