package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Message;
import org.choreogate.translator.data.Payload;
import org.choreogate.translator.data.Slice;
import org.choreogate.translator.map.Detail;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.plan.Channel;
import org.choreogate.translator.plan.Port;
import org.jspecify.annotations.Nullable;

/** Connects the receiving activities of an instance to its ports and to its open clients. */
final class Receiving {
    private final Instance instance;
    private final Map<Port, List<Receiver>> receivers = new LinkedHashMap<>();
    private final Map<Port, List<Mailbox>> mailboxes = new HashMap<>();
    private final Map<List<Object>, Exchange> exchanges = new LinkedHashMap<>();

    Receiving(Instance instance) {
        this.instance = instance;
        instance.build.at(Build.Phase.REQUESTS, this::connect);
    }

    /** Gives the exchange that the activity opens, if its message wants a reply. */
    Optional<Exchange> add(Receiver receiver) {
        receivers
                .computeIfAbsent(Port.of(receiver.message()), key -> new ArrayList<>(1))
                .add(receiver);
        receiver.strand().waiting.set(receiver.from());
        return exchangeOf(receiver);
    }

    private Optional<Exchange> exchangeOf(Receiver receiver) {
        return receiver.message().operation().hasReply()
                ? Optional.of(exchange(receiver.message(), receiver.context()))
                : Optional.empty();
    }

    void listenTo(Port port, Mailbox mailbox) {
        mailboxes.computeIfAbsent(port, key -> new ArrayList<>(1)).add(mailbox);
    }

    List<Mailbox> mailboxes(Port port) {
        return mailboxes.getOrDefault(port, List.of());
    }

    boolean isOpen(Port port) {
        return instance.build.cast.clients(instance.outline, port).isEmpty();
    }

    /** The parties that send on a port: those that do in this conversation, or else those that are wired to it. */
    List<String> clientNames(Port port) {
        List<String> names = mailboxes(port).stream()
                .flatMap(mailbox -> mailbox.senders().stream())
                .map(strand -> strand.instance.party.name())
                .distinct()
                .toList();
        if (!names.isEmpty()) {
            return names;
        }
        return isOpen(port)
                ? List.of(port.link())
                : instance.build.cast.presentClients(instance.outline, port).stream()
                        .map(BpelProcess::toString)
                        .toList();
    }

    /** The ways in which a message for the port can be at hand. */
    List<Consumer<String>> waitingMessages(Port port) {
        return isOpen(port)
                ? List.of(label -> {})
                : mailboxes(port).stream()
                        .flatMap(mailbox -> mailbox.waitingMessages().stream())
                        .toList();
    }

    /** The scope that declares a name, or the process. */
    Exchanges owner(String name, Context context) {
        return Objects.requireNonNullElse(context.names().owners().find(name), instance.lifecycle.exchanges);
    }

    /** A reply is paired with the request of the same partner link, operation and message exchange. */
    Exchange exchange(Message message, Context context) {
        Port port = Port.of(message);
        Exchanges ofLink = owner(Names.partnerLink(port.link()), context);
        Exchanges ofExchange =
                owner(message.exchange().map(Names::exchange).orElse(Names.defaultExchange(port)), context);
        return exchanges.computeIfAbsent(List.of(port, message.exchange(), ofLink, ofExchange), key -> {
            Exchange exchange = new Exchange(instance, port, ofExchange.strand);
            ofLink.add(exchange);
            ofExchange.add(exchange);
            return exchange;
        });
    }

    Collection<Exchange> exchanges() {
        return exchanges.values();
    }

    private void connect() {
        receivers.forEach((port, all) -> all.forEach(receiver -> {
            if (isOpen(port)) {
                fromOpenClient(receiver, port);
            }
            if (isReceipt(receiver, port)) {
                receiver.strand().receipts.put(receiver.from(), mailboxes(port).get(0));
            }
            mailboxes(port).forEach(mailbox -> mailbox.offers().forEach(offer -> fromPort(receiver, mailbox, offer)));
        }));
        List<Receiver> all = receivers.values().stream().flatMap(List::stream).toList();
        Conflicts.detect(instance, all);
        Waits.ofReceivers(instance, all);
    }

    /** Whether, once a message waits for the receiver, no later one can change what it does, and nobody sees when. */
    private boolean isReceipt(Receiver receiver, Port port) {
        return receiver.activity() instanceof Activity.Receive
                && !receiver.message().operation().hasReply()
                && mailboxes(port).size() == 1
                && !instance.outline.creates(port)
                && instance.build.setting.observed().isEmpty()
                && !instance.build.setting.marked().test(receiver.activity());
    }

    private void fromOpenClient(Receiver receiver, Port port) {
        Channel channel =
                new Channel(instance.build.setting.parties().open(port.link()), instance.party, port.operation());
        Supplier<String> take = () -> {
            String label = take(receiver, channel, List.of(Channel.INVOKE, Channel.RECEIVE), Payload.UNKNOWN, null);
            instance.build.map.add(
                    label,
                    new Meaning.Sent(
                            port.link(),
                            instance.party.name(),
                            port.operation(),
                            Meaning.Kind.REQUEST,
                            OptionalInt.empty()));
            instance.build.map.add(label, new Meaning.Located(receiver.message().position()));
            instance.build.map.addStimulus(label);
            instance.build.memories.recall(receiver.message().admission(), receiver.strand(), label);
            Handling.of(
                            receiver.context(),
                            receiver.message(),
                            true,
                            exchangeOf(receiver).map(Exchange::line).orElse(label))
                    .note(label, Detail.Act.TAKE);
            return label;
        };
        Activity activity = receiver.activity();
        if (instance.outline.isStart(activity) && instance.starts.isEntry()) {
            String label = take.get();
            instance.lifecycle.create(label, activity);
            instance.starts.byOpenClient(label, instance);
            instance.callbacks.owe(label, receiver.message());
        }
        if (instance.outline.runsInInstance(activity)) {
            String label = take.get();
            if (instance.outline.isStart(activity)) {
                instance.lifecycle.join(label, activity);
                instance.starts.joinedByOpenClient(label);
            } else if (!receiver.isEvent()) {
                receiver.strand().shared.add(label);
            }
        }
    }

    private void fromPort(Receiver receiver, Mailbox mailbox, Mailbox.Offer offer) {
        Supplier<String> take = () -> {
            String label = take(receiver, offer.channel(), List.of(Channel.RECEIVE), offer.payload(), offer.lane());
            offer.take().accept(label);
            Lane lane = offer.lane();
            Handling.of(
                            receiver.context(),
                            receiver.message(),
                            false,
                            lane == null ? mailbox.line() : lane.port().name())
                    .note(label, Detail.Act.TAKE);
            instance.build.map.add(
                    label,
                    new Meaning.Taken(
                            instance.party.name(),
                            instance.slot.number(),
                            mailbox.port().operation(),
                            mailbox.number,
                            receiver.message().position()));
            return label;
        };
        Activity activity = receiver.activity();
        if (instance.outline.isStart(activity)) {
            String label = take.get();
            instance.lifecycle.create(label, activity);
            instance.starts.byMessage(label, instance, mailbox);
        }
        if (instance.outline.runsInInstance(activity)) {
            String label = take.get();
            receiver.strand().wired.add(label);
            if (instance.outline.isStart(activity)) {
                instance.lifecycle.join(label, activity);
            }
            exchangeOf(receiver)
                    .ifPresent(exchange ->
                            exchange.detectSecond(receiver, offer.take().andThen(receiver.guard())));
        }
    }

    private String take(Receiver receiver, Channel channel, List<String> verbs, Payload payload, @Nullable Lane lane) {
        Message message = receiver.message();
        String label = receiver.strand().exchange(receiver.from(), channel, Channel.RECEIVE, verbs, receiver.to());
        receiver.guard().accept(label);
        instance.build.map.addResumption(label, instance.party.name());
        instance.correlations.initiate(label, message, receiver.context());
        exchangeOf(receiver).ifPresent(exchange -> exchange.open(label, receiver, channel, lane));
        Slice.Content content =
                new Slice.Content(instance.process, message.operation().name(), false);
        instance.data.unpack(
                label,
                message.content(),
                Optional.of(content),
                payload,
                receiver.context().variables());
        return label;
    }

    /**
     * Blocks the label while this instance waits for a message on the port, or is on its way there without waiting.
     *
     * @param isRunning whether the label requires this instance to exist
     */
    void requireNotAwaited(String label, Port port, boolean isRunning) {
        for (Receiver receiver : receivers.getOrDefault(port, List.of())) {
            Activity activity = receiver.activity();
            boolean starts = instance.outline.isStart(activity);
            if (starts && instance.outline.hasSeveralStarts()) {
                instance.lifecycle.requireServed(label, activity);
            } else if (instance.outline.runsInInstance(activity) && (!starts || isRunning)) {
                instance.strands.forEach(strand -> strand.allow(label, strand.waiting::get));
                receiver.strand().allow(label, state -> state != receiver.from());
            }
        }
    }
}
