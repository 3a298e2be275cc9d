package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.plan.Port;

/**
 * The parts of a network that one view needs. Leaving a part out only lifts what it forbids, so the rest allows every
 * trace of the whole, and the monitor raises no false alarm. The other branches then cost a view nothing.
 */
final class Surroundings {
    /** A label that more parts share, as a flow's fork is, does not make them neighbours. */
    private static final int MOST_SHARERS = 6;

    /** The product of more parts that all have something to say would not fit, so it is not tried. */
    private static final int MOST_PARTS = 24;

    private final List<Lts> parts;
    private final Map<String, List<Integer>> bearers = new HashMap<>();
    /** The parts that some view shows a message of. */
    private final BitSet speaking;

    /** The labels that show in any view, in order; and their places there, by the operation that a view must have. */
    private final List<String> labels;

    private final Map<Optional<Port>, BitSet> places = new HashMap<>();
    private final Conversation conversation;

    /** @param everything shows the operations of all views */
    Surroundings(Conversation conversation, Network network, Alphabet everything) {
        this.conversation = conversation;
        parts = network.components();
        for (int part = 0; part < parts.size(); part++) {
            for (String label : parts.get(part).alphabet()) {
                bearers.computeIfAbsent(label, key -> new ArrayList<>()).add(part);
            }
        }
        Map<String, String> names = everything.names(conversation);
        speaking = showing(names);
        labels = List.copyOf(names.keySet());
        int place = 0;
        for (String name : names.values()) {
            places.computeIfAbsent(everything.portOf(name), key -> new BitSet()).set(place++);
        }
    }

    Protocol.Subject of(Set<Port> view, Alphabet alphabet) {
        BitSet own = new BitSet();
        Stream.concat(Stream.of(Optional.<Port>empty()), view.stream().map(Optional::of))
                .forEach(port -> own.or(places.getOrDefault(port, new BitSet())));
        Map<String, String> names =
                alphabet.names(conversation, own.stream().mapToObj(labels::get).toList());
        return new Protocol.Subject(names, networks(names));
    }

    /** With the view's silent neighbours, such as its variables and the threads that start it; and then without. */
    private List<Network> networks(Map<String, String> view) {
        BitSet core = showing(view);
        if (core.cardinality() > MOST_PARTS) {
            return List.of();
        }
        BitSet near = (BitSet) core.clone();
        core.stream()
                .boxed()
                .flatMap(part -> parts.get(part).alphabet().stream())
                .map(this::bearersOf)
                .filter(sharers -> sharers.size() <= MOST_SHARERS)
                .flatMap(List::stream)
                .filter(part -> !speaking.get(part))
                .forEach(near::set);
        return Stream.of(near, core)
                .distinct()
                .map(kept -> new Network(kept.stream().mapToObj(parts::get).toList()))
                .toList();
    }

    /** Every part has a say in the end, and a view does not judge that. */
    private BitSet showing(Map<String, String> names) {
        BitSet showing = new BitSet();
        names.forEach((label, name) -> {
            if (!name.equals(Alphabet.END)) {
                bearersOf(label).forEach(showing::set);
            }
        });
        return showing;
    }

    private List<Integer> bearersOf(String label) {
        return bearers.getOrDefault(label, List.of());
    }
}
