package org.choreogate.translator.control;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Timer;
import org.choreogate.translator.map.Detail;

/** The timers that start with the threads of one fork. Those of constant duration fire in order, and what follows one without waiting comes before the next. */
final class Race {
    private final Strand parent;
    private final List<Runner> runners = new ArrayList<>();

    private record Runner(Duration duration, Strand strand, int state, String label) {}

    Race(Strand parent) {
        this.parent = parent;
    }

    /** Adds the step in which a timer fires, and returns its label. */
    static String fire(Timer timer, Context context, int from, int to) {
        String label = context.strand().edge(from, "timeout", to);
        context.strand().waiting.set(from);
        if (context.build().map.isDetailed()) {
            context.build().map.add(label, new Detail.Timed(timer));
        }
        context.build().map.addStimulus(label);
        context.build().map.addResumption(label, context.instance().party.name());
        timer.duration().ifPresent(duration -> context.races()
                .forEach(race -> race.enter(new Runner(duration, context.strand(), from, label))));
        timer.duration().ifPresent(duration -> context.build().map.marks().addTimer(label, duration));
        return label;
    }

    private void enter(Runner runner) {
        runners.add(runner);
        if (runners.size() == 2) {
            parent.instance.build.at(Build.Phase.CHECKS, this::order);
        }
    }

    private void order() {
        for (Runner early : runners) {
            Map<Strand, BitSet> before = statesBefore(early);
            for (Runner late : runners) {
                if (early.duration().compareTo(late.duration()) < 0) {
                    before.forEach((strand, states) -> {
                        if (strand != late.strand()) {
                            strand.allow(late.label(), state -> !states.get(state));
                        }
                    });
                    Stream.concat(before.keySet().stream(), early.strand().family().stream())
                            .filter(strand -> strand != late.strand())
                            .forEach(strand -> strand.allow(
                                    late.label(), state -> strand.waiting.get(state) || strand.loopTests.get(state)));
                }
            }
        }
    }

    /** For the timer's thread and those between it and the fork, the states in which the timer is still to fire. */
    private Map<Strand, BitSet> statesBefore(Runner runner) {
        Map<Strand, BitSet> before = new LinkedHashMap<>();
        int state = runner.state();
        for (Strand strand = runner.strand(); strand != parent; ) {
            BitSet target = new BitSet();
            target.set(state);
            before.put(strand, strand.leadingTo(target, edge -> edge.from() != Strand.REST));
            Fork fork = Objects.requireNonNull(strand.fork);
            state = fork.entry;
            strand = fork.parent();
        }
        return before;
    }
}
