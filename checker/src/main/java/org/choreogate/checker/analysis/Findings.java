package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.choreogate.checker.lts.Lts;

/** Keeps the distinct witnesses that searches come across. A trail is built only for a witness that is kept. */
final class Findings {
    /** How many deadlocks, and how many terminal sets, are kept at first. */
    static final int CAP = 32;

    /** A {@link Witness} in numbers. A last action is not part of the trail. */
    sealed interface Found {
        Trail trail();
    }

    record Failure(Trail trail, int action, int component) implements Found {}

    record Occurrence(Trail trail, int action) implements Found {}

    record Deadlock(Trail trail) implements Found {}

    record Starvation(Trail trail, int progress, IntList recurring) implements Found {}

    final Tables tables;
    final Goal goal;

    private final List<Found> found = new ArrayList<>();
    private final LongSet failed = new LongOpenHashSet();
    private final BitSet occurred = new BitSet();
    private final BitSet deadPlaces = new BitSet();
    private final BitSet starvedPlaces = new BitSet();
    private final BitSet starvedSets = new BitSet();
    private final Set<IntList> recurringSets = new HashSet<>();
    private long ends;
    private int deadlocksLeft = CAP;
    private int terminalSetsLeft = CAP;

    Findings(Tables tables, Goal goal) {
        this.tables = tables;
        this.goal = goal;
    }

    List<Found> all() {
        return found;
    }

    /** How often a search came to a state in which all components have ended. */
    long ends() {
        return ends;
    }

    boolean has(Class<? extends Found> kind) {
        return found.stream().anyMatch(kind::isInstance);
    }

    boolean wantsOccurrence(int action) {
        return goal.watched().contains(action) && !occurred.get(action);
    }

    boolean wantsFailure(int action, int component) {
        return goal.errors() && !failed.contains((long) action << 32 | component);
    }

    boolean wantsDeadlock() {
        return deadlocksLeft > 0;
    }

    /** Whether a deadlock would be kept because a component is at this place. */
    boolean wantsDeadlockAt(int place) {
        return wantsDeadlock() && !deadPlaces.get(place);
    }

    boolean wantsStarvation(int progress) {
        return !starvedSets.get(progress);
    }

    /** Makes room for this many further deadlocks, whatever room was left. */
    void allowDeadlocks(int count) {
        deadlocksLeft = count;
    }

    /** Treats the place as one that a known deadlock shows already. */
    void cover(int place) {
        deadPlaces.set(place);
    }

    /** The action is enabled where the components are at these places, and the trail leads there. */
    void enabled(int action, int[] places, Supplier<Trail> trail) {
        if (wantsOccurrence(action)) {
            found.add(new Occurrence(trail.get().causesOf(action, tables), action));
            occurred.set(action);
        }
        for (int component : tables.participants[action]) {
            if (wantsFailure(action, component) && tables.leads(places[component], action, Lts.ERROR)) {
                found.add(new Failure(trail.get().causesOf(action, tables), action, component));
                failed.add((long) action << 32 | component);
            }
        }
    }

    /** No action is enabled at these places. */
    void dead(int[] places, Supplier<Trail> trail) {
        if (tables.isEnd(places)) {
            ends++;
        } else if (wantsDeadlock() && coverAll(deadPlaces, places)) {
            found.add(new Deadlock(trail.get()));
            deadlocksLeft--;
        }
    }

    /** Whether a terminal set without errors, in which just these actions happen, violates a progress set. */
    boolean starves(IntList recurring) {
        return !starved(recurring).isEmpty();
    }

    /** The places are those of a state in a terminal set without errors. The recurring actions are sorted. */
    void terminal(IntList recurring, int[] places, Supplier<Trail> trail) {
        IntList starved = starved(recurring);
        if (starved.isEmpty()) {
            return;
        }
        if (terminalSetsLeft > 0 && isNewTerminalSet(recurring, places)) {
            terminalSetsLeft--;
        } else {
            starved.removeIf((IntPredicate) starvedSets::get);
        }
        Trail run = starved.isEmpty() ? Trail.EMPTY : trail.get();
        for (int progress : starved) {
            starved(progress, recurring, run);
        }
    }

    /** No error and no action of the progress set can happen after the trail, and no deadlock. */
    void starved(int progress, IntList recurring, Trail trail) {
        found.add(new Starvation(trail, progress, recurring));
        starvedSets.set(progress);
    }

    private boolean isNewTerminalSet(IntList recurring, int[] places) {
        boolean newPlaces = coverAll(starvedPlaces, places);
        return recurringSets.add(recurring) || newPlaces;
    }

    private IntList starved(IntList recurring) {
        IntSet actions = new IntOpenHashSet(recurring);
        IntList starved = new IntArrayList();
        for (int progress = 0; progress < goal.progress().size(); progress++) {
            if (Collections.disjoint(actions, goal.progress().get(progress))) {
                starved.add(progress);
            }
        }
        return starved;
    }

    private static boolean coverAll(BitSet covered, int[] places) {
        boolean changed = false;
        for (int place : places) {
            if (!covered.get(place)) {
                covered.set(place);
                changed = true;
            }
        }
        return changed;
    }
}
