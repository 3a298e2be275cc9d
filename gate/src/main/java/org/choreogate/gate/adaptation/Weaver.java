package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.engines.Origins;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Declarations;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Handlers;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Variable;
import org.choreogate.bpel.model.Wire;
import org.choreogate.connector.adaptation.History;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;

/**
 * Puts the advice of each join point into the processes at its ends: around the invoke of a caller or, if the caller
 * is an open client, behind the provider's receive and reply. So a message that passes keeps its action names, its
 * instance and its tracked data, and every check runs on the result as on any deployment.
 */
final class Weaver {
    final Directory directory;

    private final Deployment deployment;
    private final Map<History, Position> histories;
    private final Map<End, List<JoinPoint>> points = new HashMap<>();
    private final Set<Origins.Role> advised = new HashSet<>();
    private final Set<Wire> wires;
    private final Map<BpelProcess, BpelProcess> successors = new LinkedHashMap<>();
    private final Map<String, BpelProcess> mutes = new HashMap<>();
    private final Set<Outline> joined = new HashSet<>();

    private record End(Origins.Role role, String operation) {}

    Weaver(Deployment deployment, Directory directory, List<JoinPoint> joinPoints, Map<History, Position> histories) {
        this.histories = histories;
        this.deployment = deployment;
        this.directory = directory;
        wires = new LinkedHashSet<>(deployment.wires());
        for (JoinPoint point : joinPoints) {
            Directory.Listing operation = point.operation();
            Stream.concat(operation.senders().stream(), operation.receivers().stream())
                    .map(role -> new End(role, operation.signature().operation()))
                    .forEach(end -> points.computeIfAbsent(end, key -> new ArrayList<>())
                            .add(point));
            point.targets()
                    .flatMap(target -> directory.find(target).stream())
                    .forEach(target -> advised.addAll(target.receivers()));
        }
        Entries.of(directory.wiring()).stream()
                .filter(entries -> entries.outlines().size() > 1)
                .forEach(entries -> joined.addAll(entries.outlines()));
    }

    Deployment woven() {
        Set<BpelProcess> touched =
                points.keySet().stream().map(end -> end.role().process()).collect(Collectors.toSet());
        for (Outline outline : directory.wiring().outlines()) {
            BpelProcess process = outline.process();
            successors.put(
                    process,
                    !touched.contains(process)
                            ? process
                            : new BpelProcess(
                                    process.name(),
                                    process.isAbstract(),
                                    process.routesByAddress(),
                                    rewritten(outline),
                                    process.valueTypes()));
        }
        return deployment.with(
                List.copyOf(successors.values()),
                wires.stream()
                        .map(wire -> new Wire(
                                successors.getOrDefault(wire.caller(), wire.caller()),
                                wire.callerLink(),
                                successors.getOrDefault(wire.provider(), wire.provider()),
                                wire.providerLink()))
                        .toList());
    }

    private Activity.Scope rewritten(Outline outline) {
        List<Message> taken = outline.ports().stream()
                .flatMap(port -> outline.inbound(port).stream())
                .map(Outline.Inbound::message)
                .toList();
        return new Rewriting(new Ends(outline)).scope(outline.process().root(), Optional.empty(), taken);
    }

    /** What is woven for a join point stands at its first adaptation, or at one whose history it steps. */
    Reminders reminders(JoinPoint point) {
        return new Reminders(
                point,
                List.copyOf(histories.keySet()),
                point.aspects().isEmpty()
                        ? Objects.requireNonNull(histories.get(point.moved().get(0)))
                        : point.aspects().get(0).position());
    }

    /** The link through which advice in a process reaches a target: the process's own to that service, or a new one. */
    String linkTo(Directory.Listing target, BpelProcess process) {
        Optional<String> own = directory.all().stream()
                .filter(operation -> operation.service().equals(target.service()))
                .flatMap(operation -> operation.senders().stream())
                .filter(role -> role.process().equals(process))
                .map(Origins.Role::link)
                .findFirst();
        if (own.isPresent()) {
            return own.get();
        }
        String link = freeLink(QName.valueOf(target.service().name()).getLocalPart(), " service", process);
        target.receivers().forEach(role -> wires.add(new Wire(process, link, role.process(), role.link())));
        return link;
    }

    /** An open link that takes what an adaptation keeps from its provider. */
    String linkTo(Aspect aspect, BpelProcess process) {
        boolean isTaken = directory.all().stream()
                .anyMatch(operation -> operation.service().name().equals(aspect.name()));
        return isTaken ? aspect.name() + " advice" : freeLink(aspect.name(), " advice", process);
    }

    /** A link on which nothing ever comes. */
    String silenceOf(Aspect aspect, BpelProcess process) {
        String name = "the adaptation " + aspect.name();
        BpelProcess mute = mutes.computeIfAbsent(name, key -> {
            Header header = Header.at(aspect.position());
            Activity.Scope root = new Activity.Scope(
                    header, Declarations.NONE, Handlers.NONE, false, false, new Activity.Empty(header));
            return new BpelProcess(new QName(name), true, false, root, process.valueTypes());
        });
        successors.put(mute, mute);
        wires.add(new Wire(mute, name, process, name));
        return name;
    }

    private String freeLink(String name, String otherwise, BpelProcess process) {
        boolean isTaken = deployment.origins().parties().stream()
                .anyMatch(party ->
                        party.process().equals(process) && party.links().containsKey(name));
        return isTaken ? name + otherwise : name;
    }

    /** The join points at the activities of one process. */
    private final class Ends implements Rewriting.Splice {
        private final Outline outline;
        private final BpelProcess process;

        Ends(Outline outline) {
            this.outline = outline;
            process = outline.process();
        }

        @Override
        public Activity around(Activity.Invoke invoke) {
            Message request = invoke.request();
            List<Origins.Role> roles = outline.endpoints(request.partnerLink()).stream()
                    .map(link -> new Origins.Role(process, link, false))
                    .toList();
            List<JoinPoint> here = at(roles, request);
            if (here.isEmpty()) {
                return invoke;
            }
            List<Activity> ways = new ArrayList<>();
            here.forEach(point -> ways.add(new Passage(Weaver.this, process, point, request).ofCaller(invoke)));
            if (mayPassElsewhere(roles, request, here)) {
                ways.add(new Activity.Invoke(Rewriting.unlinked(invoke.header()), request, invoke.response()));
            }
            return new Activity.Sequence(invoke.header(), List.of(anyOf(ways, here)));
        }

        /** Without a descriptor, a link may reach any service of its port type. */
        private boolean mayPassElsewhere(List<Origins.Role> roles, Message request, List<JoinPoint> here) {
            return directory.all().stream()
                    .anyMatch(other -> other.signature()
                                    .operation()
                                    .equals(request.operation().name())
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
            return here.size() == 1 && (outline.runsInInstance(taker) || joined.contains(outline))
                    ? taken.admittedBy(reminders(here.get(0)).admission(isAwaited(taker)))
                    : taken;
        }

        @Override
        public List<Variable> keptFor(Message taken) {
            return fromOpenClient(taken).stream()
                    .flatMap(point -> reminders(point).flags(point.afterwards()).stream())
                    .toList();
        }

        private boolean isAwaited(Activity taker) {
            return !(taker instanceof Activity.Scope)
                    && !(taker instanceof Activity.Pick pick && !pick.alarms().isEmpty())
                    && (outline.runsInInstance(taker) || joined.contains(outline));
        }

        /** A link to which advice sends is wired by that, and the messages of advice are not adapted again. */
        private List<JoinPoint> fromOpenClient(Message message) {
            Origins.Role role = new Origins.Role(process, message.partnerLink(), true);
            return advised.contains(role)
                            || !directory
                                    .wiring()
                                    .clients(outline, Port.of(message))
                                    .isEmpty()
                    ? List.of()
                    : at(List.of(role), message);
        }

        private Optional<Activity> ofOpenClient(Message message, Function<Passage, Optional<Activity>> part) {
            List<JoinPoint> here = fromOpenClient(message);
            List<Activity> ways = here.stream()
                    .flatMap(point -> part.apply(new Passage(Weaver.this, process, point, message)).stream())
                    .toList();
            return ways.isEmpty() ? Optional.empty() : Optional.of(anyOf(ways, here));
        }

        private List<JoinPoint> at(List<Origins.Role> roles, Message message) {
            return roles.stream()
                    .flatMap(role -> points
                            .getOrDefault(new End(role, message.operation().name()), List.of())
                            .stream())
                    .distinct()
                    .toList();
        }

        private Activity anyOf(List<Activity> ways, List<JoinPoint> here) {
            if (ways.size() == 1) {
                return ways.get(0);
            }
            Position position = reminders(here.get(0)).position();
            List<Activity.If.Branch> branches = new ArrayList<>();
            for (int i = 0; i < ways.size() - 1; i++) {
                String text = "the message goes to "
                        + here.get(i).operation().service().name();
                branches.add(new Activity.If.Branch(Guards.opaque(text, position), ways.get(i)));
            }
            return new Activity.If(Header.at(position), branches, Optional.of(ways.get(ways.size() - 1)));
        }
    }
}
