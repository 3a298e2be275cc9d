package org.choreogate.conformance.automata;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All the situations in which one process may be in one conversation: a state of the determinised automaton, made
 * when it is first reached. Conversations share these objects and the steps between them.
 */
public final class Knowledge {
    /** With more, the process is no longer judged in that conversation. */
    static final int MOST_SITUATIONS = 256;

    final Machine machine;

    /** None, if nothing is known. */
    private final Set<Situation> situations;

    private final boolean sealed;
    private final boolean shared;
    private final boolean started;
    private final Map<Integer, Optional<Knowledge>> steps = new HashMap<>(2);
    private final Map<Integer, Room> rooms = new HashMap<>(2);
    private @Nullable Boolean canEnd;
    private @Nullable Boolean spent;
    private @Nullable Boolean over;

    private enum Room {
        NONE,
        BEYOND_THE_MODEL,
        SOME
    }

    private enum Change {
        EMIT,
        MAYBE_EMIT,
        ADD,
        MAYBE_ADD,
        MAYBE_REMOVE,
        ADD_TO_EARLIER
    }

    /** Knowledge as it is stored. Each situation is two lists: of its instances, and of what is pending. */
    public record Saved(int machine, boolean sealed, List<List<List<Integer>>> situations) {}

    Knowledge(Machine machine, Set<Situation> situations, boolean sealed, boolean shared) {
        this.machine = machine;
        this.situations = situations;
        this.sealed = sealed;
        this.shared = shared;
        started = situations.isEmpty()
                || situations.stream()
                        .anyMatch(one -> one.instances().size() > 0
                                || machine.starts.stream()
                                        .anyMatch(start -> one.pending().count(start) > 0));
    }

    static Knowledge restore(Machine machine, Saved saved) {
        Set<Situation> situations = new LinkedHashSet<>();
        saved.situations().forEach(bags -> situations.add(new Situation(Bag.of(bags.get(0)), Bag.of(bags.get(1)))));
        if (situations.isEmpty()) {
            return saved.sealed() ? machine.older : machine.unknown;
        }
        return machine.know(situations, saved.sealed());
    }

    /** The situations of both. */
    Knowledge or(Knowledge other) {
        if (other == this || isUnknown() || other.isUnknown()) {
            return isUnknown() ? this : other;
        }
        Set<Situation> both = new LinkedHashSet<>(situations);
        both.addAll(other.situations);
        return machine.know(both, sealed && other.sealed);
    }

    Saved save() {
        return new Saved(
                machine.number,
                sealed,
                situations.stream()
                        .map(one ->
                                List.of(one.instances().toList(), one.pending().toList()))
                        .toList());
    }

    boolean isUnknown() {
        return situations.isEmpty();
    }

    /** Whether the process may have an instance, or a message that starts one. */
    boolean isStarted() {
        return started;
    }

    boolean mayStartUnseen() {
        return isUnknown() || (!sealed && machine.startsUnseen());
    }

    /** After the process has sent this, if it can. */
    Optional<Knowledge> emit(int symbol) {
        return symbol == Machine.NONE ? Optional.of(this).filter(Knowledge::isUnknown) : step(Change.EMIT, symbol);
    }

    /** After this process or another has sent it. */
    Knowledge maybeEmit(int symbol) {
        return change(Change.MAYBE_EMIT, symbol);
    }

    /** After a message has come that the process may take, or an answer of its own has gone astray. */
    Knowledge add(int symbol) {
        return change(Change.ADD, symbol);
    }

    Knowledge maybeAdd(int symbol) {
        return change(Change.MAYBE_ADD, symbol);
    }

    /** After it has turned out that a message may never have arrived. */
    Knowledge maybeRemove(int symbol) {
        return change(Change.MAYBE_REMOVE, symbol);
    }

    /** As {@link #add}, where the message may be for an instance that is older than the monitor. */
    Knowledge addToEarlier(int symbol) {
        return change(Change.ADD_TO_EARLIER, symbol);
    }

    private Knowledge change(Change change, int symbol) {
        return symbol == Machine.NONE ? this : step(change, symbol).orElse(this);
    }

    @SuppressWarnings("EnumOrdinal") // The number is only a key in memory.
    private Optional<Knowledge> step(Change change, int symbol) {
        if (isUnknown()) {
            return Optional.of(this);
        }
        Integer key = change.ordinal() * machine.symbols() + symbol;
        Optional<Knowledge> next = steps.get(key);
        if (next == null) {
            next = compute(change, symbol);
            if (shared && next.map(knowledge -> knowledge.shared).orElse(true)) {
                steps.put(key, next);
            }
        }
        return next;
    }

    /** A process that may have outgrown its model is followed for as long as a run within the model explains it. */
    private Optional<Knowledge> compute(Change change, int symbol) {
        if (change == Change.ADD && machine.fromClients.get(symbol) && room(symbol) == Room.BEYOND_THE_MODEL) {
            return Optional.of(machine.unknown);
        }
        Walk walk = new Walk(machine);
        Set<Situation> results = new LinkedHashSet<>();
        for (Situation situation : situations) {
            if (change == Change.MAYBE_EMIT || change == Change.MAYBE_ADD || change == Change.MAYBE_REMOVE) {
                results.add(situation);
            }
            switch (change) {
                case EMIT, MAYBE_EMIT -> walk.emit(situation, sealed, symbol, results);
                case ADD, MAYBE_ADD, ADD_TO_EARLIER -> results.add(situation.withPending(symbol, 1));
                case MAYBE_REMOVE -> results.add(situation.withPending(symbol, -1));
            }
            for (int state = 1; change == Change.ADD_TO_EARLIER && state < machine.edges.length; state++) {
                if (machine.target(state, symbol) != Machine.NONE) {
                    results.add(new Situation(
                            situation.instances().plus(state, 1),
                            situation.pending().plus(symbol, 1)));
                }
            }
        }
        boolean mayBeBeyond = results.removeIf(machine::isBeyond) || walk.wentBeyond();
        if (walk.isLost() || (mayBeBeyond && results.isEmpty())) {
            return Optional.of(machine.unknown);
        }
        if (mayBeBeyond) {
            results.add(machine.beyond());
        }
        return results.isEmpty() ? Optional.empty() : Optional.of(machine.know(results, sealed));
    }

    /** Whether the process can still come to take, or to send, one more of these. */
    boolean hasRoom(int symbol) {
        if (isUnknown() || symbol == Machine.NONE) {
            return isUnknown();
        }
        return room(symbol) != Room.NONE;
    }

    private Room room(int symbol) {
        Room room = rooms.get(symbol);
        if (room == null) {
            Walk walk = new Walk(machine);
            boolean fits = machine.starts.get(symbol)
                    || mayStartUnseen()
                    || situations.stream().anyMatch(one -> walk.hasRoom(one, symbol) || walk.isLost());
            room = fits ? Room.SOME : walk.wentBeyond() ? Room.BEYOND_THE_MODEL : Room.NONE;
            rooms.put(symbol, room);
        }
        return room;
    }

    /** Whether it may be that the process owes nothing and waits for nothing. */
    boolean canEnd() {
        if (canEnd == null) {
            Walk walk = new Walk(machine);
            canEnd = isUnknown()
                    || situations.stream()
                            .filter(one -> !machine.isBeyond(one))
                            .anyMatch(one -> walk.canEnd(one) || walk.isLost() || walk.wentBeyond());
        }
        return canEnd;
    }

    /** Whether its instances can neither send nor take another request, so that forgetting them changes nothing. */
    boolean isSpent() {
        if (spent == null) {
            spent = !isUnknown() && situations.stream().allMatch(one -> new Walk(machine).isSpent(one, false));
        }
        return spent;
    }

    /** Whether no further request can be its instances'. Unlike {@link #isSpent}, it leaves aside those that wait. */
    boolean isOver() {
        if (over == null) {
            over = !isUnknown() && situations.stream().allMatch(one -> new Walk(machine).isSpent(one, true));
        }
        return over;
    }
}
