package org.choreogate.translator.chart.deployed;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.lts.Lts;
import org.choreogate.connector.Assembly;
import org.choreogate.connector.Composite;
import org.choreogate.connector.Machine;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.synthesis.Alphabet;
import org.choreogate.translator.chart.synthesis.Scenarios;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.map.SourceMap;
import org.choreogate.translator.map.Wait;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.Count;
import org.choreogate.translator.plan.Parties;
import org.choreogate.translator.plan.Sizes;

/** Gives the parties that have charts but no BPEL the behaviour of their lifelines, in place of an open partner's. */
public final class Players {
    private final Binding binding;
    private final Scenarios scenarios;
    private final Map<String, Lts> lifelines = new LinkedHashMap<>();

    /** How a message takes part in a conversation. */
    enum Way {
        /** A process sends it, and cannot be kept from that. */
        INPUT,
        /** A reply, or a message that starts an instance. It is awaited, so it is sent in the step that takes it. */
        AWAITED,
        /** It waits in a port until a process takes it. */
        QUEUED,
        /** No process takes it. */
        UNTAKEN
    }

    /**
     * @param labels the steps of processes at which it is sent or taken
     * @param own the label at which it is sent, unless that is one of those
     * @param queue for a queued message
     */
    record Part(Message message, int action, Way way, List<String> labels, String own, Optional<Queue> queue) {}

    record Queue(int capacity, String overflow, String orphan) {}

    public Players(Binding binding, Scenarios scenarios) {
        this.binding = binding;
        this.scenarios = scenarios;
        binding.played().forEach(party -> lifelines.put(party, scenarios.partyOnce(party)));
    }

    /** Adds one process for all of them, and tells the conversation's map what its steps mean. */
    public Conversation join(Conversation conversation, Bounds bounds, String suffix) {
        List<Part> parts = new ArrayList<>();
        for (Message message : Alphabet.messagesOf(scenarios.charts().positives())) {
            if (lifelines.keySet().stream().anyMatch(message::involves)) {
                partOf(message, conversation, bounds).ifPresent(parts::add);
            }
        }
        if (conversation.entries().alone()
                || parts.stream().allMatch(part -> part.labels().isEmpty())) {
            return conversation;
        }
        parts.stream()
                .filter(part -> part.way() == Way.QUEUED || part.way() == Way.UNTAKEN)
                .forEach(part -> describe(part, conversation.map()));
        Assembly assembly = new Assembly(suffix);
        Machine machine = assembly.machine(
                "CHARTED_PARTIES", String.join(", ", lifelines.keySet()) + ", as the charts show them.");
        new PlayerStates(lifelines, parts).write(machine);
        conversation.map().changeWaits(wait -> waitingForPlayer(wait, parts, machine.name()));
        Composite added = assembly.finish();
        // A label that it knows and never allows must stay in its alphabet, which the composite would prune.
        Definition.Primitive pruned = added.toFsp().get(0);
        Definition.Primitive players = Definition.Primitive.of(
                pruned.name(),
                pruned.comment(),
                pruned.locals(),
                parts.stream().flatMap(part -> part.labels().stream()).toList());
        return new Conversation(
                conversation.entries(),
                bounds,
                Stream.concat(conversation.processes().stream(), Stream.of(players))
                        .toList(),
                conversation.map(),
                conversation.mayHappen().or(added::mayHappen));
    }

    /** Empty for a message of another conversation. */
    private Optional<Part> partOf(Message message, Conversation conversation, Bounds bounds) {
        int action = binding.alphabet().numberOf(message);
        String name = binding.alphabet().labels().get(action);
        List<String> labels = List.copyOf(conversation.labelsFor(Set.of(name)).keySet());
        String own = name + ".sent";
        Optional<BpelProcess> taker = conversation.map().instances().values().stream()
                .filter(process -> process.toString().equals(message.to()))
                .findFirst();
        Optional<Parties.Line> line = binding.lineOf(message);
        boolean starts =
                conversation.map().starts().values().stream().anyMatch(all -> !Collections.disjoint(all, labels));
        if (line.isEmpty()) {
            return taker.isPresent() || !binding.isProcess(message.to())
                    ? Optional.of(new Part(message, action, Way.UNTAKEN, labels, own, Optional.empty()))
                    : Optional.empty();
        } else if (!lifelines.containsKey(message.from())) {
            return Optional.of(new Part(message, action, Way.INPUT, labels, own, Optional.empty()));
        } else if (message.isReply() || starts || taker.isEmpty()) {
            return Optional.of(new Part(message, action, Way.AWAITED, labels, own, Optional.empty()));
        }
        Lts sender = Objects.requireNonNull(lifelines.get(message.from()));
        int draws = (int) IntStream.range(0, sender.transitions())
                .filter(edge -> sender.action(edge) == action)
                .count();
        Resource resource = Sizes.resource(
                Resource.Kind.QUEUED_MESSAGES,
                taker.get(),
                message.name(),
                scenarios.positionOf(Optional.of(message)),
                new Count(draws, false));
        Queue queue = new Queue(bounds.of(resource), "overflow_" + name, "orphan_" + name);
        conversation.map().add(queue.overflow(), new Meaning.Overflow(resource));
        return Optional.of(new Part(message, action, Way.QUEUED, labels, own, Optional.of(queue)));
    }

    /** The message is now sent at a step of its own, and no longer as it is taken. */
    private void describe(Part part, SourceMap map) {
        Message message = part.message();
        String name = binding.alphabet().labels().get(part.action());
        String sender = binding.lineOf(message)
                .map(line -> line.channel().caller().name())
                .orElse(message.from());
        map.publish(part.own(), List.of(name));
        map.add(
                part.own(),
                new Meaning.Sent(
                        sender,
                        message.to(),
                        message.name(),
                        message.isReply() ? Meaning.Kind.RESPONSE : Meaning.Kind.REQUEST,
                        OptionalInt.empty()));
        part.labels().forEach(label -> map.withdrawSending(label, name));
        part.queue()
                .ifPresent(queue -> map.add(
                        queue.orphan(),
                        new Meaning.Alert(
                                Meaning.Problem.ORPHAN_MESSAGE,
                                sender,
                                message.to(),
                                message.name(),
                                scenarios.positionOf(Optional.of(message)),
                                Optional.empty())));
    }

    /** An open partner leaves nobody waiting, and one that follows a chart may. */
    private Wait waitingForPlayer(Wait wait, List<Part> parts, String machine) {
        boolean isForPlayer = parts.stream()
                .map(Part::message)
                .anyMatch(message -> lifelines.containsKey(message.from())
                        && message.to().equals(wait.process())
                        && wait.operations().contains(message.name()));
        return !isForPlayer || !wait.senders().isEmpty()
                ? wait
                : new Wait(
                        wait.kind() == Wait.Kind.REPEATED_REQUEST ? Wait.Kind.MESSAGE : wait.kind(),
                        wait.process(),
                        wait.instance(),
                        wait.partners(),
                        wait.operations(),
                        wait.suppliers(),
                        Set.of(machine),
                        wait.call(),
                        wait.position());
    }
}
