package org.choreogate.kafka.shard;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.track.Doubts;
import org.choreogate.conformance.track.Sighting;
import org.choreogate.conformance.track.Stage;
import org.choreogate.conformance.track.Still;
import org.choreogate.kafka.shard.Attempts.Attempt;
import org.choreogate.kafka.wire.Doubt;
import org.choreogate.kafka.wire.Finding;

/**
 * Takes a group through its events and deadlines, in every order that the clocks allow. All worlds go on by one event
 * at a time, and only the best attempts survive. The true order of right traffic always fits, so it always survives,
 * and a finding is made only where no order fits.
 */
final class Judge {
    /** With more, a group's order is no longer judged. */
    private static final int MOST_WORLDS = 64;

    private final Stage stage;
    private final Attempts attempts;
    private final Post post;
    private final Tally tally;
    private final long skew;
    private final long horizon;
    private final long certain;

    /**
     * @param horizon every earlier event has reached its group
     * @param certain every doubt about earlier times is known
     */
    Judge(Stage stage, Post post, Tally tally, long skew, long horizon, long certain) {
        this.stage = stage;
        this.attempts = new Attempts(stage, skew);
        this.post = post;
        this.tally = tally;
        this.skew = skew;
        this.horizon = horizon;
        this.certain = certain;
    }

    /** @return how many steps it has taken */
    int advance(Group group) {
        int steps = 0;
        while (step(group)) {
            settle(group);
            group.changed = true;
            steps++;
        }
        return steps;
    }

    private boolean step(Group group) {
        long next = group.waiting.isEmpty()
                ? horizon
                : Math.min(horizon, group.waiting.first().time());
        long due = group.due();
        if (due >= next - skew) {
            return !group.waiting.isEmpty() && playOne(group);
        }
        if (due + skew >= certain) {
            return false;
        }
        group.worlds = distinct(group.worlds.stream()
                .map(world -> world.after(stage.sweep(world.conversations(), due + 1)))
                .toList());
        return true;
    }

    private boolean playOne(Group group) {
        List<Attempt> all = new ArrayList<>(2);
        for (World world : group.worlds) {
            List<Sighting> window = attempts.window(group, world);
            if (window.get(0).time() + skew >= horizon) {
                return false;
            }
            for (Sighting sighting : window) {
                if (!stage.knows(sighting.model())) {
                    group.waiting.remove(sighting);
                    tally.add(Tally.LOST, 1);
                    post.send(Doubt.hole(sighting.time(), sighting.time()));
                    return true;
                }
            }
            if (window.size() > Attempts.MOST_CONCURRENT
                    && !world.conversations().isEmpty()) {
                group.worlds = abandoned(world);
                return true;
            }
            attempts.addAll(world, window, all);
        }
        Attempts.Result best = Collections.min(all.stream().map(Attempt::result).toList());
        all.removeIf(attempt -> attempt.result() != best);
        if (best == Attempts.Result.VIOLATES) {
            if (all.stream().anyMatch(attempt -> attempt.sighting().time() + skew >= certain)) {
                return false;
            }
            all = blame(all);
        }
        List<World> worlds = new ArrayList<>(all.size());
        for (Attempt attempt : all) {
            long time = attempt.sighting().time();
            for (Doubts.Stray kind : attempt.step().strays()) {
                post.send(new Doubt(
                        kind, attempt.step().route(), time, kind == Doubts.Stray.PROVEN ? Still.NEVER : time));
            }
            worlds.add(attempt.after());
        }
        group.worlds = distinct(worlds);
        return true;
    }

    /** Reports the likeliest violation unless strays excuse one, and gives the attempts that agree with that. */
    private List<Attempt> blame(List<Attempt> violating) {
        List<Attempt> all = violating.stream()
                .map(attempt -> attempts.attempt(attempt.before(), attempt.sighting(), true))
                .toList();
        List<Attempt> excused = all.stream()
                .filter(attempt -> attempt.step().findings().isEmpty())
                .toList();
        if (!excused.isEmpty()) {
            return excused;
        }
        Attempt first = all.get(0);
        String payload = first.sighting().payload();
        for (Violation violation : first.step().findings()) {
            post.findings.add(Finding.of(payload == null ? violation : violation.withPayload(payload)));
        }
        return all.stream()
                .filter(attempt ->
                        attempt.sighting().identity() == first.sighting().identity())
                .toList();
    }

    /** Puts the worlds of another group beside the group's own. */
    void join(Group group, List<World> others) {
        group.worlds = distinct(group.worlds.stream()
                .flatMap(world -> others.stream().map(world::and))
                .toList());
    }

    /** Makes one of those that have had the same events and differ in little else. */
    private List<World> distinct(List<World> worlds) {
        if (worlds.size() == 1) {
            return worlds;
        }
        List<World> kept = new ArrayList<>();
        for (World world : worlds) {
            if (!absorb(kept, world)) {
                kept.add(world);
            }
            if (kept.size() > MOST_WORLDS) {
                return abandoned(kept.get(0));
            }
        }
        return kept;
    }

    private boolean absorb(List<World> kept, World world) {
        for (int place = 0; place < kept.size(); place++) {
            World other = kept.get(place);
            Optional<List<Still>> either = other.ahead().equals(world.ahead())
                    ? stage.either(other.conversations(), world.conversations())
                    : Optional.empty();
            if (either.isPresent()) {
                List<Finding> unsaid =
                        other.unsaid().stream().filter(world::owes).toList();
                kept.set(place, new World(either.get(), other.ahead(), unsaid, other.uncounted()));
                return true;
            }
        }
        return false;
    }

    private List<World> abandoned(World world) {
        return List.of(world.after(stage.abandon(world.conversations())));
    }

    /** Lets go of what all worlds agree on: the events that they have had, and what is overdue. */
    private void settle(Group group) {
        List<World> worlds = group.worlds;
        for (Finding finding : worlds.get(0).unsaid()) {
            if (worlds.stream().allMatch(world -> world.owes(finding))) {
                post.findings.add(finding);
                worlds = worlds.stream().map(world -> world.said(finding)).toList();
            }
        }
        List<Long> had = new ArrayList<>(worlds.get(0).ahead());
        worlds.forEach(world -> had.retainAll(world.ahead()));
        var waiting = group.waiting.iterator();
        for (int left = had.size(); left > 0; ) {
            if (had.contains(waiting.next().identity())) {
                waiting.remove();
                left--;
            }
        }
        boolean counts = worlds.size() == 1 || group.waiting.isEmpty();
        if (counts) {
            worlds.get(0).uncounted().forEach(tally::add);
        }
        List<World> settled = new ArrayList<>(worlds.size());
        for (World world : worlds) {
            List<Long> ahead = new ArrayList<>(world.ahead());
            ahead.removeAll(had);
            settled.add(
                    new World(world.conversations(), ahead, world.unsaid(), counts ? List.of() : world.uncounted()));
        }
        group.worlds = settled;
    }
}
