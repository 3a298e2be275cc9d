package org.choreogate.gate.export;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/**
 * Conversations as one network of timed automata. Threads become templates, and what only holds a value becomes a
 * variable. Templates, their locations and edges, and variables have the numbers that UPPAAL's traces give them.
 */
final class UppaalSystem {
    /** The variables that are set by a step into {@code ERROR}, and by one that the model has no room for. */
    static final String FAILED = "failed";

    static final String OVERFLOWED = "overflowed";

    /** The variable that holds the number of the conversation, from 1, if there are several. */
    static final String CHOSEN = "conversation";

    /** The template whose one location has the steps that no single edge of a thread stands for. */
    static final int CONNECTORS = 0;

    /** UPPAAL refuses a bound on a clock of 2^30 or more, and adds bounds up. */
    private static final long LARGEST_BOUND = 100_000_000;

    private static final List<ChronoUnit> UNITS =
            List.of(ChronoUnit.MILLIS, ChronoUnit.SECONDS, ChronoUnit.MINUTES, ChronoUnit.HOURS, ChronoUnit.DAYS);

    final Words words = new Words();
    final List<Variable> variables = new ArrayList<>();
    final List<String> clocks = new ArrayList<>();
    final List<String> channels = new ArrayList<>();
    final List<Template> templates = new ArrayList<>();
    final List<UppaalConversation> conversations = new ArrayList<>();
    final ChronoUnit unit;

    /** An integer from 0 to {@code most}, which starts at 0. */
    record Variable(String name, int most, List<String> comments) {}

    /** It starts at its first location. */
    record Template(String name, String comment, List<Location> locations, List<Edge> edges) {}

    record Location(String name, String comment, boolean isCommitted) {}

    /** @param synchronisation empty for none */
    record Edge(int from, int to, List<String> guards, String synchronisation, List<String> updates, String comment) {}

    UppaalSystem(List<Exhibit> exhibits) {
        unit = unit(exhibits.stream()
                .flatMap(exhibit -> exhibit.steps().values().stream())
                .flatMap(label -> label.note().timer().stream())
                .toList());
        addVariable(FAILED, 1, List.of("A run has broken a rule such as missing-reply, and goes no further."));
        addVariable(OVERFLOWED, 1, List.of("A queue or a pool was too small for what could happen next."));
        Template connectors = new Template(
                words.identifier("CONNECTORS"),
                "The steps that belong to no one thread.",
                List.of(new Location("READY", "", false)),
                new ArrayList<>());
        templates.add(connectors);
        boolean areSeveral = exhibits.size() > 1;
        if (areSeveral) {
            addVariable(CHOSEN, exhibits.size(), List.of("Each run is of one conversation."));
            for (Exhibit exhibit : exhibits) {
                List<String> choice =
                        List.of(CHOSEN + " = " + (connectors.edges().size() + 1));
                connectors.edges().add(new Edge(0, 0, List.of(CHOSEN + " == 0"), "", choice, exhibit.title()));
            }
        }
        for (int i = 0; i < exhibits.size(); i++) {
            List<String> guards = areSeveral ? List.of(CHOSEN + " == " + (i + 1)) : List.of();
            conversations.add(new UppaalConversation(this, exhibits.get(i), Words.prefix(i, exhibits.size()), guards));
        }
    }

    /** The largest in which all are whole numbers, or a larger one if they would be too large. */
    private static ChronoUnit unit(List<Duration> timers) {
        ChronoUnit chosen = UNITS.get(0);
        for (ChronoUnit larger : UNITS) {
            Duration size = larger.getDuration();
            Duration most = chosen.getDuration().multipliedBy(LARGEST_BOUND);
            if (timers.stream().allMatch(time -> size.multipliedBy(time.dividedBy(size))
                            .equals(time))
                    || timers.stream().anyMatch(time -> time.compareTo(most) > 0)) {
                chosen = larger;
            }
        }
        return chosen;
    }

    /** In the unit of the clocks, rounded down. */
    long bound(Duration time) {
        return Math.max(0, Math.min(LARGEST_BOUND, time.dividedBy(unit.getDuration())));
    }

    /** Returns its number. */
    int addVariable(String wish, int most, List<String> comments) {
        variables.add(new Variable(words.identifier(wish), most, comments));
        return variables.size() - 1;
    }

    String addClock(String wish) {
        clocks.add(words.identifier(wish));
        return clocks.get(clocks.size() - 1);
    }

    String addChannel(String wish) {
        channels.add(words.identifier(wish));
        return channels.get(channels.size() - 1);
    }
}
