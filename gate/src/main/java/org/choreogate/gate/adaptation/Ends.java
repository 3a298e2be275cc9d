package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.choreogate.bpel.engines.Origins;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Recall;
import org.choreogate.bpel.model.Variable;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;

/** The join points at the activities of one process. */
final class Ends implements Rewriting.Splice {
    private final Weaver weaver;
    private final Outline outline;
    private final BpelProcess process;

    Ends(Weaver weaver, Outline outline) {
        this.weaver = weaver;
        this.outline = outline;
        process = outline.process();
    }

    @Override
    public Activity around(Activity.Invoke invoke) {
        Message request = invoke.request();
        List<Origins.Role> roles = outline.endpoints(request.partnerLink()).stream()
                .map(link -> new Origins.Role(process, link, false))
                .toList();
        List<JoinPoint> here = weaver.at(roles, request.operation().name());
        if (here.isEmpty()) {
            return unadapted(invoke);
        }
        List<Activity> ways = new ArrayList<>();
        here.forEach(point -> ways.add(new Passage(weaver, process, point, request).ofCaller(invoke)));
        if (mayPassElsewhere(roles, request, here)) {
            ways.add(unadapted(new Activity.Invoke(Rewriting.unlinked(invoke.header()), request, invoke.response())));
        }
        return new Activity.Sequence(invoke.header(), List.of(anyOf(ways, here)));
    }

    private Activity unadapted(Activity.Invoke invoke) {
        Header header = invoke.header();
        List<Activity> steps = new ArrayList<>(
                weaver.strangers.reached(process, invoke.request().partnerLink(), header.position()));
        if (steps.isEmpty()) {
            return invoke;
        }
        steps.add(new Activity.Invoke(Rewriting.unlinked(header), invoke.request(), invoke.response()));
        return new Activity.Sequence(header, steps);
    }

    /** Without a descriptor, a link may reach any service of its port type. */
    private boolean mayPassElsewhere(List<Origins.Role> roles, Message request, List<JoinPoint> here) {
        return weaver.directory.all().stream()
                .anyMatch(other ->
                        other.signature().operation().equals(request.operation().name())
                                && !other.service().paths().isEmpty()
                                && !Collections.disjoint(other.senders(), roles)
                                && here.stream()
                                        .noneMatch(point -> point.operation().equals(other)));
    }

    @Override
    public Optional<Activity> after(Activity.Reply reply) {
        return reply.fault().isPresent() ? Optional.empty() : ofOpenClient(reply.message(), Passage::ofReply);
    }

    @Override
    public Optional<Activity> after(Message taken, Activity taker) {
        return ofOpenClient(taken, passage -> passage.ofRequest(isAwaited(taker)));
    }

    @Override
    public Message admitted(Message taken, Activity taker) {
        List<JoinPoint> here = fromOpenClient(taken);
        List<Recall> recalls = new ArrayList<>(weaver.strangers.admission(process, taken.partnerLink()));
        if (here.size() == 1 && (outline.runsInInstance(taker) || weaver.isJoined(outline))) {
            recalls.addAll(weaver.reminders(here.get(0)).admission(isAwaited(taker)));
        }
        return taken.admittedBy(recalls);
    }

    @Override
    public List<Variable> keptFor(Message taken) {
        return fromOpenClient(taken).stream()
                .flatMap(point -> weaver.reminders(point).flags(point.afterwards()).stream())
                .toList();
    }

    private boolean isAwaited(Activity taker) {
        return !(taker instanceof Activity.Scope)
                && !(taker instanceof Activity.Pick pick && !pick.alarms().isEmpty())
                && (outline.runsInInstance(taker) || weaver.isJoined(outline));
    }

    /** An operation to which advice sends is wired by that, and the messages of advice are not adapted again. */
    private List<JoinPoint> fromOpenClient(Message message) {
        Origins.Role role = new Origins.Role(process, message.partnerLink(), true);
        return weaver.isAdvised(role, message.operation().name())
                        || !weaver.directory
                                .wiring()
                                .clients(outline, Port.of(message))
                                .isEmpty()
                ? List.of()
                : weaver.at(List.of(role), message.operation().name());
    }

    private Optional<Activity> ofOpenClient(Message message, Function<Passage, Optional<Activity>> part) {
        List<JoinPoint> here = fromOpenClient(message);
        List<Activity> ways = here.stream()
                .flatMap(point -> part.apply(new Passage(weaver, process, point, message)).stream())
                .toList();
        return ways.isEmpty() ? Optional.empty() : Optional.of(anyOf(ways, here));
    }

    private Activity anyOf(List<Activity> ways, List<JoinPoint> here) {
        if (ways.size() == 1) {
            return ways.get(0);
        }
        Position position = weaver.reminders(here.get(0)).position();
        List<Activity.If.Branch> branches = new ArrayList<>();
        for (int i = 0; i < ways.size() - 1; i++) {
            String text =
                    "the message goes to " + here.get(i).operation().service().name();
            branches.add(new Activity.If.Branch(Guards.opaque(text, position), ways.get(i)));
        }
        return new Activity.If(Header.at(position), branches, Optional.of(ways.get(ways.size() - 1)));
    }
}
