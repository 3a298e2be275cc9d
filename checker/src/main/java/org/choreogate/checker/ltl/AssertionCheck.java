package org.choreogate.checker.ltl;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.analysis.Product;
import org.choreogate.checker.analysis.Question;
import org.choreogate.checker.analysis.Search;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.lts.Idler;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.jspecify.annotations.Nullable;

/**
 * Checks assertions on one network.
 *
 * <p>A formula starts at the first action. One that promises nothing is violated only by a finite trace. Any other must
 * hold under fair choice, where a run that ends goes on with steps in which nothing happens.
 */
public final class AssertionCheck {
    private final Network network;
    private final Map<String, String> actions;
    private final Set<String> excuses;
    private final boolean reduces;
    private final Limits limits;
    private @Nullable Lts whole;
    private long states;
    private long transitions;

    /**
     * @param actions the action that each label stands for; assertions pass over the other labels and {@code tau}
     * @param excuses labels with which a terminal set of states breaks no promise
     * @param reduces whether formulas become monitors for the reduced search where they can; without that, all are
     *     checked on the whole state graph
     */
    public AssertionCheck(
            Network network, Map<String, String> actions, Set<String> excuses, boolean reduces, Limits limits) {
        this.excuses = excuses;
        this.network = network;
        this.actions = actions;
        this.reduces = reduces;
        this.limits = limits;
    }

    /** @throws LimitReached if a limit stops it before it finds a violation */
    public Optional<Violation> check(Assertion assertion) {
        List<Lts> guards = new ArrayList<>();
        List<Supplier<Optional<Violation>>> searches = new ArrayList<>();
        for (Ltl part : assertion.parts()) {
            Letters letters = new Letters(part, assertion.fluents(), actions);
            Optional<Lts> monitor = reduces ? Monitor.of(part, letters, limits) : Optional.empty();
            if (monitor.isEmpty()) {
                searches.add(() -> BadPrefix.find(whole(), part, letters, limits));
                if (!part.isSafety()) {
                    searches.add(() -> FairRuns.find(whole(), part, letters, excuses, limits));
                }
            } else if (part.isSafety()) {
                guards.add(monitor.get());
            } else {
                Set<String> progress = new HashSet<>(excuses);
                progress.add(Monitor.SETTLED);
                searches.add(() -> search(List.of(monitor.get(), Idler.LTS), Map.of("", progress)));
            }
        }
        Optional<Violation> violation = guards.isEmpty() ? Optional.empty() : search(guards, Map.of());
        for (Supplier<Optional<Violation>> search : searches) {
            violation = violation.or(search);
        }
        return violation;
    }

    /** Components that go to {@code ERROR} when a part of the assertion that promises nothing is violated. */
    public static List<Lts> guards(Assertion assertion, Map<String, String> actions, Limits limits) {
        return assertion.parts().stream()
                .filter(Ltl::isSafety)
                .flatMap(part -> Monitor.of(part, new Letters(part, assertion.fluents(), actions), limits).stream())
                .toList();
    }

    /** The states of the network that were explored so far. */
    public long states() {
        return states;
    }

    public long transitions() {
        return transitions;
    }

    private Lts whole() {
        if (whole == null) {
            whole = Product.of("", network, limits);
            states += whole.states();
            transitions += whole.transitions();
        }
        return whole;
    }

    private Optional<Violation> search(List<Lts> monitors, Map<String, Set<String>> progress) {
        List<Lts> components = new ArrayList<>(network.components());
        components.addAll(monitors);
        Outcome outcome = Search.reduced(new Network(components), new Question(Set.of(), progress), limits);
        states += outcome.states();
        transitions += outcome.transitions();
        List<Violation> violations = new ArrayList<>();
        for (Witness witness : outcome.witnesses()) {
            List<String> run = witness.run().labels().stream()
                    .filter(label -> !label.equals(Monitor.SETTLED))
                    .toList();
            if (witness instanceof Witness.Failure failure
                    && failure.component() >= network.components().size()) {
                violations.add(new Violation(run, Optional.empty()));
            } else if (witness instanceof Witness.Starvation starvation) {
                violations.add(new Violation(run, Optional.of(starvation.recurring())));
            }
        }
        if (violations.isEmpty() && outcome.stoppedBy().isPresent()) {
            throw new LimitReached(outcome.stoppedBy().get());
        }
        return violations.stream()
                .min(Comparator.comparingInt(violation -> violation.run().size()));
    }
}
