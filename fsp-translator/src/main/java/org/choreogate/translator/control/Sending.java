package org.choreogate.translator.control;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Operation;
import org.choreogate.bpel.model.Position;
import org.choreogate.connector.Cell;
import org.choreogate.translator.data.DataSteps;
import org.choreogate.translator.data.Payload;
import org.choreogate.translator.data.Slice;
import org.choreogate.translator.map.Detail;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.SourceMap;
import org.choreogate.translator.plan.Channel;
import org.choreogate.translator.plan.Route;
import org.choreogate.translator.plan.Wiring;

/** The invokes of an instance, and the endpoints of its partner links. */
final class Sending {
    private final Instance instance;
    private final Map<String, Cell<String>> endpoints = new HashMap<>();

    Sending(Instance instance) {
        this.instance = instance;
    }

    int invoke(Activity.Invoke invoke, Context context, int next) {
        int state = context.begin("invoke", invoke.header());
        List<Wiring.Send> sends = instance.structure.sends(invoke);
        for (Wiring.Send send : sends) {
            int from = state;
            if (sends.size() > 1) {
                from = context.begin(
                        "invoke",
                        "through the endpoint of " + send.link(),
                        invoke.header().position());
                endpoint(invoke.request().partnerLink())
                        .require(context.strand().edge(state, "endpoint", from), send.link());
            }
            Route route = instance.build.cast.route(instance.slot, send);
            if (route instanceof Route.TooDeep deep) {
                context.strand().overflowAt(from, deep.resource());
            } else if (!(route instanceof Route.Wired wired)) {
                toOpenPartner(invoke, send.link(), context, from, next);
            } else if (invoke.request().operation().hasReply()) {
                new Call(invoke, context, wired.mailboxes().get(0)).translate(from, next);
            } else {
                publish(invoke, context, wired.mailboxes(), from, next);
            }
        }
        Outages.ofInvoke(
                context,
                state,
                invoke.header().position(),
                "cannot deliver " + invoke.request().operation().name());
        return state;
    }

    private void publish(Activity.Invoke invoke, Context context, List<Route.Mailbox> addresses, int first, int next) {
        int from = first;
        for (int i = 0; i < addresses.size(); i++) {
            int to = i == addresses.size() - 1 ? next : context.begin("publish", invoke.header());
            Route.Mailbox address = addresses.get(i);
            Mailbox mailbox = instance.build.mailbox(address);
            Channel channel = channel(address);
            for (DataSteps.Packing packing : pack(invoke, address, context)) {
                String label = request(context.strand(), from, to, channel, packing, mailbox);
                instance.build.map.add(
                        label, new Meaning.Located(invoke.header().position()));
                Handling.of(context, invoke.request(), false, mailbox.line()).note(label, Detail.Act.SEND);
                mailbox.send(label, channel, packing.payload(), context.strand(), from, invoke);
            }
            from = to;
        }
    }

    Channel channel(Route.Mailbox address) {
        return new Channel(
                instance.party,
                instance.build.setting.parties().of(address.outline().process()),
                address.port().operation());
    }

    List<DataSteps.Packing> pack(Activity.Invoke invoke, Route.Mailbox address, Context context) {
        Slice.Content content =
                new Slice.Content(address.outline().process(), address.port().operation(), false);
        return instance.data.pack(invoke.request().content(), content, context.variables());
    }

    /** Adds the step that sends a request to another process, and returns its label. */
    String request(Strand strand, int from, int to, Channel channel, DataSteps.Packing packing, Mailbox mailbox) {
        String label = strand.exchange(from, channel, Channel.INVOKE, List.of(Channel.INVOKE), to);
        packing.effect().accept(label);
        instance.build.map.add(
                label,
                new Meaning.Sent(
                        instance.party.name(),
                        channel.provider().name(),
                        channel.operation(),
                        Meaning.Kind.REQUEST,
                        OptionalInt.of(mailbox.number)));
        if (!mailbox.isSolitary()) {
            strand.wired.add(label);
        }
        return label;
    }

    /** An open provider takes every request, and answers with any content or any declared fault. */
    private void toOpenPartner(Activity.Invoke invoke, String link, Context context, int from, int next) {
        Strand strand = context.strand();
        Operation operation = invoke.request().operation();
        Position position = invoke.header().position();
        SourceMap map = instance.build.map;
        String self = instance.party.name();
        Channel channel =
                new Channel(instance.party, instance.build.setting.parties().open(link), operation.name());
        int waiting = operation.hasReply() ? context.await("await", "the reply of " + link, position) : next;
        if (instance.build.setting.monitored()) {
            if (operation.hasReply()) {
                Outages.ofInvoke(context, waiting, position, "gives up waiting for the reply to " + operation.name());
            } else {
                waiting = context.begin("deliver", invoke.header());
                strand.edge(waiting, "delivered", next);
            }
            Outages.ofDelivery(invoke, link, context, from, waiting);
        }
        String request =
                strand.exchange(from, channel, Channel.INVOKE, List.of(Channel.INVOKE, Channel.RECEIVE), waiting);
        map.add(request, new Meaning.Sent(self, link, operation.name(), Meaning.Kind.REQUEST, OptionalInt.empty()));
        map.add(request, new Meaning.Located(position));
        Handling handling = new Handling(context, link, invoke.request(), true, request);
        handling.note(request, Detail.Act.SEND);
        if (instance.callbacks.settle(request, link)) {
            map.add(request, new Meaning.CalledBack(self, link, operation.name()));
        }
        if (!operation.hasReply()) {
            return;
        }
        if (instance.build.setting.observed().contains(channel.action(Channel.REPLY))) {
            Waits.ofOpenCall(strand, waiting, channel, position);
        }
        List<String> verbs = List.of(Channel.REPLY, Channel.OUTPUT);
        String response = strand.exchange(waiting, channel, Channel.OUTPUT, verbs, next);
        instance.data.unpack(response, invoke.response(), Optional.empty(), Payload.UNKNOWN, context.variables());
        map.add(response, new Meaning.Sent(link, self, operation.name(), Meaning.Kind.RESPONSE, OptionalInt.empty()));
        map.add(response, new Meaning.Located(position));
        handling.note(response, Detail.Act.GET_ANSWER, Optional.empty(), invoke.response());
        for (Fault fault : operation.faults()) {
            String label = strand.exchange(
                    waiting, channel, Channel.OUTPUT, verbs, context.frame().onFault(Thrown.of(fault)));
            map.add(label, new Meaning.Sent(link, self, operation.name(), Meaning.Kind.FAULT, OptionalInt.empty()));
            map.add(label, new Meaning.Located(position));
            map.add(label, new Meaning.Raised(self, fault.name(), position));
            handling.note(label, Detail.Act.GET_ANSWER, Optional.of(fault.name()), List.of());
            context.decide(
                    label,
                    "gets the fault " + fault.name().getLocalPart() + " from " + link,
                    Optional.empty(),
                    position);
        }
    }

    /** Makes the label redirect a partner link, if the copy does. An address from data is taken to be the wired one. */
    void redirect(String label, Copy copy) {
        if (copy.to() instanceof Copy.Endpoint to
                && instance.outline.endpoints(to.partnerLink()).size() > 1) {
            endpoint(to.partnerLink())
                    .set(
                            label,
                            copy.from() instanceof Copy.PartnerEndpoint from ? from.partnerLink() : to.partnerLink());
        }
    }

    private Cell<String> endpoint(String link) {
        return endpoints.computeIfAbsent(
                link,
                key -> instance.lastingCell("ENDPOINT", "Whose endpoint the partner link " + link + " has.", link));
    }
}
