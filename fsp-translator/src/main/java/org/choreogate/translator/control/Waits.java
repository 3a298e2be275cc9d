package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Position;
import org.choreogate.connector.RequestReplyPort;
import org.choreogate.translator.map.Wait;
import org.choreogate.translator.plan.Channel;
import org.choreogate.translator.plan.Pool;
import org.choreogate.translator.plan.Port;
import org.choreogate.translator.plan.Route;

/** Notes for whom a thread waits in each state in which it can hang. */
final class Waits {
    private Waits() {}

    static void ofReceivers(Instance instance, List<Receiver> receivers) {
        Map<Wait.Spot, List<Receiver>> byState = new LinkedHashMap<>();
        for (Receiver receiver : receivers) {
            if (!receiver.isEvent()) {
                byState.computeIfAbsent(
                                new Wait.Spot(receiver.strand().machine.name(), receiver.from()),
                                key -> new ArrayList<>(1))
                        .add(receiver);
            }
        }
        byState.forEach((spot, options) -> instance.build.map.add(spot, describe(instance, options)));
    }

    private static Wait describe(Instance instance, List<Receiver> options) {
        Receiving receiving = instance.receiving;
        Activity activity = options.get(0).activity();
        List<Port> all =
                options.stream().map(receiver -> Port.of(receiver.message())).toList();
        List<Port> wired = all.stream().filter(port -> !receiving.isOpen(port)).toList();
        List<Port> ports = wired.isEmpty() ? all : wired;
        List<Strand> senders = wired.stream()
                .flatMap(port -> receiving.mailboxes(port).stream())
                .flatMap(mailbox -> mailbox.senders().stream())
                .toList();
        return new Wait(
                wired.isEmpty()
                        ? (options.stream()
                                        .allMatch(option ->
                                                option.message().admission().isEmpty())
                                ? Wait.Kind.REPEATED_REQUEST
                                : Wait.Kind.BARRED_MESSAGE)
                        : instance.outline.serves(activity) ? Wait.Kind.SERVICE : Wait.Kind.MESSAGE,
                instance.party.name(),
                instance.slot.number(),
                ports.stream()
                        .flatMap(port -> receiving.clientNames(port).stream())
                        .distinct()
                        .toList(),
                ports.stream().map(Port::operation).distinct().toList(),
                senders.stream().map(strand -> strand.instance.slot.number()).collect(Collectors.toSet()),
                senders.stream()
                        .flatMap(strand ->
                                Stream.concat(strand.lineage().stream(), Stream.of(strand.instance.lifecycle.main)))
                        .map(strand -> strand.machine.name())
                        .collect(Collectors.toSet()),
                Optional.empty(),
                activity.header().position());
    }

    /** Only a partner that follows a chart can leave a thread here. */
    static void ofOpenCall(Strand strand, int state, Channel channel, Position position) {
        ofReply(strand, state, channel, List.of(), Optional.empty(), position);
    }

    static void ofCall(Strand strand, int state, Route.Mailbox address, Lane lane, Position position) {
        ofReply(strand, state, lane.channel(), address.slots(), Optional.of(lane.port()), position);
    }

    private static void ofReply(
            Strand strand,
            int state,
            Channel channel,
            List<Pool.Slot> providers,
            Optional<RequestReplyPort<?, ?>> call,
            Position position) {
        Instance instance = strand.instance;
        instance.build.map.add(
                new Wait.Spot(strand.machine.name(), state),
                new Wait(
                        Wait.Kind.REPLY,
                        instance.party.name(),
                        instance.slot.number(),
                        List.of(channel.provider().name()),
                        List.of(channel.operation()),
                        providers.stream().map(Pool.Slot::number).collect(Collectors.toSet()),
                        providers.stream()
                                .map(slot -> instance.build.instance(slot).lifecycle.main)
                                .map(main -> main.machine.name())
                                .collect(Collectors.toSet()),
                        call,
                        position));
    }
}
