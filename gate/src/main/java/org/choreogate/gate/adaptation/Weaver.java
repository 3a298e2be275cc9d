package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
import org.choreogate.bpel.model.Wire;
import org.choreogate.connector.adaptation.History;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.Outline;

/**
 * Puts the advice of each join point into the processes at its ends: around the invoke of a caller or, if the caller
 * is an open client, behind the provider's receive and reply. So a message that passes keeps its action names, its
 * instance and its tracked data, and every check runs on the result as on any deployment.
 */
final class Weaver {
    final Directory directory;
    final Strangers strangers;

    private final Deployment deployment;
    private final Map<History, Position> histories;
    private final Map<End, List<JoinPoint>> points = new HashMap<>();
    private final Set<End> advised = new HashSet<>();
    private final Set<Wire> wires;
    private final Map<BpelProcess, BpelProcess> successors = new LinkedHashMap<>();
    private final Map<String, BpelProcess> mutes = new HashMap<>();
    private final Set<Outline> joined = new HashSet<>();

    private record End(Origins.Role role, String operation) {}

    Weaver(Deployment deployment, Directory directory, List<JoinPoint> joinPoints, Map<History, Position> histories) {
        this.histories = histories;
        this.deployment = deployment;
        this.directory = directory;
        strangers = new Strangers(directory.wiring(), joinPoints, histories.size());
        wires = new LinkedHashSet<>(deployment.wires());
        for (JoinPoint point : joinPoints) {
            Directory.Listing operation = point.operation();
            Stream.concat(operation.senders().stream(), operation.receivers().stream())
                    .map(role -> new End(role, operation.signature().operation()))
                    .forEach(end -> points.computeIfAbsent(end, key -> new ArrayList<>())
                            .add(point));
            point.targets().flatMap(target -> directory.find(target).stream()).forEach(target -> target.receivers()
                    .forEach(
                            role -> advised.add(new End(role, target.signature().operation()))));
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
                                wire.providerLink(),
                                wire.only()))
                        .toList());
    }

    private Activity.Scope rewritten(Outline outline) {
        List<Message> taken = outline.ports().stream()
                .flatMap(port -> outline.inbound(port).stream())
                .map(Outline.Inbound::message)
                .toList();
        return new Rewriting(new Ends(this, outline)).scope(outline.process().root(), Optional.empty(), taken);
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
        target.receivers()
                .forEach(role -> wires.add(new Wire(
                        process,
                        link,
                        role.process(),
                        role.link(),
                        Optional.of(target.signature().operation()))));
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

    /** The join points at an operation of a process's roles. */
    List<JoinPoint> at(List<Origins.Role> roles, String operation) {
        return roles.stream()
                .flatMap(role -> points.getOrDefault(new End(role, operation), List.of()).stream())
                .distinct()
                .toList();
    }

    /** Whether advice sends to it, which wires it. */
    boolean isAdvised(Origins.Role role, String operation) {
        return advised.contains(new End(role, operation));
    }

    boolean isJoined(Outline outline) {
        return joined.contains(outline);
    }
}
