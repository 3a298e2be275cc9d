package org.choreogate.gate.simulation.run;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.choreogate.translator.map.Detail;
import org.choreogate.translator.map.Meaning;

/**
 * Plays runs that pass as many wanted transitions as they can, and then complete by the plainest way. A step costs as
 * much as a few moves, however wide the conversation is.
 */
public final class Walker {
    /** How many of the newest moves are weighed. */
    private static final int WINDOW = 64;

    /** A run that repeats old moves for this long is given up. */
    private static final int MOST_REPEATS = 20_000;

    /** A move that seems to lead to a goal is believed this many times. */
    private static final int PATIENCE = 3;

    /** The compass is set again after one step for so many of its edges, which keeps the whole work linear. */
    private static final int EDGES_FOR_A_STEP = 400;

    private final Stage stage;
    private final Predicate<Transition> wanted;
    private final Compass compass;
    private final int[] toEnd;
    private final SplittableRandom random = new SplittableRandom(1);
    private final Map<Move, Integer> uses = new HashMap<>();
    private final Map<Transition, Integer> requests = new HashMap<>();
    private final Set<Transition> passed = new LinkedHashSet<>();
    private int[] toGoal;
    private boolean isStale;
    private long credit;

    /**
     * @param gains the wanted transitions that it passes
     * @param lastGain how many moves it takes to pass them all
     */
    public record Walk(List<Move> moves, boolean isComplete, Set<Transition> gains, int lastGain) {}

    /** What must be done as soon as it can be, and what must not be done. */
    public interface Duties {
        Duties NONE = new Duties() {};

        default boolean demands(Move move) {
            return false;
        }

        default boolean forbids(Move move) {
            return false;
        }

        default void played(Move move) {}
    }

    /** The lowest is played. */
    private record Rank(int urgency, long cost, int toEnd, int luck) {
        static final Comparator<Rank> ORDER = Comparator.comparingInt(Rank::urgency)
                .thenComparingLong(Rank::cost)
                .thenComparingInt(Rank::toEnd)
                .thenComparingInt(Rank::luck);
    }

    public Walker(Stage stage, Predicate<Transition> wanted) {
        this.stage = stage;
        this.wanted = wanted;
        compass = new Compass(stage);
        toEnd = compass.distances(stage.moves().stream().filter(move -> move.label.startsWith("end_")));
        toGoal = aim();
    }

    private int[] aim() {
        isStale = false;
        credit = 0;
        return compass.distances(stage.moves().stream().filter(this::isGoal));
    }

    private boolean isGoal(Move move) {
        return move.transition.isPresent()
                && !passed.contains(move.transition.get())
                && wanted.test(move.transition.get());
    }

    /**
     * @param seeksTimers whether a timer may fire for a goal's sake, and not only when nothing else is left
     * @param noise how far it may stray from what seems best, after earlier walks have failed
     */
    public Walk walk(List<Move> prefix, boolean seeksTimers, int noise, Duties duties) {
        uses.clear();
        requests.clear();
        passed.clear();
        stage.rewind(List.of());
        int lastGain = 0;
        for (Move move : prefix) {
            lastGain = play(move, duties) ? stage.played().size() : lastGain;
        }
        isStale = true;
        credit += noise > 0 ? compass.size() : 0;
        for (int repeats = 0; repeats < MOST_REPEATS && !stage.isComplete(); ) {
            if (isStale && credit >= compass.size()) {
                toGoal = aim();
            }
            Optional<Move> best = best(stage.enabled(WINDOW), seeksTimers, noise, duties)
                    .or(() -> best(stage.enabled(Integer.MAX_VALUE), seeksTimers, noise, duties));
            if (best.isEmpty()) {
                break;
            }
            repeats = uses.containsKey(best.get()) ? repeats + 1 : 0;
            lastGain = play(best.get(), duties) ? stage.played().size() : lastGain;
        }
        return new Walk(List.copyOf(stage.played()), stage.isComplete(), new LinkedHashSet<>(passed), lastGain);
    }

    /** Tells whether the move was a goal. */
    private boolean play(Move move, Duties duties) {
        boolean isGain = isGoal(move) && passed.add(move.transition.orElseThrow());
        isStale |= isGain;
        credit += EDGES_FOR_A_STEP;
        uses.merge(move, 1, Integer::sum);
        move.transition
                .filter(transition -> isClients(move))
                .ifPresent(transition -> requests.merge(transition, 1, Integer::sum));
        duties.played(move);
        stage.play(move);
        return isGain;
    }

    private Optional<Move> best(List<Move> moves, boolean seeksTimers, int noise, Duties duties) {
        return moves.stream()
                .filter(move -> move.isSound() && !duties.forbids(move))
                .map(move ->
                        Map.entry(move, duties.demands(move) ? new Rank(0, 0, 0, 0) : rank(move, seeksTimers, noise)))
                .min(Map.Entry.comparingByValue(Rank.ORDER))
                .map(Map.Entry::getKey);
    }

    private Rank rank(Move move, boolean seeksTimers, int noise) {
        int used = uses.getOrDefault(move, 0);
        int luck = random.nextInt(1 << 16);
        int stray = luck % (noise + 1);
        int reluctance = reluctance(move);
        if (isGoal(move)) {
            // A fault may end the run, so what else is at hand goes first.
            return new Rank(1, (long) reluctance + stray, -toEnd[move.number], luck);
        }
        boolean waits = move.kind == Move.Kind.TERMINATION || (move.timer.isPresent() && !seeksTimers);
        return toGoal[move.number] != Compass.FAR && used < PATIENCE && !waits
                ? new Rank(2, toGoal[move.number] + 8L * stray, reluctance, luck)
                : new Rank(3, (long) used + reluctance + stray, toEnd[move.number], luck);
    }

    /** How many repeats of another move are better than this one. */
    private int reluctance(Move move) {
        if (move.timer.isPresent() || move.kind == Move.Kind.TERMINATION) {
            return 4;
        }
        if (move.transition.filter(transition -> !transition.fault().isEmpty()).isPresent()
                || move.means(Meaning.Raised.class)) {
            return 2;
        }
        return isClients(move) ? 1 + 4 * requests.getOrDefault(move.transition.orElseThrow(), 0) : 0;
    }

    private static boolean isClients(Move move) {
        return move.handled
                .filter(step -> step.isOpen() && step.act() == Detail.Act.TAKE)
                .isPresent();
    }
}
