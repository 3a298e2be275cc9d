package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.lts.Lts;
import org.choreogate.connector.Assembly;
import org.choreogate.connector.Machine;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.scenario.ChartFindings;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.synthesis.Alphabet;
import org.choreogate.translator.chart.synthesis.Automata;
import org.choreogate.translator.chart.synthesis.Scenarios;
import org.choreogate.translator.chart.synthesis.TraceModel;

/**
 * The positive charts beside a deployment. Each conversation may do only what they show, and all the conversations
 * together must be able to do all of it.
 */
final class ChoreographyRule implements UserRules.Rule {
    /** A conversation's state once its model is too small to rule anything out. */
    private static final int UNKNOWN = -2;

    private final Scenarios scenarios;
    private final TraceModel traces;
    private final Map<String, Message> messages = new LinkedHashMap<>();
    /** What the conversations have shown so far. They are checked side by side. */
    private final List<Observed> observed = Collections.synchronizedList(new ArrayList<>());

    private final Map<Finding, List<Message>> earlyEnds = Collections.synchronizedMap(new HashMap<>());

    private record Place(int charts, List<Integer> conversations) {}

    ChoreographyRule(Scenarios scenarios) {
        this.scenarios = scenarios;
        traces = scenarios.traces();
        Alphabet alphabet = scenarios.alphabet();
        Alphabet.messagesOf(scenarios.charts().positives())
                .forEach(message -> messages.put(alphabet.labels().get(alphabet.numberOf(message)), message));
    }

    @Override
    public String name() {
        return "charts";
    }

    @Override
    public Set<String> labels() {
        return messages.keySet();
    }

    private Map<String, Message> sentBy(Conversation conversation) {
        Map<String, Message> sent = new LinkedHashMap<>();
        conversation
                .labelsFor(labels())
                .forEach((label, names) -> sent.put(label, Objects.requireNonNull(messages.get(names.get(0)))));
        return sent;
    }

    @Override
    public List<Definition.Primitive> observers(Conversation conversation, Assembly assembly) {
        Machine machine = assembly.machine("CHARTS", "The runs that the charts show.");
        Lts automaton = traces.automaton();
        IntStream.range(0, automaton.states()).forEach(state -> machine.addState("S", ""));
        Map<String, Message> sent = sentBy(conversation);
        for (int state = 0; state < automaton.states(); state++) {
            for (Map.Entry<String, Message> entry : sent.entrySet()) {
                int target = traces.next(state, scenarios.alphabet().numberOf(entry.getValue()));
                machine.add(state, entry.getKey(), target == Automata.NOWHERE ? Machine.ERROR : target);
            }
            machine.add(
                    state,
                    Conversation.COMPLETE,
                    automaton.isEnd(state) || traces.isBeyond(state) ? state : Machine.ERROR);
        }
        return assembly.finish().toFsp();
    }

    @Override
    public List<Finding> check(Composed model, UserRules.Searcher searcher) {
        Map<String, Message> sent = sentBy(model.conversation());
        searcher.search(limits -> observe(model, sent, limits));
        Composed watched = model.with(observers(model.conversation(), new Assembly("")));
        List<Finding> findings = new ArrayList<>();
        SafetyRule.shortestViolation(model, watched, searcher).ifPresent(run -> {
            List<Message> word = run.labels().stream()
                    .map(sent::get)
                    .filter(Objects::nonNull)
                    .toList();
            if (run.labels().get(run.labels().size() - 1).equals(Conversation.COMPLETE)) {
                earlyEnds.put(
                        earlyEnd(
                                word,
                                watched.story(run).whole(),
                                model.conversation().entries().name()),
                        word);
            } else {
                findings.add(unspecified(word, watched.story(run).ofLastStep()));
            }
        });
        return findings;
    }

    private Outcome observe(Composed model, Map<String, Message> sent, Limits limits) {
        try {
            Observed own = Observed.of(model, sent, scenarios.alphabet(), limits);
            observed.add(own);
            return new Outcome(
                    List.of(),
                    Optional.empty(),
                    own.automaton().states(),
                    own.automaton().transitions(),
                    Optional.empty());
        } catch (LimitReached e) {
            return new Outcome(List.of(), Optional.of(e.limit()), 0, 0, Optional.empty());
        }
    }

    private Finding unspecified(List<Message> word, Story story) {
        Message last = word.get(word.size() - 1);
        List<Message> before = word.subList(0, word.size() - 1);
        return story.finding(
                "unspecified-behaviour",
                last.from() + " can send " + brief(last) + " to " + last.to() + moment(before) + ", where the charts "
                        + expectation(before),
                scenarios.positionOf(Optional.of(last)),
                last.toString(),
                List.of(last.from(), last.to()));
    }

    private Finding earlyEnd(List<Message> word, Story story, String entries) {
        return story.finding(
                "unspecified-behaviour",
                "the conversation of " + entries + " can complete"
                        + (word.isEmpty() ? " with none of the charts' messages" : moment(word)) + ", where the charts "
                        + expectation(word),
                scenarios.positionOf(ChartFindings.last(word)),
                entries + " ends early",
                List.of(entries));
    }

    private static String brief(Message message) {
        return (message.isReply() ? "the reply " : "") + message.name();
    }

    private static String moment(List<Message> before) {
        return ChartFindings.last(before).map(last -> " after " + brief(last)).orElse(" first");
    }

    private String expectation(List<Message> before) {
        List<String> next = new ArrayList<>();
        Automata.forEachEdge(
                traces.automaton(),
                stateAfter(before),
                (target, action) ->
                        next.add(scenarios.alphabet().messages().get(action).toString()));
        return next.isEmpty() ? "have ended" : "have " + Phrases.or(next) + " next";
    }

    private int stateAfter(List<Message> word) {
        int state = 0;
        for (Message message : word) {
            state = traces.next(state, scenarios.alphabet().numberOf(message));
        }
        return state;
    }

    /**
     * What is left to say once every conversation is checked. To end where the next message is missing is one fault.
     *
     * @param isSound whether they all were checked to the end, with no fault that could keep a message from being sent
     */
    List<Finding> conclude(boolean isSound, Limits limits) {
        Optional<List<Message>> run = isSound ? missingRun(limits) : Optional.empty();
        List<Finding> findings = new ArrayList<>();
        earlyEnds.forEach((finding, word) -> {
            if (run.filter(missing -> !missing.isEmpty() && word.equals(missing.subList(0, missing.size() - 1)))
                    .isEmpty()) {
                findings.add(finding);
            }
        });
        findings.sort(Comparator.comparing(Finding::subject));
        run.map(this::missing).ifPresent(findings::add);
        return findings;
    }

    private Optional<List<Message>> missingRun(Limits limits) {
        Alphabet alphabet = scenarios.alphabet();
        return Automata.shortest(
                        new Place(0, Collections.nCopies(observed.size(), 0)),
                        (place, edge) -> Automata.forEachEdge(traces.automaton(), place.charts(), (target, action) -> {
                            if (action < alphabet.size()) {
                                edge.accept(new Place(target, after(place.conversations(), action)), action);
                            }
                        }),
                        this::isMissing,
                        alphabet.labels(),
                        limits)
                .map(alphabet::read);
    }

    private List<Integer> after(List<Integer> states, int action) {
        return IntStream.range(0, states.size())
                .mapToObj(i -> isUnknown(i, states.get(i))
                        ? UNKNOWN
                        : Automata.next(observed.get(i).automaton(), states.get(i), action))
                .toList();
    }

    private boolean isUnknown(int conversation, int state) {
        return state == UNKNOWN || observed.get(conversation).overflows(state);
    }

    /** The end of a run that the charts go on from is a choice of theirs too. */
    private boolean isMissing(Place place) {
        List<Integer> states = place.conversations();
        if (isImpossible(states)) {
            return place.charts() != 0 || !states.isEmpty();
        }
        return traces.automaton().isEnd(place.charts())
                && traces.automaton().first(place.charts()) < traces.automaton().first(place.charts() + 1)
                && IntStream.range(0, states.size())
                        .noneMatch(i ->
                                isUnknown(i, states.get(i)) || observed.get(i).canComplete(states.get(i)));
    }

    private static boolean isImpossible(List<Integer> states) {
        return states.stream().allMatch(state -> state == Automata.NOWHERE);
    }

    private Finding missing(List<Message> run) {
        List<Integer> states = Collections.nCopies(observed.size(), 0);
        for (Message message : run) {
            states = after(states, scenarios.alphabet().numberOf(message));
        }
        Optional<Message> last = ChartFindings.last(run);
        String what = last.isPresent() && isImpossible(states)
                ? last.get().from() + " send " + brief(last.get()) + " to "
                        + last.get().to() + moment(run.subList(0, run.size() - 1))
                : "a conversation end" + (run.isEmpty() ? " with none of their messages" : moment(run));
        return ChartFindings.withRun(
                "missing-behaviour",
                "the charts let " + what + ", and no run of the deployment does that",
                scenarios.positionOf(last),
                what,
                run);
    }
}
