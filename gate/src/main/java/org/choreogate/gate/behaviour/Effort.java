package org.choreogate.gate.behaviour;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.ModelTooLarge;

/** What the searches of one conversation have cost, and why any of them has not come to its end. */
final class Effort implements UserRules.Searcher {
    private final Entries entries;
    private final Limits limits;
    private final Set<String> unfinished = new LinkedHashSet<>();
    private long states;
    private long transitions;
    private boolean ranOutOfTime;

    Effort(Entries entries, Limits limits) {
        this.entries = entries;
        this.limits = limits;
    }

    Entries entries() {
        return entries;
    }

    Limits limits() {
        return limits;
    }

    long states() {
        return states;
    }

    long transitions() {
        return transitions;
    }

    /** One sentence for each reason. */
    List<String> unfinished() {
        return List.copyOf(unfinished);
    }

    boolean isWhole() {
        return unfinished.isEmpty();
    }

    boolean ranOutOfTime() {
        return ranOutOfTime;
    }

    @Override
    public Outcome search(Function<Limits, Outcome> search) {
        Outcome outcome = search.apply(limits);
        count(outcome.states(), outcome.transitions());
        outcome.stoppedBy().ifPresent(this::stop);
        return outcome;
    }

    void count(long moreStates, long moreTransitions) {
        states += moreStates;
        transitions += moreTransitions;
    }

    void stop(Limit limit) {
        ranOutOfTime |= limit == Limit.TIME;
        unfinished.add(
                switch (limit) {
                    case TIME -> "the time limit was reached; --time-limit raises it";
                    case STATES ->
                        "the conversation of " + entries.name()
                                + " has more states than allowed; --max-states raises the limit";
                    case FINDINGS ->
                        "the search of the conversation of " + entries.name()
                                + " stopped after its first errors; mend them and check again";
                    case MEMORY ->
                        "the memory ran out in the conversation of " + entries.name()
                                + "; CHOREOGATE_OPTS=-Xmx8g, for example, allows more";
                });
    }

    void tooLarge(ModelTooLarge e) {
        giveUp("is too large to model: " + e.getMessage());
    }

    /** @param reason ends a sentence about the conversation */
    void giveUp(String reason) {
        unfinished.add("the conversation of " + entries.name() + " " + reason);
    }
}
