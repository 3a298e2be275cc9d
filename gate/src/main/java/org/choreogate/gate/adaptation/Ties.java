package org.choreogate.gate.adaptation;

import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.engines.Origins;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.conformance.model.Signature;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;
import org.choreogate.translator.plan.Wiring;

/** The model knows a request's conversation by who started whom, and the proxy by keys. This tells if both agree. */
final class Ties {
    private final Directory directory;
    private final Wiring wiring;
    private final Map<Entries, Set<BpelProcess>> members = new LinkedHashMap<>();

    /** The requests that begin the conversations asked about, and whether each can only come first. */
    final Map<Endpoint, Boolean> openings = new LinkedHashMap<>();

    Ties(Directory directory) {
        this.directory = directory;
        wiring = directory.wiring();
        for (Entries entries : Entries.of(wiring)) {
            members.put(
                    entries,
                    entries.outlines().stream()
                            .flatMap(entry -> wiring.startedBy(entry).stream())
                            .map(Outline::process)
                            .collect(Collectors.toSet()));
        }
    }

    /** Whether the join point is only in conversations that have none of the heeded requests. */
    boolean isApart(Directory.Listing point, Collection<Endpoint> heeded) {
        List<Set<BpelProcess>> own =
                members.values().stream().filter(all -> isAmong(point, all)).toList();
        return !own.isEmpty()
                && heeded.stream()
                        .flatMap(endpoint -> directory.find(endpoint).stream())
                        .noneMatch(listing -> own.stream().anyMatch(all -> isAmong(listing, all)));
    }

    /** Why the proxy would not find the join point and the heeded requests to be of one conversation. */
    Optional<String> gap(Directory.Listing point, Collection<Endpoint> heeded) {
        Optional<String> gap = Optional.empty();
        for (Map.Entry<Entries, Set<BpelProcess>> conversation : members.entrySet()) {
            List<Directory.Listing> own = directory.all().stream()
                    .filter(listing -> isAmong(listing, conversation.getValue()))
                    .toList();
            if (own.contains(point)) {
                List<Directory.Listing> needed = own.stream()
                        .filter(listing -> listing.equals(point) || heeded.contains(listing.endpoint()))
                        .toList();
                Optional<String> here = gap(conversation.getKey(), own, needed);
                gap = gap.or(() -> here);
            }
        }
        return gap;
    }

    /** A process's request is of its sender's conversation, though other processes may call the same provider. */
    private static boolean isAmong(Directory.Listing listing, Set<BpelProcess> processes) {
        return (listing.senders().isEmpty() ? listing.receivers() : listing.senders())
                .stream().map(Origins.Role::process).anyMatch(processes::contains);
    }

    private Optional<String> gap(Entries entries, List<Directory.Listing> own, List<Directory.Listing> needed) {
        Optional<String> gap =
                Optional.of("follows the conversations of " + entries.name() + ", which no request begins");
        boolean isFirst = true;
        for (Outline entry : entries.outlines()) {
            for (Directory.Listing start : own) {
                Optional<Port> port = start.receivers().stream()
                        .filter(role -> role.process().equals(entry.process()))
                        .map(role -> new Port(role.link(), start.signature().operation()))
                        .filter(found -> entry.creates(found)
                                && wiring.clients(entry, found).isEmpty())
                        .findFirst();
                if (port.isPresent()) {
                    boolean isAlone =
                            entries.outlines().size() == 1 && !entry.hasSeveralStarts() && !entry.continues(port.get());
                    openings.merge(start.endpoint(), isAlone, Boolean::logicalAnd);
                    gap = isFirst || gap.isEmpty() ? untied(start, isAlone, own, needed) : gap;
                    isFirst = false;
                }
            }
        }
        return gap;
    }

    /** An open client knows the keys of the first reply, but a process may well send before it gives that. */
    private static Optional<String> untied(
            Directory.Listing start, boolean isAlone, List<Directory.Listing> own, List<Directory.Listing> needed) {
        Set<String> asked = keys(start.signature().requests());
        Set<String> told = keys(start.signature().responses());
        told.addAll(asked);
        List<Directory.Listing> others =
                own.stream().filter(listing -> !listing.equals(start)).toList();
        List<Endpoint> untied = needed.stream()
                .filter(listing -> !(isAlone && listing.equals(start)))
                .filter(listing -> Collections.disjoint(
                        keys(listing.signature().requests()),
                        learnt(listing.senders().isEmpty() ? told : asked, others)))
                .map(Directory.Listing::endpoint)
                .toList();
        return untied.isEmpty()
                ? Optional.empty()
                : Optional.of("depends on the conversation so far, but no correlation property ties "
                        + Hazards.list(untied) + " to " + start.endpoint()
                        + ", which begins it; give their messages aliases of one property");
    }

    /** A conversation learns all keys of an exchange whose request has a key that it knows. */
    private static Set<String> learnt(Set<String> first, List<Directory.Listing> operations) {
        Set<String> known = new HashSet<>(first);
        for (int size = -1; size < known.size(); ) {
            size = known.size();
            for (Directory.Listing operation : operations) {
                Signature signature = operation.signature();
                if (!Collections.disjoint(known, keys(signature.requests()))) {
                    Stream.of(signature.requests(), signature.responses()).forEach(forms -> known.addAll(keys(forms)));
                }
            }
        }
        return known;
    }

    private static Set<String> keys(List<Signature.Form> forms) {
        return forms.stream()
                .flatMap(form -> form.keys().stream())
                .map(Signature.KeyRule::type)
                .collect(Collectors.toCollection(HashSet::new));
    }
}
