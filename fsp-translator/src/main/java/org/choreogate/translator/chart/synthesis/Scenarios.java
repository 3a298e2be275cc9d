package org.choreogate.translator.chart.synthesis;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Position;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.Charts;
import org.choreogate.translator.chart.Element;
import org.choreogate.translator.chart.Message;

/**
 * The models of a set of charts. All are deterministic automata over one {@link Alphabet}. Each method may throw {@link
 * ChartException} or {@link LimitReached}.
 */
public final class Scenarios {
    private final Charts charts;
    private final Alphabet alphabet;
    private final Limits limits;
    private final Continuations joined;
    private final Lts paths;
    private final TraceModel traces;
    private final Map<Chart.Negative, Lts> constraints = new LinkedHashMap<>();
    private final Map<String, Lts> parties = new HashMap<>();

    /** A state of a high-level chart. */
    public record Hook(String chart, String node) {}

    /** @param isDeployed whether each run is one conversation of a deployment */
    public Scenarios(Charts charts, Alphabet alphabet, boolean isDeployed, Limits limits) {
        this.charts = charts;
        this.alphabet = alphabet;
        this.limits = limits;
        joined = new Continuations(charts, alphabet, isDeployed, limits);
        paths = joined.flow.paths(limits);
        traces = TraceModel.of(paths, alphabet, limits);
        Constraints builder = new Constraints(charts, alphabet, limits);
        charts.all(Chart.Negative.class).forEach(negative -> constraints.put(negative, builder.of(negative)));
    }

    public static Scenarios of(Charts charts, Limits limits) {
        return new Scenarios(charts, new Alphabet(Alphabet.messagesOf(charts.all())), false, limits);
    }

    public Charts charts() {
        return charts;
    }

    public Alphabet alphabet() {
        return alphabet;
    }

    public TraceModel traces() {
        return traces;
    }

    public Map<Chart.Negative, Lts> constraints() {
        return Collections.unmodifiableMap(constraints);
    }

    /** The positive charts that no run gets to. */
    public List<Chart> unused() {
        return joined.unused;
    }

    /** The party's part of the architecture model. It takes no notice of the messages of others. */
    public Lts party(String party) {
        return parties.computeIfAbsent(party, key -> Projections.of(joined.flow, party, limits));
    }

    /** The same with an action for each state label, which it offers wherever the party may be at that label. */
    public Lts partyWithLabels(String party, UnaryOperator<String> actionOfLabel) {
        return Projections.of(joined.flow, party, label -> Optional.of(actionOfLabel.apply(label)), limits);
    }

    /** What the party does in one conversation. */
    public Lts partyOnce(String party) {
        return Projections.once(paths, alphabet, party, limits);
    }

    /** A shortest run of the positive charts that the negative scenario proscribes. */
    public Optional<List<Message>> contradiction(Chart.Negative negative) {
        Lts constraint = Objects.requireNonNull(constraints.get(negative));
        return Automata.shortest(
                        List.of(0, 0),
                        (states, edge) -> Automata.forEachEdge(traces.automaton(), states.get(0), (target, action) -> {
                            if (action < alphabet.size()) {
                                edge.accept(List.of(target, Automata.next(constraint, states.get(1), action)), action);
                            }
                        }),
                        states -> states.get(1) == Automata.NOWHERE,
                        alphabet.labels(),
                        limits)
                .map(alphabet::read);
    }

    /** The state labels of a party, each with a shortest row of messages that brings it there. */
    public Map<String, List<Message>> stateLabels(String party) {
        Digraph<Integer> reachable = joined.flow.reachable(limits);
        Map<String, List<Message>> labels = new LinkedHashMap<>();
        for (int i = 0; i < reachable.size(); i++) {
            for (Flow.Step step : joined.flow.steps(reachable.node(i))) {
                Element.StateLabel label = step.label();
                if (label != null && label.party().equals(party) && !labels.containsKey(label.state())) {
                    labels.put(label.state(), alphabet.read(reachable.pathTo(i, alphabet.labels())));
                }
            }
        }
        return labels;
    }

    /** The party's state after a run, or {@link Automata#NOWHERE}. */
    public int stateAfter(String party, List<Message> run) {
        int state = 0;
        for (Message message : run) {
            state = message.involves(party) ? Automata.next(party(party), state, alphabet.numberOf(message)) : state;
        }
        return state;
    }

    /** The states of the outermost high-level charts, each with a shortest run that leads to it. */
    Map<Hook, List<Message>> hooks() {
        Digraph<Integer> reachable = joined.flow.reachable(limits);
        Map<Integer, Integer> numbers = new HashMap<>();
        IntStream.range(0, reachable.size()).forEach(i -> numbers.put(reachable.node(i), i));
        Set<String> roots = charts.roots().stream().map(Chart::name).collect(Collectors.toSet());
        Map<Hook, List<Message>> hooks = new LinkedHashMap<>();
        joined.flow.hooks.forEach((hook, node) -> {
            Integer number = numbers.get(node);
            if (number != null && roots.contains(hook.chart())) {
                hooks.put(hook, alphabet.read(reachable.pathTo(number, alphabet.labels())));
            }
        });
        return hooks;
    }

    /** Where a positive chart first draws the message, or else where the first chart starts. */
    public Position positionOf(Optional<Message> message) {
        return charts.positives().stream()
                .flatMap(chart -> chart.all(Element.Arrow.class).stream())
                .filter(arrow -> message.equals(Optional.of(arrow.message())))
                .map(Element::position)
                .findFirst()
                .orElse(charts.roots().get(0).position());
    }
}
