package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Message;
import org.choreogate.connector.Cell;
import org.choreogate.connector.Machine;
import org.choreogate.translator.data.DataSteps;
import org.choreogate.translator.data.Payload;
import org.choreogate.translator.data.Slice;
import org.choreogate.translator.map.Detail;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.OpenRequest;
import org.choreogate.translator.plan.Channel;
import org.choreogate.translator.plan.Port;
import org.jspecify.annotations.Nullable;

/** The one request that can be open on a partner link, operation and message exchange, and the ways to answer it. */
final class Exchange {
    private static final int CLOSED = 0;

    private final Instance instance;
    private final Port port;
    private final Strand owner;

    /** Holds the number of the open request's {@link Caller}, counted from 1. */
    private final Cell<Integer> cell;

    private final Map<Caller, Integer> callers = new HashMap<>(2);
    private final Map<Caller, Receiver> firstTakers = new LinkedHashMap<>(2);

    /** The labels at which each receiving activity opens it. */
    private final Map<Message, List<String>> openings = new LinkedHashMap<>(2);

    private final Set<String> replies = new LinkedHashSet<>();
    private @Nullable Cell<Integer> taker;

    /** An open client has no lane. */
    private record Caller(Channel channel, @Nullable Lane lane) {}

    Exchange(Instance instance, Port port, Strand owner) {
        this.instance = instance;
        this.port = port;
        this.owner = owner;
        cell = instance.build.assembly.cell(
                "REQUEST_" + instance.party.identifier() + "_" + port.operation(),
                "Which request " + port.operation() + " on " + port.link() + " awaits its reply, if any.",
                CLOSED);
        instance.build.at(
                Build.Phase.CHECKS,
                () -> instance.build.map.add(new OpenRequest(
                        cell.name(),
                        instance.party.name(),
                        instance.receiving.clientNames(port).get(0),
                        port.operation(),
                        replies)));
    }

    void open(String label, Receiver receiver, Channel channel, @Nullable Lane lane) {
        Caller caller = new Caller(channel, lane);
        firstTakers.putIfAbsent(caller, receiver);
        cell.move(label, CLOSED, callers.computeIfAbsent(caller, key -> firstTakers.size()));
        openings.computeIfAbsent(receiver.message(), key -> new ArrayList<>(1)).add(label);
    }

    /** Makes it an error to take a request, in the way that {@code take} ties to a label, while one is open. */
    void detectSecond(Receiver receiver, Consumer<String> take) {
        String label = receiver.strand().edge(receiver.from(), "second", Machine.ERROR);
        take.accept(label);
        cell.allowIf(label, open -> open != CLOSED);
        instance.alert(label, Meaning.Problem.CONFLICTING_REQUEST, receiver.message(), Optional.empty());
    }

    void reply(Activity.Reply reply, Context context, int from, int to) {
        instance.build.at(Build.Phase.REPLIES, () -> {
            Strand strand = context.strand();
            List<DataSteps.Packing> packings = reply.fault().isPresent()
                    ? List.of(DataSteps.Packing.UNKNOWN)
                    : instance.data.pack(
                            reply.message().content(),
                            new Slice.Content(instance.process, port.operation(), true),
                            context.variables());
            for (Caller caller : firstTakers.keySet()) {
                for (DataSteps.Packing packing :
                        caller.lane() == null ? List.of(DataSteps.Packing.UNKNOWN) : packings) {
                    String label = answer(strand, from, to, caller, new Lane.Answer(packing.payload(), reply.fault()));
                    instance.build.map.add(
                            label, new Meaning.Located(reply.header().position()));
                    packing.effect().accept(label);
                    handling(context, reply.message(), caller)
                            .note(
                                    label,
                                    Detail.Act.ANSWER,
                                    reply.fault(),
                                    reply.message().content());
                    if (strand != owner) {
                        strand.shared.add(label);
                    }
                    if (reply.fault().isPresent()) {
                        instance.callbacks.settle(label, port.link());
                    }
                }
            }
            String unasked = strand.edge(from, "unasked", Machine.ERROR);
            cell.require(unasked, CLOSED);
            instance.alert(unasked, Meaning.Problem.MISSING_REQUEST, reply.message(), Optional.empty());
        });
    }

    /** Lets an instance that a fault has ended answer the open request with an undeclared fault. */
    void abortAt(Strand main, int state) {
        Lane.Answer failure = new Lane.Answer(Payload.UNKNOWN, Optional.of(Meaning.PROVIDER_FAILED));
        firstTakers.forEach((caller, first) -> handling(first.context(), first.message(), caller)
                .note(answer(main, state, state, caller, failure), Detail.Act.ANSWER, failure.fault(), List.of()));
    }

    /** Names the exchange of an open client. */
    String line() {
        return cell.name();
    }

    private Handling handling(Context context, Message message, Caller caller) {
        Lane lane = caller.lane();
        return Handling.of(
                context,
                message,
                lane == null,
                lane == null ? line() : lane.port().name());
    }

    private String answer(Strand strand, int from, int to, Caller caller, Lane.Answer answer) {
        Lane lane = caller.lane();
        Channel channel = caller.channel();
        String label = strand.exchange(
                from,
                channel,
                Channel.REPLY,
                lane == null ? List.of(Channel.REPLY, Channel.OUTPUT) : List.of(Channel.REPLY),
                to);
        cell.move(label, Objects.requireNonNull(callers.get(caller)), CLOSED);
        if (lane != null) {
            lane.port().reply(label, answer);
        }
        Meaning.Kind kind = answer.fault().isPresent() ? Meaning.Kind.FAULT : Meaning.Kind.RESPONSE;
        instance.build.map.add(
                label,
                new Meaning.Sent(
                        instance.party.name(), channel.caller().name(), port.operation(), kind, OptionalInt.empty()));
        replies.add(label);
        return label;
    }

    void requireClosed(String label) {
        cell.require(label, CLOSED);
    }

    /** As {@link #requireClosed(String)}, and makes it an error to be in the state with the request open. */
    void requireClosed(Strand strand, int state, String label) {
        requireClosed(label);
        int number = 0;
        for (Message message : openings.keySet()) {
            String unanswered = strand.edge(state, "unanswered", Machine.ERROR);
            cell.allowIf(unanswered, open -> open != CLOSED);
            if (openings.size() > 1) {
                taker().require(unanswered, ++number);
            }
            instance.alert(unanswered, Meaning.Problem.MISSING_REPLY, message, Optional.empty());
        }
    }

    /** Holds which activity took the open request. Beside the caller in one cell, that would multiply the states. */
    private Cell<Integer> taker() {
        if (taker == null) {
            Cell<Integer> made = instance.build.assembly.cell(
                    "TAKER_" + instance.party.identifier() + "_" + port.operation(),
                    "Which activity has taken the open request " + port.operation() + ".",
                    CLOSED);
            int number = 0;
            for (List<String> labels : openings.values()) {
                int own = ++number;
                labels.forEach(label -> made.move(label, CLOSED, own));
            }
            replies.forEach(made::reset);
            taker = made;
        }
        return taker;
    }
}
