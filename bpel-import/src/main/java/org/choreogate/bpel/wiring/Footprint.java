package org.choreogate.bpel.wiring;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.lower.Link;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Wire;
import org.choreogate.bpel.settings.Settings;
import org.choreogate.bpel.wiring.Uses.Use;

/**
 * The keys at which a deployment can be wired to others: addresses, types, events and process names. Wherever {@link
 * Wiring} would lay a wire between two deployments, one calls or answers a key that the other provides.
 *
 * @param awaits the provided keys whose callers take part in conversations that they do not start
 * @param answers the keys of callbacks, which go to whichever caller provides them
 */
public record Footprint(Set<String> provides, Set<String> awaits, Set<String> calls, Set<String> answers) {
    /** Provided by a deployment with adaptations, which may apply to any other and make it call any other. */
    public static final String ADAPTATIONS = "adaptations";

    private static final String STAND_IN = "abstract ";
    private static final String PROCESS = "process ";

    /** @param hasProperties whether rules or thread pools that concern all of its callers come with it */
    public static Footprint of(
            List<Party> parties, Routes routes, Uses uses, List<Settings.Rewiring> overrides, boolean hasProperties) {
        Footprint keys = new Footprint(new TreeSet<>(), new TreeSet<>(), new TreeSet<>(), new TreeSet<>());
        Set<List<Object>> wiredWithin = new HashSet<>();
        for (Wire wire : new Wiring(parties, routes, Map.of(), uses).wires()) {
            if (!wire.provider().isAbstract()) {
                wiredWithin.add(List.of(wire.caller(), wire.callerLink()));
            }
        }
        Map<End, List<String>> addresses = routes.addressesOfListeners();
        for (Party party : parties) {
            (party.process().isAbstract() ? keys.calls : keys.provides).add(PROCESS + party.name());
            boolean startsTogether = startActivities(party.process().root()).count() > 1;
            for (Link link : party.links().values()) {
                End end = new End(party, link);
                if (end.takes()) {
                    List<String> taken = taken(end, addresses.getOrDefault(end, List.of()));
                    keys.provides.addAll(taken);
                    if (hasProperties || startsTogether || !uses.has(end, Use.STARTS)) {
                        keys.awaits.addAll(taken);
                    }
                }
                boolean publishes =
                        link.kind() == Link.Kind.EVENT || routes.reached(end).publishes();
                if (end.sends() && (publishes || !wiredWithin.contains(List.of(party.process(), link.name())))) {
                    keys.addSent(end, routes, uses);
                }
            }
        }
        keys.provides.addAll(routes.forwarded());
        keys.calls.addAll(routes.onward());
        for (Settings.Rewiring override : overrides) {
            Stream.concat(Stream.of(override.process()), override.targets().stream())
                    .map(name -> PROCESS + name.split("/", 2)[0])
                    .filter(key -> !keys.provides.contains(key))
                    .forEach(keys.calls::add);
        }
        return keys;
    }

    private static List<String> taken(End end, List<String> addresses) {
        List<String> keys = new ArrayList<>(addresses);
        if (end.link().kind() == Link.Kind.TOPOLOGY) {
            keys.add("topology " + end.party().name() + " " + end.name());
        }
        for (String type :
                types(end, end.link().myRole(), end.link().declaration().myPortType())) {
            keys.add(type);
            if (end.party().process().isAbstract()) {
                keys.add(STAND_IN + type);
            }
        }
        return keys;
    }

    private void addSent(End end, Routes routes, Uses uses) {
        boolean assigned = uses.has(end, Use.ASSIGNED);
        boolean callsBack = end.takes() ? uses.has(end, Use.ANSWERS) : assigned;
        (callsBack && assigned ? answers : calls).addAll(routes.targets(end));
        if (end.link().kind() == Link.Kind.TOPOLOGY) {
            calls.add("topology " + end.name() + " " + end.party().name());
        }
        boolean declared = end.link().kind() == Link.Kind.DECLARED;
        String prefix = declared && routes.isDescribed(end) && !assigned ? STAND_IN : "";
        for (String type :
                types(end, end.link().partnerRole(), end.link().declaration().partnerPortType())) {
            (declared && callsBack ? answers : calls).add(prefix + type);
        }
    }

    private static List<String> types(End end, String role, Optional<QName> portType) {
        return TypeMatches.keys(end, role, portType).stream()
                .map(key -> "type " + key.type() + " " + key.role())
                .toList();
    }

    /** Whether a message on the partner link can start the process. */
    public static boolean starts(BpelProcess process, String link) {
        return startActivities(process.root()).flatMap(List::stream).anyMatch(link::equals);
    }

    /** For each start activity, the partner links on which it waits. */
    private static Stream<List<String>> startActivities(Activity activity) {
        if (activity instanceof Activity.Receive receive && receive.createsInstance()) {
            return Stream.of(List.of(receive.message().partnerLink()));
        }
        if (activity instanceof Activity.Pick pick && pick.createsInstance()) {
            return Stream.of(pick.messages().stream()
                    .map(branch -> branch.message().partnerLink())
                    .toList());
        }
        return activity.children().stream().flatMap(Footprint::startActivities);
    }
}
