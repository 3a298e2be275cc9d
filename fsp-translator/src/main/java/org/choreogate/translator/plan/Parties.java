package org.choreogate.translator.plan;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Operation;
import org.choreogate.connector.Identifiers;

/** The names that processes and open partners have in actions. */
public final class Parties {
    private final Map<Object, String> names = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    private final Wiring wiring;

    public Parties(Wiring wiring) {
        this.wiring = wiring;
        wiring.outlines()
                .forEach(
                        outline -> register(outline.process(), outline.process().toString()));
        for (Outline outline : wiring.outlines()) {
            for (Port port : outline.ports()) {
                if (wiring.clients(outline, port).isEmpty()) {
                    register(port.link(), port.link());
                }
            }
            for (Wiring.Send send : wiring.sends(outline)) {
                if (send.providers().isEmpty()) {
                    register(send.link(), send.link());
                }
            }
        }
    }

    private void register(Object party, String name) {
        if (!names.containsKey(party)) {
            String stem = Identifiers.party(name);
            String free = stem;
            for (int number = 2; !taken.add(free); number++) {
                free = stem + number;
            }
            names.put(party, free);
        }
    }

    public Party of(BpelProcess process) {
        return new Party(process.toString(), Objects.requireNonNull(names.get(process)));
    }

    public Party open(String link) {
        return new Party(link, names.getOrDefault(link, Identifiers.party(link)));
    }

    /** The public name of every action, with the process that calls, or that is called by an open client. */
    public Map<String, BpelProcess> actions() {
        Map<String, BpelProcess> actions = new LinkedHashMap<>();
        for (Line line : lines()) {
            Stream.of(Channel.INVOKE, Channel.RECEIVE, Channel.REPLY, Channel.OUTPUT)
                    .limit(line.hasReply() ? 4 : 2)
                    .forEach(verb -> actions.put(line.channel().action(verb), line.owner()));
        }
        return actions;
    }

    /** Every operation between two parties. */
    public List<Line> lines() {
        Set<Line> lines = new LinkedHashSet<>();
        for (Outline outline : wiring.outlines()) {
            BpelProcess process = outline.process();
            for (Port port : outline.ports()) {
                List<BpelProcess> clients = wiring.clients(outline, port);
                Operation operation = outline.inbound(port).get(0).message().operation();
                clients.forEach(client -> lines.add(new Line(
                        new Channel(of(client), of(process), operation.name()),
                        operation.hasReply(),
                        false,
                        false,
                        client)));
                if (clients.isEmpty()) {
                    Channel channel = new Channel(open(port.link()), of(process), operation.name());
                    lines.add(new Line(channel, operation.hasReply(), true, false, process));
                }
            }
            for (Wiring.Send send : wiring.sends(outline)) {
                if (send.providers().isEmpty()) {
                    Operation operation = send.invoke().request().operation();
                    Channel channel = new Channel(of(process), open(send.link()), operation.name());
                    lines.add(new Line(channel, operation.hasReply(), false, true, process));
                }
            }
        }
        return List.copyOf(lines);
    }

    /** @param owner the process that calls, or that is called by an open client */
    public record Line(
            Channel channel, boolean hasReply, boolean isCallerOpen, boolean isProviderOpen, BpelProcess owner) {}

    /** A party as the user wrote it, and as it stands in actions. */
    public record Party(String name, String identifier) {}
}
