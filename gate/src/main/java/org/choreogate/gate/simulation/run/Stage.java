package org.choreogate.gate.simulation.run;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.analysis.Question;
import org.choreogate.checker.analysis.Search;
import org.choreogate.checker.analysis.Simulation;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.choreogate.gate.behaviour.Endings;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Remark;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.map.Meaning;

/** The model of one conversation, and the one run that is under way in it. */
public final class Stage {
    public final Conversation conversation;
    public final Network network;
    private final Simulation simulation;
    private final Endings endings;
    private final Map<String, Move> moves = new LinkedHashMap<>();
    private final List<Move> played = new ArrayList<>();
    private boolean hasFailed;

    /** @param conversation translated with its details */
    public Stage(Conversation conversation, Network network) {
        this.conversation = conversation;
        this.network = network;
        simulation = new Simulation(network);
        endings = new Endings(conversation, network);
        for (Lts component : network.components()) {
            for (String label : component.alphabet()) {
                moves.computeIfAbsent(label, key -> new Move(key, moves.size(), conversation.map()));
            }
        }
    }

    public String name() {
        return conversation.entries().name();
    }

    public Collection<Move> moves() {
        return Collections.unmodifiableCollection(moves.values());
    }

    /** The moves among these labels, without those of processes that only watched. */
    public List<Move> moves(List<String> labels) {
        return labels.stream().filter(moves::containsKey).map(this::move).toList();
    }

    Move move(String label) {
        return Objects.requireNonNull(moves.get(label));
    }

    /** The FSP processes that take part in a move, by their places in the network. */
    public List<Integer> participants(Move move) {
        return simulation.participants(move.label);
    }

    /** The process of which a component is a thread, if it is one. */
    Optional<String> processOf(int component) {
        return conversation
                .map()
                .processOfThread(network.components().get(component).name());
    }

    /** The threads that would leave their present state by the move. */
    public List<Integer> movers(Move move) {
        return participants(move).stream()
                .filter(component -> processOf(component).isPresent() && leaves(component, move))
                .toList();
    }

    private boolean leaves(int component, Move move) {
        Lts lts = network.components().get(component);
        int state = simulation.state(component);
        return IntStream.range(lts.first(state), lts.first(state + 1))
                .anyMatch(edge -> lts.target(edge) != state
                        && lts.alphabet().get(lts.action(edge)).equals(move.label));
    }

    /** The moves that can happen now and in which a component takes part. */
    public List<Move> enabledIn(int component) {
        Lts lts = network.components().get(component);
        int state = simulation.state(component);
        return IntStream.range(lts.first(state), lts.first(state + 1))
                .mapToObj(edge -> lts.alphabet().get(lts.action(edge)))
                .filter(simulation::isEnabled)
                .map(this::move)
                .toList();
    }

    /** Some of the moves that can happen now, with the most recently enabled first. */
    public List<Move> enabled(int most) {
        return hasFailed ? List.of() : moves(simulation.enabled(most));
    }

    public boolean isEnabled(Move move) {
        return !hasFailed && simulation.isEnabled(move.label);
    }

    public void play(Move move) {
        hasFailed = !simulation.step(move.label);
        played.add(move);
    }

    /** Begins again, and plays these. */
    public void rewind(List<Move> prefix) {
        List<Move> again = List.copyOf(prefix);
        simulation.reset();
        played.clear();
        hasFailed = false;
        again.forEach(this::play);
    }

    public List<Move> played() {
        return Collections.unmodifiableList(played);
    }

    public boolean hasFailed() {
        return hasFailed;
    }

    public boolean isComplete() {
        return simulation.isEnabled(Conversation.FINISHED);
    }

    /** Whether the run could go on only in a model with longer queues or more instances. */
    public boolean isCramped() {
        return !canGoOn() && enabled(Integer.MAX_VALUE).stream().anyMatch(move -> move.means(Meaning.Overflow.class));
    }

    public boolean canGoOn() {
        return !isComplete() && enabled(Integer.MAX_VALUE).stream().anyMatch(move -> move.kind != Move.Kind.SIGN);
    }

    /**
     * Searches the model beside other processes, for deadlocks and for the watched labels. The run that is under way
     * stays as it is.
     */
    public Outcome search(List<Lts> observers, Set<String> watched, Limits limits) {
        return Search.reduced(
                new Network(Stream.concat(network.components().stream(), observers.stream())
                        .toList()),
                new Question(watched, Map.of(), false),
                limits);
    }

    /** Who waits for whom now. */
    public List<Remark> waits() {
        return endings.waits(new Witness.Run(labels(), simulation.states()));
    }

    /** What a check would say of the run so far. */
    public List<Finding> findings() {
        List<String> labels = labels();
        List<Integer> states = simulation.states();
        List<Witness> witnesses = new ArrayList<>();
        Set<Move> warned = new HashSet<>();
        for (int i = 0; i < played.size(); i++) {
            Move move = played.get(i);
            if (move.kind == Move.Kind.PLAIN
                    && move.meanings(Meaning.Uncaught.class)
                            .anyMatch(fault -> !fault.fault().equals(Meaning.PROVIDER_FAILED))
                    && warned.add(move)) {
                witnesses.add(new Witness.Occurrence(new Witness.Run(labels.subList(0, i + 1), states)));
            }
        }
        if (hasFailed) {
            witnesses.add(new Witness.Failure(new Witness.Run(labels, states), 0));
        } else if (isComplete()) {
            enabled(Integer.MAX_VALUE).stream()
                    .filter(move -> move.means(Meaning.Alert.class))
                    .map(move -> Stream.concat(labels.stream(), Stream.of(move.label))
                            .toList())
                    .forEach(run -> witnesses.add(new Witness.Occurrence(new Witness.Run(run, states))));
        } else if (!canGoOn() && !isCramped()) {
            witnesses.add(new Witness.Deadlock(new Witness.Run(labels, states)));
        }
        return endings.explain(witnesses);
    }

    private List<String> labels() {
        return played.stream().map(move -> move.label).toList();
    }
}
