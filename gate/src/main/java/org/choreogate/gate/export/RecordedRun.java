package org.choreogate.gate.export;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.analysis.Question;
import org.choreogate.checker.analysis.Search;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.choreogate.gate.behaviour.Models;
import org.choreogate.gate.monitor.Recording;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.map.Meaning;

/** Finds a run of a conversation that sends the messages of a recording, and no other that it would hold. */
final class RecordedRun {
    private static final String ALL_SENT = "all are sent";

    private final Models.Model model;
    private final Limits limits;

    /** The labels that send what a recording holds. */
    private final Map<String, Meaning.Sent> sending = new LinkedHashMap<>();

    /** @param followed how many of the recording's messages the run sends */
    record Found(List<String> labels, int followed) {}

    RecordedRun(Models.Model model, Recording recording, Limits limits) {
        this.model = model;
        this.limits = limits;
        for (String label : model.conversation().labels(Meaning.Sent.class::isInstance)) {
            for (Meaning meaning : model.conversation().map().meanings(label)) {
                if (meaning instanceof Meaning.Sent sent && recording.wouldHold(sent)) {
                    sending.put(label, sent);
                }
            }
        }
    }

    /**
     * The run with as many of the messages as there is one for. In the model an open client sends only what is awaited,
     * so if no run has the recorded order, it is enough that each party sends its own messages in order.
     *
     * @throws LimitReached if a limit stops it
     */
    Found follow(List<Recording.Recorded> messages) {
        Optional<List<String>> whole = search(List.of(messages)).or(() -> bySender(messages));
        Found found = new Found(whole.orElse(List.of()), whole.isPresent() ? messages.size() : 0);
        for (int tooMany = messages.size(); found.followed() + 1 < tooMany; ) {
            int count = (found.followed() + tooMany) / 2;
            Optional<List<String>> run = bySender(messages.subList(0, count));
            if (run.isPresent()) {
                found = new Found(run.get(), count);
            } else {
                tooMany = count;
            }
        }
        return found;
    }

    private Optional<List<String>> bySender(List<Recording.Recorded> messages) {
        return search(messages.stream()
                .collect(Collectors.groupingBy(Recording.Recorded::from, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    /** The run goes on to complete if it can without a further message. */
    private Optional<List<String>> search(Collection<List<Recording.Recorded>> rows) {
        List<Lts> components = new ArrayList<>(
                model.without(Meaning.Overflow.class::isInstance).components());
        Set<String> unrecorded = new LinkedHashSet<>(sending.keySet());
        for (List<Recording.Recorded> row : rows) {
            components.add(inOrder(row));
            components.get(components.size() - 1).alphabet().forEach(unrecorded::remove);
        }
        components.add(Lts.blocking(unrecorded));
        Outcome outcome = Search.reduced(
                new Network(components),
                new Question(Set.of(ALL_SENT, Conversation.COMPLETE), Map.of(), false),
                limits);
        Optional<List<String>> run = outcome.witnesses().stream()
                .filter(Witness.Occurrence.class::isInstance)
                .map(witness -> witness.run().labels())
                .max(Comparator.comparing(labels -> labels.contains(Conversation.COMPLETE)));
        if (run.isEmpty() && outcome.stoppedBy().isPresent()) {
            throw new LimitReached(outcome.stoppedBy().get());
        }
        return run.map(labels ->
                labels.stream().filter(label -> !label.equals(ALL_SENT)).toList());
    }

    private Lts inOrder(List<Recording.Recorded> row) {
        Lts.Builder lts = new Lts.Builder("recording");
        for (Recording.Recorded message : row) {
            int state = lts.addState("");
            sending.forEach((label, sent) -> {
                if (message.is(sent)) {
                    lts.addTransition(state, lts.action(label), state + 1);
                }
            });
        }
        int last = lts.addState("");
        lts.addTransition(last, lts.action(ALL_SENT), last);
        lts.addTransition(last, lts.action(Conversation.COMPLETE), last);
        return lts.build();
    }
}
