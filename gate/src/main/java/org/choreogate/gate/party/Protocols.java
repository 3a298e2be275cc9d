package org.choreogate.gate.party;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Projection;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.choreogate.gate.result.Step;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.Translator;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.Channel;
import org.choreogate.translator.plan.Entries;

/** One process with all its partners open, in the FSP of the check, and what each of them sees of it. */
public final class Protocols {
    /** The action after which the instance has ended. */
    public static final String COMPLETE = Conversation.COMPLETE;

    /** The action that shows that the model has no room for what would happen next. */
    public static final String BOUND = "bound";

    private static final long LEAST_WORK = 200_000;
    private static final long WORK_FOR_A_TRANSITION = 100;

    private Network network;
    private final Set<String> links;
    private final Map<String, Signal> signals = new HashMap<>();
    private final Map<String, String> marks = new HashMap<>(Map.of(Conversation.COMPLETE, COMPLETE));

    /** @throws ModelTooLarge if the process needs more threads than a model can hold */
    public Protocols(Deployment deployment, BpelProcess process) {
        Translator translator = new Translator(deployment.only(process), false, Set.of());
        Entries alone = new Entries(List.copyOf(translator.outlines()), true);
        Conversation smallest = translator.translate(alone, Bounds.SMALLEST);
        Bounds larger = Bounds.SMALLEST.grow(smallest.scarce());
        Conversation conversation = larger.equals(Bounds.SMALLEST) ? smallest : translator.translate(alone, larger);
        network = conversation.network();
        links = conversation.map().links();
        for (String label : conversation.map().labelsWithMeaning()) {
            for (Meaning meaning : conversation.map().meanings(label)) {
                if (meaning instanceof Meaning.Sent sent) {
                    signals.put(label, signal(label, sent));
                } else if (meaning instanceof Meaning.Overflow) {
                    marks.put(label, BOUND);
                }
            }
        }
    }

    /** A link may have the name of its own process, so only the label tells the direction. */
    private static Signal signal(String label, Meaning.Sent sent) {
        boolean inbound = label.startsWith(Channel.RECEIVE) || label.startsWith(Channel.OUTPUT);
        return new Signal(
                inbound ? sent.from() : sent.to(),
                sent.operation(),
                Step.Kind.valueOf(sent.kind().name()),
                inbound);
    }

    /**
     * The minimal protocol for each list of signals, or nothing where that is too large. Its actions are the labels of
     * those signals and of the shared ones, {@link #COMPLETE}, {@link #BOUND} and {@link Projection#ERROR}.
     *
     * @param effort how many times the usual work it may take
     * @throws LimitReached if a limit stops it
     */
    public List<Optional<Lts>> seenBy(List<List<Signal>> views, Collection<Signal> shared, int effort, Limits limits) {
        Map<String, String> names = new HashMap<>(marks);
        signals.forEach((label, signal) -> names.put(label, signal.label()));
        long transitions =
                network.components().stream().mapToLong(Lts::transitions).sum();
        Set<String> common = new HashSet<>(labels(shared));
        common.addAll(List.of(COMPLETE, BOUND));
        return Projection.of(
                network,
                names,
                common,
                views.stream().map(Protocols::labels).toList(),
                effort * (LEAST_WORK + WORK_FOR_A_TRANSITION * transitions),
                limits);
    }

    private static Set<String> labels(Collection<Signal> signals) {
        return signals.stream().map(Signal::label).collect(Collectors.toSet());
    }

    /** Lets the activities of flows run without waiting for their links, which allows more. False if there are none. */
    public boolean ignoreLinks() {
        List<Lts> others = network.components().stream()
                .filter(lts -> !links.contains(lts.name()))
                .toList();
        boolean hasLinks = others.size() < network.components().size();
        network = new Network(others);
        return hasLinks;
    }

    /** Gives some of its partner links other names. */
    public void rename(Map<String, String> links) {
        signals.replaceAll((label, signal) -> signal.renamed(links));
    }

    /** Whether the two are the same model, state for state. */
    public boolean isSameAs(Protocols other) {
        return signals.equals(other.signals) && structure().equals(other.structure());
    }

    private List<List<Object>> structure() {
        return network.components().stream()
                .map(lts -> List.of(lts.alphabet(), lts.graph()))
                .toList();
    }
}
