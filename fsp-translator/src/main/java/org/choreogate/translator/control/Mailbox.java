package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Message;
import org.choreogate.connector.Machine;
import org.choreogate.connector.OneWayPort;
import org.choreogate.translator.data.Payload;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.map.Wait;
import org.choreogate.translator.plan.Channel;
import org.choreogate.translator.plan.Count;
import org.choreogate.translator.plan.Pool;
import org.choreogate.translator.plan.Port;
import org.choreogate.translator.plan.Route;
import org.choreogate.translator.plan.Sizes;
import org.jspecify.annotations.Nullable;

/** A port of some instances while it is connected: its senders, and what its receivers can take from it. */
final class Mailbox {
    /** A queue that can never hold more than this is built at full size at once. */
    private static final int SMALL = 4;

    final int number;
    private final Build build;
    private final Route.Mailbox address;
    private final List<Put> puts = new ArrayList<>();
    private final List<Lane> lanes = new ArrayList<>();
    private final Set<Strand> senders = new LinkedHashSet<>();
    private final Map<List<Object>, Count> demand = new HashMap<>();
    private final List<Offer> offers = new ArrayList<>();
    private final List<Consumer<String>> waiting = new ArrayList<>();
    private Consumer<String> emptiness = label -> {};

    /** A message that can be next. {@code take} ties a label to taking it. */
    record Offer(Channel channel, Payload payload, @Nullable Lane lane, Consumer<String> take) {}

    private record Letter(Channel channel, Payload payload) {
        @Override
        public String toString() {
            return payload.toString();
        }
    }

    private record Put(String label, Letter letter, Strand strand, int state, Message message) {}

    Mailbox(Build build, Route.Mailbox address, int number) {
        this.build = build;
        this.address = address;
        this.number = number;
    }

    Port port() {
        return address.port();
    }

    /** Names the queue of its one-way messages. */
    String line() {
        return Integer.toString(number);
    }

    Set<Strand> senders() {
        return senders;
    }

    List<Offer> offers() {
        return offers;
    }

    /** The ways in which a message can be waiting. Each ties a label to that. */
    List<Consumer<String>> waitingMessages() {
        return waiting;
    }

    /** Allows the label only while no one-way message waits. */
    void requireEmpty(String label) {
        emptiness.accept(label);
    }

    /** Whether all messages here start instances that need nobody else, so that their order and delay show nowhere. */
    boolean isSolitary() {
        return !address.outline().continues(port())
                && build.setting.observed().isEmpty()
                && build.setting.wiring().isSolitary(address.outline());
    }

    void send(String label, Channel channel, Payload payload, Strand strand, int state, Activity.Invoke invoke) {
        senders.add(strand);
        puts.add(new Put(label, new Letter(channel, payload), strand, state, invoke.request()));
        Pool.Slot slot = strand.instance.slot;
        demand.put(List.of(slot.pool(), strand.instance.outline.number(invoke)), build.cast.count(slot, invoke));
    }

    void call(Lane lane, Strand strand) {
        senders.add(strand);
        call(lane);
    }

    void call(Lane lane) {
        lanes.add(lane);
    }

    /** @param over the state of the conversation in which left-over messages show */
    void connect(Machine conversation, int over) {
        boolean starts = !address.slots().isEmpty() && address.outline().creates(port());
        if (address.slots().isEmpty()) {
            build.boundary.standIn(build, address, lanes);
        }
        for (Lane lane : lanes) {
            lane.port()
                    .requests()
                    .forEach(payload -> offers.add(new Offer(
                            lane.channel(), payload, lane, label -> lane.port().receive(label, payload))));
            waiting.add(label -> lane.port().requireWaiting(label, true));
            if (starts) {
                lane.port().requireWaiting(Build.COMPLETE, false);
            }
        }
        if (puts.isEmpty()) {
            return;
        }
        Set<Letter> letters = puts.stream().map(Put::letter).collect(Collectors.toCollection(LinkedHashSet::new));
        OneWayPort<Letter> queue = queue(letters, starts);
        letters.forEach(letter ->
                offers.add(new Offer(letter.channel(), letter.payload(), null, label -> queue.take(label, letter))));
        waiting.add(queue::requireWaiting);
        emptiness = queue::requireEmpty;
        if (starts) {
            queue.requireEmpty(Build.COMPLETE);
            return;
        }
        Put first = puts.get(0);
        Channel channel = first.letter().channel();
        String orphan = build.assembly.label("orphan_" + channel.identifier());
        conversation.add(over, orphan, over);
        queue.requireWaiting(orphan);
        build.map.add(
                orphan,
                new Meaning.Alert(
                        Meaning.Problem.ORPHAN_MESSAGE,
                        channel.caller().name(),
                        channel.provider().name(),
                        port().operation(),
                        first.message().position(),
                        Optional.empty()));
    }

    /**
     * A queue of messages that only start instances needs one place: its sender waits for that, and the pool of
     * instances shows whether anything is lost by it.
     */
    private OneWayPort<Letter> queue(Set<Letter> letters, boolean starts) {
        Put first = puts.get(0);
        Channel channel = first.letter().channel();
        Count count = demand.values().stream().reduce(Count.NEVER, Count::plus);
        boolean onlyStarts = starts
                && !address.outline().continues(port())
                && build.setting.observed().isEmpty();
        Resource resource = Sizes.resource(
                Resource.Kind.QUEUED_MESSAGES,
                address.outline().process(),
                port().operation(),
                first.message().position(),
                count);
        int capacity = onlyStarts ? 1 : count.mayExceed(SMALL) ? build.bounds.of(resource) : Math.max(1, count.times());
        String comment = "The messages " + port().operation() + " that wait for "
                + channel.provider().name() + ".";
        OneWayPort<Letter> queue = new OneWayPort<>(build.assembly, channel.identifier(), comment, capacity, letters);
        Set<Wait.Spot> sites = new HashSet<>();
        for (Put put : puts) {
            queue.put(put.label(), put.letter());
            if (!onlyStarts
                    && count.mayExceed(capacity)
                    && sites.add(new Wait.Spot(put.strand().machine.name(), put.state()))) {
                queue.requireFull(put.strand().overflowAt(put.state(), resource));
            }
        }
        return queue;
    }
}
