package org.choreogate.kafka.shard;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.track.Sighting;
import org.choreogate.conformance.track.Stage;
import org.choreogate.conformance.track.Still;

/**
 * The ways in which a world can go on by one event. One publisher's events keep their order, and so do events that are
 * further apart than clocks may differ.
 */
final class Attempts {
    /** With more events within the skew, a group's order is no longer judged. */
    static final int MOST_CONCURRENT = 1024;

    private final Stage stage;
    private final long skew;

    /** The best first. */
    enum Result {
        FITS,
        /** The event seems to be of a conversation that began before the monitor did. */
        UNTRACKED,
        VIOLATES
    }

    record Attempt(World before, Sighting sighting, Stage.Step step) {
        Result result() {
            return !step.findings().isEmpty()
                    ? Result.VIOLATES
                    : step.counts().contains(Counter.MESSAGES_UNTRACKED) ? Result.UNTRACKED : Result.FITS;
        }

        World after() {
            return before.after(step).having(sighting);
        }
    }

    Attempts(Stage stage, long skew) {
        this.stage = stage;
        this.skew = skew;
    }

    /** The earliest event that the world has not had, and those that may have come before it. */
    List<Sighting> window(Group group, World world) {
        int most = world.isIndifferent() ? 1 : MOST_CONCURRENT + 1;
        List<Sighting> window = new ArrayList<>();
        for (Sighting sighting : group.waiting) {
            if (window.size() == most
                    || (!window.isEmpty() && sighting.time() > window.get(0).time() + skew)) {
                break;
            }
            if (!world.has(sighting)) {
                window.add(sighting);
            }
        }
        return window;
    }

    void addAll(World world, List<Sighting> window, List<Attempt> attempts) {
        List<Sighting> heads = new ArrayList<>(2);
        List<Long> sources = new ArrayList<>(2);
        for (Sighting sighting : window) {
            if (!sources.contains(sighting.source())) {
                sources.add(sighting.source());
                heads.add(sighting);
            }
        }
        for (Sighting head : heads) {
            Attempt attempt = attempt(world, head, false);
            if (heads.size() == 1 || !overtakes(attempt, heads)) {
                attempts.add(attempt);
            }
            if (heads.size() > 1 && attempt.result() == Result.UNTRACKED) {
                addBeforeItsTeacher(world, head, window, heads, attempts);
            }
        }
    }

    Attempt attempt(World world, Sighting sighting, boolean lenient) {
        return new Attempt(world, sighting, stage.play(world.conversations(), sighting, lenient));
    }

    /** Whether it fits only by passing a reply that may as well come first, which allows all the same and is exact. */
    private static boolean overtakes(Attempt attempt, List<Sighting> heads) {
        for (Sighting head : heads) {
            if (head.kind() != Event.Kind.REQUEST
                    && isUnderWay(attempt.step().after(), head.call())
                    && !isUnderWay(attempt.before().conversations(), head.call())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isUnderWay(List<Still> conversations, long call) {
        for (Still still : conversations) {
            for (Still.Awaited awaited : still.calls()) {
                if (awaited.call() == call && awaited.underWay()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A message with a key that a concurrent one teaches a conversation may be of that conversation, and first. */
    private void addBeforeItsTeacher(
            World world, Sighting pupil, List<Sighting> window, List<Sighting> heads, List<Attempt> attempts) {
        for (Still still : world.conversations()) {
            boolean isTaught = !still.keys().isEmpty()
                    && window.stream()
                            .filter(other -> other.source() != pupil.source())
                            .filter(other -> !Collections.disjoint(other.keys(), pupil.keys()))
                            .anyMatch(other -> !Collections.disjoint(other.keys(), still.keys())
                                    || still.calls().stream().anyMatch(call -> call.call() == other.call()));
            if (isTaught) {
                Attempt attempt = attempt(
                        world,
                        pupil.withKeys(World.both(pupil.keys(), still.keys().subList(0, 1))),
                        false);
                if (!overtakes(attempt, heads)) {
                    attempts.add(attempt);
                }
            }
        }
    }
}
