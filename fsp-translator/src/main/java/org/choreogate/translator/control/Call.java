package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Position;
import org.choreogate.connector.RequestReplyPort;
import org.choreogate.translator.data.DataSteps;
import org.choreogate.translator.data.Slice;
import org.choreogate.translator.map.BlockingCall;
import org.choreogate.translator.map.Detail;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.plan.Channel;
import org.choreogate.translator.plan.Count;
import org.choreogate.translator.plan.Route;
import org.choreogate.translator.plan.Sizes;

/**
 * A request-reply invoke of another process. It has one lane, unless it can give up on a call and then make another
 * while the first is still unanswered.
 */
final class Call {
    private final Activity.Invoke invoke;
    private final Context context;
    private final Instance instance;
    private final Strand strand;
    private final Route.Mailbox address;
    private final Mailbox mailbox;
    private final Position position;
    private final Map<QName, Integer> handlers = new HashMap<>();
    private final Map<QName, Thrown> faults = new HashMap<>();
    private boolean givesUp;

    Call(Activity.Invoke invoke, Context context, Route.Mailbox address) {
        this.invoke = invoke;
        this.context = context;
        this.address = address;
        instance = context.instance();
        strand = context.strand();
        mailbox = instance.build.mailbox(address);
        position = invoke.header().position();
    }

    void translate(int from, int next) {
        Build build = instance.build;
        Count count = build.cast.count(instance.slot, invoke);
        Resource resource = Sizes.resource(
                Resource.Kind.ABANDONED_CALLS, instance.process, address.port().operation(), position, count);
        List<Lane> lanes = new ArrayList<>();
        while (lanes.size() < build.bounds.of(resource)) {
            lanes.add(lane(from, next, lanes));
        }
        address.outline().faultReplies(address.port()).forEach(this::expect);
        build.whenFailing(address.outline(), () -> expect(Meaning.PROVIDER_FAILED));
        build.at(Build.Phase.CHECKS, () -> {
            // A solitary provider answers an abandoned call by itself, so the next one may wait for that.
            if ((givesUp || instance.lifecycle.killsThreads())
                    && count.mayExceed(lanes.size())
                    && !mailbox.isSolitary()) {
                String label = strand.overflowAt(from, resource);
                lanes.forEach(lane -> lane.port().requireBusy(label));
            }
        });
    }

    private Lane lane(int from, int next, List<Lane> earlier) {
        Channel channel = instance.sending.channel(address);
        Lane lane = new Lane(
                new RequestReplyPort<>(instance.build.assembly, channel.identifier(), "The call in " + position),
                channel);
        mailbox.call(lane, strand);
        BlockingCall blocking = new BlockingCall(instance.party.name(), new ArrayList<>(), new ArrayList<>());
        instance.build.map.add(blocking);
        Consumer<String> abandon = label -> {
            lane.port().abandon(label);
            blocking.ends().add(label);
        };
        Consumer<String> giveUp = abandon.andThen(label -> givesUp = true);
        int waiting = strand.machine.addState(
                "AWAIT", position + " the reply of " + channel.provider().name());
        strand.waiting.set(waiting);
        context.interruptible(
                waiting, () -> strand.step("abandon", context.frame().onStop(), giveUp));
        Outages.ofInvoke(context, waiting, position, "gives up waiting for the reply to " + channel.operation())
                .forEach(giveUp);
        instance.lifecycle.abandonOnExit(abandon);
        Waits.ofCall(strand, waiting, address, lane, position);
        for (DataSteps.Packing packing : instance.sending.pack(invoke, address, context)) {
            String label = instance.sending.request(strand, from, waiting, channel, packing, mailbox);
            instance.build.map.add(label, new Meaning.Located(position));
            handling(lane).note(label, Detail.Act.SEND);
            lane.port().invoke(label, packing.payload());
            blocking.begins().add(label);
            earlier.forEach(other -> other.port().requireBusy(label));
        }
        instance.build.at(Build.Phase.OUTPUTS, () -> lane.port().answers().forEach(answer -> blocking.ends()
                .add(output(lane, answer, waiting, next))));
        return lane;
    }

    private Handling handling(Lane lane) {
        return Handling.of(context, invoke.request(), false, lane.port().name());
    }

    /** The two sides' copies of a WSDL may differ in their namespace, so a declared fault goes by its local name. */
    private void expect(QName name) {
        Thrown thrown = invoke.request().operation().faults().stream()
                .filter(fault -> fault.name().getLocalPart().equals(name.getLocalPart()))
                .findFirst()
                .map(Thrown::of)
                .orElse(Thrown.named(name));
        faults.put(name, thrown);
        handlers.put(name, context.frame().onFault(thrown));
    }

    private String output(Lane lane, Lane.Answer answer, int waiting, int next) {
        int to = answer.fault()
                .map(name -> Objects.requireNonNull(handlers.get(name)))
                .orElse(next);
        String label = strand.exchange(waiting, lane.channel(), Channel.OUTPUT, List.of(Channel.OUTPUT), to);
        lane.port().output(label, answer);
        handling(lane).note(label, Detail.Act.GET_ANSWER, answer.fault(), invoke.response());
        if (!mailbox.isSolitary()) {
            strand.wired.add(label);
        }
        if (answer.fault().isPresent()) {
            instance.build.map.add(
                    label,
                    new Meaning.Raised(
                            instance.party.name(),
                            Objects.requireNonNull(faults.get(answer.fault().get()))
                                    .fault()
                                    .name(),
                            position));
        } else {
            Slice.Content content = new Slice.Content(
                    address.outline().process(), address.port().operation(), true);
            instance.data.unpack(label, invoke.response(), Optional.of(content), answer.payload(), context.variables());
        }
        return label;
    }
}
