package org.choreogate.conformance.automata;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.choreogate.conformance.model.Automaton;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.model.Signature;
import org.jspecify.annotations.Nullable;

/**
 * A model's machines, and the ends of its routes. Each is made when a message first needs it, so a model of thousands
 * of processes costs little more than the part of it that has traffic.
 */
final class Machines {
    /** A process's place at one end of a route. */
    record Seat(int route, Route.End end, boolean calls) {}

    private final MonitorModel model;
    private final BitSet unobserved;
    private final Machine.Room room = new Machine.Room();
    private final List<List<Seat>> seats = new ArrayList<>();

    /** A process's machine has its number. The further views follow them all, and this gives the process of each. */
    private final List<Integer> viewed = new ArrayList<>();

    /** Empty for a process that has not been needed. */
    private final List<List<Machine>> views;

    private final @Nullable Knowledge[] nothing;
    private final @Nullable Ends[] ends;

    Machines(MonitorModel model, BitSet unobserved) {
        this.model = model;
        this.unobserved = unobserved;
        for (Automaton process : model.processes()) {
            process.views().forEach(view -> viewed.add(seats.size()));
            seats.add(new ArrayList<>(2));
        }
        for (int number = 0; number < model.routes().size(); number++) {
            Route route = model.routes().get(number);
            for (Route.End end : route.senders()) {
                seats.get(end.process()).add(new Seat(number, end, true));
            }
            for (Route.End end : route.receivers()) {
                seats.get(end.process()).add(new Seat(number, end, false));
            }
        }
        views = new ArrayList<>(Collections.nCopies(seats.size(), List.of()));
        nothing = new Knowledge[seats.size() + viewed.size()];
        ends = new Ends[model.routes().size()];
    }

    /** In the order of their routes. */
    List<Seat> seats(int process) {
        return seats.get(process);
    }

    /** Whether the route's messages are seen, and can be tied to a conversation. */
    private boolean canPlace(int route) {
        return !unobserved.get(route) && !signature(route).lacksKeys();
    }

    Signature signature(int route) {
        return model.routes().get(route).signature();
    }

    Ends ends(int route) {
        Ends known = ends[route];
        if (known == null) {
            known = Ends.of(model.routes().get(route), this::views);
            ends[route] = known;
        }
        return known;
    }

    Machine numbered(int number) {
        int view = number - seats.size();
        return view < 0
                ? views(number).get(0)
                : views(viewed.get(view)).get(1 + view - viewed.indexOf(viewed.get(view)));
    }

    /** What is known of a machine in a conversation that has not met it. */
    Knowledge nothing(Machine machine) {
        return Objects.requireNonNull(nothing[machine.number]);
    }

    /** The process's machine, and those of its further views. */
    List<Machine> views(int process) {
        if (views.get(process).isEmpty()) {
            Automaton automaton = model.processes().get(process);
            List<Machine> all = new ArrayList<>(List.of(new Machine(process, process, automaton, room)));
            for (Automaton view : automaton.views()) {
                all.add(new Machine(seats.size() + viewed.indexOf(process) + all.size() - 1, process, view, room));
            }
            mark(all, seats.get(process));
            all.forEach(machine -> nothing[machine.number] = machine.nothing(false));
            views.set(process, all);
        }
        return views.get(process);
    }

    /** Tells a process's machines which of their symbols are free, and which come from open clients. */
    private void mark(List<Machine> machines, List<Seat> own) {
        Map<Seat, List<Party>> parties = new HashMap<>();
        own.forEach(seat -> parties.put(seat, Ends.parties(signature(seat.route), seat.end, machines, seat.calls)));
        // A symbol is free unless it has routes, and the messages of all of them can be placed.
        for (boolean free : new boolean[] {false, true}) {
            parties.forEach((seat, some) -> some.stream()
                    .filter(party -> free != canPlace(seat.route))
                    .forEach(party -> party.symbols().forEach(symbol -> party.machine.free.set(symbol, free))));
        }
        parties.forEach((seat, some) -> {
            for (Party party : some) {
                // A one-way message that fails unseen is an outage like any other, and must not excuse a repetition.
                if (seat.calls
                        && !unobserved.get(seat.route)
                        && !signature(seat.route).hasReply()
                        && party.failure != Machine.NONE) {
                    party.machine.free.clear(party.failure);
                }
                if (!seat.calls && party.open && party.request != Machine.NONE) {
                    party.machine.fromClients.set(party.request);
                }
            }
        });
    }
}
