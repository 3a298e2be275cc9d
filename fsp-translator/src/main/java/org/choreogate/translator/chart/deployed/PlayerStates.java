package org.choreogate.translator.chart.deployed;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.choreogate.checker.lts.Lts;
import org.choreogate.connector.Machine;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.chart.synthesis.Automata;
import org.choreogate.translator.plan.ModelTooLarge;

/** The states of all the parties that follow their lifelines, together with the ports that they send to. */
final class PlayerStates {
    private static final int MOST_STATES = 200_000;
    private static final String STOP = "chart_stops";

    private final List<String> parties;
    private final List<Lts> lifelines;
    private final List<Players.Part> parts;
    private final State lost = new State(Phase.LOST, List.of(), List.of());

    private enum Phase {
        /** No process has taken part yet. */
        EARLY,
        RUNNING,
        COMPLETE,
        /** A process has sent what no lifeline takes here. That is a finding, and nothing is held up afterwards. */
        LOST
    }

    /**
     * @param places each party's state, or its complement once the party has decided to send no more
     * @param waiting how many messages of each part are in their port
     */
    private record State(Phase phase, List<Integer> places, List<Integer> waiting) {}

    PlayerStates(Map<String, Lts> lifelines, List<Players.Part> parts) {
        this.parties = List.copyOf(lifelines.keySet());
        this.lifelines = List.copyOf(lifelines.values());
        this.parts = parts;
    }

    void write(Machine machine) {
        List<State> states = new ArrayList<>(List.of(
                new State(Phase.EARLY, Collections.nCopies(parties.size(), 0), Collections.nCopies(parts.size(), 0))));
        Map<State, Integer> numbers = new HashMap<>(Map.of(states.get(0), machine.addState("Q", "")));
        for (int i = 0; i < states.size(); i++) {
            if (states.size() > MOST_STATES) {
                throw new ModelTooLarge("the parties without BPEL have more than " + MOST_STATES + " states");
            }
            int from = i;
            steps(
                    states.get(i),
                    (label, target) -> machine.add(from, label, numbers.computeIfAbsent(target, key -> {
                        states.add(target);
                        return machine.addState("Q", "");
                    })));
        }
    }

    private void steps(State state, BiConsumer<String, State> step) {
        if (state.phase() == Phase.LOST) {
            parts.forEach(part -> part.labels().forEach(label -> step.accept(label, state)));
            step.accept(Conversation.COMPLETE, state);
            return;
        }
        boolean isBusy = false;
        for (int i = 0; i < parts.size(); i++) {
            Players.Part part = parts.get(i);
            if (state.phase() != Phase.COMPLETE) {
                withProcess(state, i, step);
                isBusy |= alone(state, i, step);
            } else if (state.waiting().get(i) > 0) {
                step.accept(part.queue().orElseThrow().orphan(), state);
            }
        }
        if (!isBusy && state.phase() != Phase.COMPLETE) {
            step.accept(Conversation.COMPLETE, new State(Phase.COMPLETE, List.of(), state.waiting()));
        }
    }

    private void withProcess(State state, int index, BiConsumer<String, State> step) {
        Players.Part part = parts.get(index);
        int waiting = state.waiting().get(index);
        Optional<State> moved =
                after(state.places(), part).map(places -> new State(Phase.RUNNING, places, state.waiting()));
        Optional<State> next =
                switch (part.way()) {
                    case INPUT -> moved.or(() -> Optional.of(lost));
                    case AWAITED -> moved;
                    case QUEUED, UNTAKEN ->
                        Optional.of(new State(
                                        Phase.RUNNING,
                                        state.places(),
                                        Automata.with(state.waiting(), index, waiting - 1)))
                                .filter(taken -> waiting > 0);
                };
        next.ifPresent(target -> part.labels().forEach(label -> step.accept(label, target)));
    }

    /** Adds the steps that need no process, and tells whether there are any. */
    private boolean alone(State state, int index, BiConsumer<String, State> step) {
        Players.Part part = parts.get(index);
        Optional<List<Integer>> places = after(state.places(), part);
        boolean isAmongPlayers = parties.contains(part.message().to());
        if (places.isEmpty()
                || part.way() == Players.Way.INPUT
                || part.way() == Players.Way.AWAITED
                || (state.phase() == Phase.EARLY && part.way() == Players.Way.UNTAKEN && !isAmongPlayers)) {
            return false;
        }
        int sender = parties.indexOf(part.message().from());
        boolean mayStop = sender >= 0
                && state.phase() != Phase.EARLY
                && lifelines.get(sender).isEnd(state.places().get(sender));
        if (mayStop) {
            step.accept(
                    STOP,
                    new State(
                            state.phase(),
                            Automata.with(
                                    state.places(), sender, ~state.places().get(sender)),
                            state.waiting()));
        }
        int waiting = state.waiting().get(index) + (part.queue().isPresent() ? 1 : 0);
        if (waiting > part.queue().map(Players.Queue::capacity).orElse(0)) {
            step.accept(part.queue().orElseThrow().overflow(), state);
            return mayStop;
        }
        step.accept(part.own(), new State(state.phase(), places.get(), Automata.with(state.waiting(), index, waiting)));
        return true;
    }

    private Optional<List<Integer>> after(List<Integer> places, Players.Part part) {
        List<Integer> next = new ArrayList<>(places);
        for (int party = 0; party < parties.size(); party++) {
            if (part.message().involves(parties.get(party))) {
                int place = places.get(party);
                int target = Automata.next(lifelines.get(party), place < 0 ? ~place : place, part.action());
                if (target == Automata.NOWHERE
                        || (place < 0 && part.message().from().equals(parties.get(party)))) {
                    return Optional.empty();
                }
                next.set(party, target);
            }
        }
        return Optional.of(next);
    }
}
