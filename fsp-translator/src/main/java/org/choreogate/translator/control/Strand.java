package org.choreogate.translator.control;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.connector.Machine;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.plan.Channel;
import org.jspecify.annotations.Nullable;

/** One thread of an instance, as a sequential FSP process. It is at {@link #REST} before it starts and after it ends. */
final class Strand {
    static final int REST = 0;

    final Instance instance;
    final Machine machine;

    /** What starts it, or null for the main thread and for compensation, which has several callers. */
    final @Nullable Fork fork;

    final Termination termination;
    final List<Strand> children = new ArrayList<>();

    /** Its steps that set other threads going. */
    final List<Activation> activations = new ArrayList<>();

    /** The states in which it waits for something other than its own next step. */
    final BitSet waiting = new BitSet();

    /** The states from which it ends other threads, by a fault or an exit. */
    final BitSet disrupting = new BitSet();

    /** The states in which a loop decides on another round. A loop can take any time without waiting. */
    final BitSet loopTests = new BitSet();

    /** The labels through which it affects, or depends on, other processes. */
    final Set<String> wired = new HashSet<>();

    /** The labels through which it affects, or depends on, other threads of its instance. */
    final Set<String> shared = new HashSet<>();

    /** The states that await one one-way message and nothing else, each with its port. */
    final Map<Integer, Mailbox> receipts = new LinkedHashMap<>();

    /** Whether it is an event handler, and so can start again at any time until its scope's body has ended. */
    boolean restarts;

    private final Map<String, IntPredicate> allowed = new LinkedHashMap<>();
    private final List<Arrival> arrivals = new ArrayList<>();
    private @Nullable List<List<Machine.Edge>> incoming;

    record Activation(Strand started, String label) {}

    private record Arrival(Activity activity, int state) {}

    Strand(Instance instance, String stem, String comment, @Nullable Fork fork, List<Termination.Signal> signals) {
        instance.build.countStrand();
        this.instance = instance;
        this.fork = fork;
        machine = instance.build.assembly.machine(instance.party.identifier() + stem, comment);
        instance.build.map.addThread(machine.name(), instance.party.name());
        machine.addState("REST", "");
        waiting.set(REST);
        termination = new Termination(this, signals);
        instance.strands.add(this);
    }

    int state(String stem) {
        return machine.addState(stem, "");
    }

    /** Adds a transition with a fresh label, and returns that. */
    String edge(int from, String verb, int to) {
        String label = instance.label(verb);
        machine.add(from, label, to);
        return label;
    }

    /**
     * Adds one of the four steps of a message exchange, and returns its label.
     *
     * @param verbs the steps that it stands for, which include an open partner's
     */
    String exchange(int from, Channel channel, String verb, List<String> verbs, int to) {
        Build build = instance.build;
        String label = build.assembly.label(channel.action(verb));
        machine.add(from, label, to);
        List<String> names = verbs.stream().map(channel::action).toList();
        build.map.publish(label, names);
        if (names.stream().anyMatch(build.setting.observed()::contains)) {
            wired.add(label);
        }
        return label;
    }

    /** Adds the sign that the thread cannot leave the state for want of a resource, and returns its label. */
    String overflowAt(int state, Resource resource) {
        String label = instance.build.overflow(resource);
        machine.add(state, label, state);
        return label;
    }

    /** A state with one step, which nothing interrupts. */
    int step(String verb, int next, Consumer<String> effect) {
        int state = state(verb.toUpperCase(Locale.ROOT));
        effect.accept(edge(state, verb, next));
        return state;
    }

    /** Lets another thread's label happen only while this thread is in one of these states. */
    void allow(String label, IntPredicate states) {
        allowed.merge(label, states, IntPredicate::and);
    }

    /** Notes the state at which an activity starts, and returns the state that leads to it. */
    int arrive(Activity activity, int state) {
        arrivals.add(new Arrival(activity, state));
        return Marking.before(activity, this, state);
    }

    /** The transitions that lead to a state from another. All activities must have been translated and connected. */
    List<Machine.Edge> incoming(int state) {
        if (incoming == null) {
            incoming = new ArrayList<>();
            for (int i = 0; i < machine.states(); i++) {
                incoming.add(new ArrayList<>(1));
            }
            for (int i = 0; i < machine.states(); i++) {
                for (Machine.Edge edge : machine.edges(i)) {
                    if (edge.to() != Machine.ERROR && edge.to() != i) {
                        incoming.get(edge.to()).add(edge);
                    }
                }
            }
        }
        return incoming.get(state);
    }

    /** The states that lead to one of {@code targets} along transitions that pass the test, and the targets. */
    BitSet leadingTo(BitSet targets, Predicate<Machine.Edge> passable) {
        BitSet reached = (BitSet) targets.clone();
        Deque<Integer> work = targets.stream().boxed().collect(Collectors.toCollection(ArrayDeque::new));
        while (!work.isEmpty()) {
            for (Machine.Edge edge : incoming(work.remove())) {
                if (!reached.get(edge.from()) && passable.test(edge)) {
                    reached.set(edge.from());
                    work.add(edge.from());
                }
            }
        }
        return reached;
    }

    /** This thread and those that it forks, at any depth. */
    List<Strand> family() {
        List<Strand> family = new ArrayList<>(List.of(this));
        for (int i = 0; i < family.size(); i++) {
            family.addAll(family.get(i).children);
        }
        return family;
    }

    /** This thread, the one that forks it, and so on. */
    List<Strand> lineage() {
        List<Strand> lineage = new ArrayList<>(List.of(this));
        for (Fork above = fork; above != null; above = above.parent().fork) {
            lineage.add(above.parent());
        }
        return lineage;
    }

    void finish() {
        for (Arrival arrival : arrivals) {
            instance.build.map.addArrivals(
                    arrival.activity(),
                    incoming(arrival.state()).stream().map(Machine.Edge::label).toList());
        }
        allowed.forEach((label, states) -> {
            machine.know(label);
            IntStream.range(0, machine.states()).filter(states).forEach(state -> machine.add(state, label, state));
        });
    }
}
