package org.choreogate.checker.grammar;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntBiFunction;
import java.util.stream.Collectors;
import org.choreogate.checker.lts.Lts;
import org.jspecify.annotations.Nullable;

/**
 * The intersection of a grammar with a deterministic automaton, including the runs that have not returned yet. Each
 * procedure is explored once for each automaton state in which it is called, and its returns are reused at every call,
 * so the work is polynomial however deep the calls nest.
 */
public final class Derivations<T> {
    /** Longer words are not spelled out, since the shortest can be exponential in the size of the grammar. */
    public static final int LONGEST_WORD = 100_000;

    private static final long FAR = Long.MAX_VALUE / 4;

    private final ToIntBiFunction<Integer, T> automaton;
    private final Map<Spot, Frame<T>> frames = new LinkedHashMap<>();
    private final PriorityQueue<Item<T>> work = new PriorityQueue<>(
            Comparator.<Item<T>>comparingLong(item -> item.length).thenComparingLong(item -> item.serial));
    private long serial;

    /** A terminal, and the number of calls that have not returned when it happens. */
    public record Letter<T>(T terminal, int depth) {}

    private record Spot(int nonterminal, int state) {}

    private record Exit(Object answer, int state) {}

    private record Caller<T>(Item<T> item, Grammar.Call<T> call) {}

    /** A procedure that is entered in one state of the automaton. */
    private static final class Frame<T> {
        final Map<Spot, Item<T>> items = new LinkedHashMap<>();
        final Map<Exit, Item<T>> exits = new LinkedHashMap<>();
        final List<Caller<T>> callers = new ArrayList<>();
        final List<Map.Entry<Item<T>, Frame<T>>> calls = new ArrayList<>();

        /** The shortest run that enters it: its length, and the place of its last call. */
        long distance = FAR;

        @Nullable
        Item<T> caller;
    }

    /** A way from the entry of a frame to a spot: a shorter way, and then a terminal or a call that has returned. */
    private static final class Item<T> {
        final Frame<T> frame;
        final Spot spot;
        long length;
        long serial;

        @Nullable
        Item<T> previous;

        @Nullable
        T terminal;

        @Nullable
        Item<T> returned;

        Item(Frame<T> frame, Spot spot) {
            this.frame = frame;
            this.spot = spot;
        }
    }

    /**
     * @param automaton gives the state after a terminal, or {@link Lts#ERROR}; it starts in state 0
     */
    public Derivations(Grammar<T> grammar, int start, ToIntBiFunction<Integer, T> automaton) {

        this.automaton = automaton;
        Frame<T> root = frame(new Spot(start, 0));
        while (!work.isEmpty()) {
            Item<T> item = work.remove();
            if (item.frame.items.get(item.spot) == item && item.spot.state() != Lts.ERROR) {
                grammar.rules(item.spot.nonterminal()).forEach(rule -> apply(item, rule));
            }
        }
        measureEntries(root);
    }

    private Frame<T> frame(Spot entry) {
        Frame<T> frame = frames.get(entry);
        if (frame == null) {
            frame = new Frame<>();
            frames.put(entry, frame);
            offer(new Item<>(frame, entry), 0);
        }
        return frame;
    }

    private void offer(Item<T> item, long length) {
        Item<T> known = item.frame.items.get(item.spot);
        item.length = Math.min(length, FAR);
        item.serial = serial++;
        if (known == null || item.length < known.length) {
            item.frame.items.put(item.spot, item);
            work.add(item);
        }
    }

    private void apply(Item<T> item, Grammar.Rule<T> rule) {
        int state = item.spot.state();
        if (rule instanceof Grammar.Step<T> step) {
            Item<T> next = new Item<>(item.frame, new Spot(step.next(), automaton.applyAsInt(state, step.terminal())));
            next.previous = item;
            next.terminal = step.terminal();
            offer(next, item.length + step.weight());
        } else if (rule instanceof Grammar.Call<T> call) {
            Frame<T> callee = frame(new Spot(call.callee(), state));
            Caller<T> caller = new Caller<>(item, call);
            callee.callers.add(caller);
            item.frame.calls.add(Map.entry(item, callee));
            callee.exits.forEach((exit, end) -> resume(caller, exit, end));
        } else if (rule instanceof Grammar.Return<T> leave) {
            Exit exit = new Exit(leave.answer(), state);
            Item<T> known = item.frame.exits.get(exit);
            if (known == null || item.length < known.length) {
                item.frame.exits.put(exit, item);
                item.frame.callers.forEach(caller -> resume(caller, exit, item));
            }
        }
    }

    private void resume(Caller<T> caller, Exit exit, Item<T> end) {
        Integer place = caller.call().nextByAnswer().get(exit.answer());
        if (place != null) {
            Item<T> next = new Item<>(caller.item().frame, new Spot(place, exit.state()));
            next.previous = caller.item();
            next.returned = end;
            offer(next, caller.item().length + end.length);
        }
    }

    private void measureEntries(Frame<T> root) {
        root.distance = 0;
        Deque<Frame<T>> changed = new ArrayDeque<>(List.of(root));
        while (!changed.isEmpty()) {
            Frame<T> frame = changed.remove();
            for (Map.Entry<Item<T>, Frame<T>> call : frame.calls) {
                Frame<T> callee = call.getValue();
                long distance = Math.min(FAR - 1, frame.distance + call.getKey().length);
                if (distance < callee.distance) {
                    callee.distance = distance;
                    callee.caller = call.getKey();
                    changed.add(callee);
                }
            }
        }
    }

    /** A shortest run that takes the automaton to its error, if there is one at any depth. */
    public Optional<List<Letter<T>>> violation() {
        return shortest(item -> item.spot.state() == Lts.ERROR);
    }

    /** A shortest run that reaches one of these nonterminals. */
    public Optional<List<Letter<T>>> runTo(IntPredicate nonterminals) {
        return shortest(item -> nonterminals.test(item.spot.nonterminal()));
    }

    /** A shortest run up to a call that can never return. */
    public Optional<List<Letter<T>>> callWithoutReturn() {
        Set<Item<T>> calling = frames.values().stream()
                .flatMap(frame -> frame.calls.stream())
                .filter(call -> call.getValue().exits.isEmpty()
                        && call.getKey().frame.exits.isEmpty()
                        && call.getKey().frame.caller != null)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        return shortest(calling::contains);
    }

    private Optional<List<Letter<T>>> shortest(Predicate<Item<T>> wanted) {
        return frames.values().stream()
                .flatMap(frame -> frame.items.values().stream())
                .filter(wanted)
                .min(Comparator.comparingLong(item -> item.frame.distance + item.length))
                .map(this::spell);
    }

    /** The run to an item, or the end of it if it is too long. It is spelled backwards. */
    private List<Letter<T>> spell(Item<T> last) {
        Deque<Letter<Item<T>>> pending = new ArrayDeque<>();
        List<Item<T>> open = new ArrayList<>();
        for (Item<T> item = last; item != null; item = item.frame.caller) {
            open.add(item);
        }
        for (int depth = 0; depth < open.size(); depth++) {
            pending.push(new Letter<>(open.get(open.size() - 1 - depth), depth));
        }
        Deque<Letter<T>> word = new ArrayDeque<>();
        while (!pending.isEmpty() && word.size() < LONGEST_WORD) {
            Letter<Item<T>> top = pending.pop();
            Item<T> item = top.terminal();
            if (item.previous != null) {
                pending.push(new Letter<>(item.previous, top.depth()));
            }
            if (item.returned != null) {
                pending.push(new Letter<>(item.returned, top.depth() + 1));
            }
            if (item.terminal != null) {
                word.addFirst(new Letter<>(item.terminal, top.depth()));
            }
        }
        return List.copyOf(word);
    }
}
