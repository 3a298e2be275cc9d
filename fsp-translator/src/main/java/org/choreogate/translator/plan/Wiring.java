package org.choreogate.translator.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Operation;
import org.choreogate.bpel.model.Wire;

/** The wires of a deployment, as far as messages really travel along them. */
public final class Wiring {
    private final Map<BpelProcess, Outline> outlines = new LinkedHashMap<>();
    private final Map<End, List<Wire>> outgoing = new HashMap<>();
    private final Map<End, List<Wire>> incoming = new HashMap<>();
    private final Map<BpelProcess, List<Send>> sends = new HashMap<>();
    private final Map<BpelProcess, Boolean> solitary = new HashMap<>();

    private record End(BpelProcess process, String link) {}

    /** A process that takes an invoke's message. */
    public record Provider(Outline outline, Port port) {
        public boolean creates() {
            return outline.creates(port);
        }

        public boolean continues() {
            return outline.continues(port);
        }
    }

    /** An invoke while its partner link has the endpoint of {@code link}. Without providers, the partner is open. */
    public record Send(Activity.Invoke invoke, String link, List<Provider> providers) {}

    /** @param rounds how often each loop runs its body */
    public Wiring(Deployment deployment, Function<Activity, Count> rounds) {
        deployment.processes().forEach(process -> outlines.put(process, new Outline(process, rounds)));
        for (Wire wire : deployment.wires()) {
            outgoing.computeIfAbsent(new End(wire.caller(), wire.callerLink()), key -> new ArrayList<>(1))
                    .add(wire);
            incoming.computeIfAbsent(new End(wire.provider(), wire.providerLink()), key -> new ArrayList<>(1))
                    .add(wire);
        }
    }

    public Collection<Outline> outlines() {
        return Collections.unmodifiableCollection(outlines.values());
    }

    Outline outline(BpelProcess process) {
        return Objects.requireNonNull(outlines.get(process));
    }

    /**
     * An operation that the provider lacks, or has with another pattern, is an interface error. The partner then counts
     * as open, so that the one cause does not show again as a hang.
     */
    public synchronized List<Send> sends(Outline caller) {
        return sends.computeIfAbsent(caller.process(), process -> {
            List<Send> all = new ArrayList<>();
            for (Activity.Invoke invoke : caller.invokes()) {
                for (String link : caller.endpoints(invoke.request().partnerLink())) {
                    all.add(new Send(
                            invoke,
                            link,
                            providers(new End(process, link), invoke.request().operation())));
                }
            }
            return all;
        });
    }

    /** The processes of which this one can start an instance. */
    List<Outline> starts(Outline outline) {
        return sends(outline).stream()
                .flatMap(send -> send.providers().stream())
                .filter(Provider::creates)
                .map(Provider::outline)
                .toList();
    }

    /** The process, those that it can start, and so on. */
    public Set<Outline> startedBy(Outline entry) {
        List<Outline> work = new ArrayList<>(List.of(entry));
        Set<Outline> started = new LinkedHashSet<>(work);
        for (int i = 0; i < work.size(); i++) {
            starts(work.get(i)).stream().filter(started::add).forEach(work::add);
        }
        return started;
    }

    private List<Provider> providers(End end, Operation operation) {
        List<Provider> providers = new ArrayList<>(1);
        for (Wire wire : outgoing.getOrDefault(end, List.of())) {
            Provider provider = new Provider(outline(wire.provider()), new Port(wire.providerLink(), operation.name()));
            if (wire.carries(operation.name())
                    && provider.outline().inbound(provider.port()).stream()
                            .anyMatch(taker -> taker.message().operation().hasReply() == operation.hasReply())) {
                providers.add(provider);
            }
        }
        return providers;
    }

    /**
     * The processes that the messages of a link must come from, or none if an open client sends them. A callback link
     * is bound to the process that it calls, also if that one sends nothing and so has no wire back.
     */
    public List<BpelProcess> clients(Outline outline, Port port) {
        End end = new End(outline.process(), port.link());
        List<BpelProcess> callers = incoming.getOrDefault(end, List.of()).stream()
                .filter(wire -> wire.carries(port.operation()))
                .map(Wire::caller)
                .distinct()
                .toList();
        if (!callers.isEmpty()) {
            return callers;
        }
        if (outline.creates(port)) {
            return List.of();
        }
        return outgoing.getOrDefault(end, List.of()).stream()
                .filter(wire -> isMute(wire.provider(), wire.providerLink()))
                .map(Wire::provider)
                .toList();
    }

    private boolean isMute(BpelProcess process, String link) {
        return !outline(process).invokesOn(link)
                && process.root().declarations().partnerLinks().stream()
                        .anyMatch(declared -> declared.name().equals(link) && declared.hasPartnerRole());
    }

    /**
     * Whether an instance, once started, needs no process but those that it starts and that are solitary too. Such
     * instances cannot disturb each other, so running them one after the other loses no behaviour.
     */
    public synchronized boolean isSolitary(Outline outline) {
        Boolean known = solitary.putIfAbsent(outline.process(), false);
        if (known != null) {
            return known;
        }
        boolean alone = !outline.recalls()
                && outline.ports().stream()
                        .noneMatch(port -> outline.continues(port)
                                && !clients(outline, port).isEmpty())
                && sends(outline).stream()
                        .flatMap(send -> send.providers().stream())
                        .allMatch(this::isService);
        solitary.put(outline.process(), alone);
        return alone;
    }

    /** Whether each message makes an instance of its own that needs nobody else. */
    public boolean isService(Provider provider) {
        return !provider.continues() && isSolitary(provider.outline());
    }

    /** Whether a running instance can wait for, or hold up, a process other than {@code partner}. */
    public boolean hasOtherPartner(BpelProcess process, BpelProcess partner) {
        Outline outline = outline(process);
        return outline.ports().stream()
                        .filter(outline::continues)
                        .flatMap(port -> clients(outline, port).stream())
                        .anyMatch(client -> !client.equals(partner))
                || sends(outline).stream()
                        .flatMap(send -> send.providers().stream())
                        .anyMatch(provider -> !provider.outline().process().equals(partner) && !isService(provider));
    }
}
