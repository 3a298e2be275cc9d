package org.choreogate.gate.party;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.PartnerLink;
import org.choreogate.bpel.settings.PolicySettings;
import org.choreogate.bpel.settings.SettingsException;

/** The parties of a deployment and their organizations. A party is a process, or an open partner named by its link. */
public final class Roster {
    private final Map<BpelProcess, List<Tie>> ties = new LinkedHashMap<>();
    private final Set<String> processes = new LinkedHashSet<>();
    private final Set<String> openNames;
    private final List<PolicySettings.Member> members;
    private final Map<String, String> declared = new HashMap<>();

    /** The operations between a process and a partner, under both orders of their names. */
    private final Map<List<String>, Set<String>> operations = new HashMap<>();

    /** By process, link and operation. */
    private final Map<List<String>, Set<String>> partners = new HashMap<>();

    public Roster(Deployment deployment) {
        members = deployment.origins().policy().members();
        members.forEach(member -> declared.put(member.party(), member.organization()));
        Uses.of(deployment).forEach((process, uses) -> {
            String name = process.toString();
            processes.add(name);
            Map<String, List<Use>> byPartner = new LinkedHashMap<>();
            for (Use use : uses) {
                byPartner
                        .computeIfAbsent(use.partner(), key -> new ArrayList<>())
                        .add(use);
                add(operations, List.of(name, use.partner()), use.name());
                add(operations, List.of(use.partner(), name), use.name());
                add(partners, List.of(name, use.link(), use.name()), use.partner());
            }
            List<Tie> own = new ArrayList<>();
            byPartner.forEach((partner, shared) -> own.add(new Tie(process, partner, shared)));
            ties.put(process, own);
        });
        Map<String, List<Tie>> open = new HashMap<>();
        ties().stream().filter(Tie::isOpen).forEach(tie -> open.computeIfAbsent(tie.partner(), key -> new ArrayList<>())
                .add(tie));
        openNames = open.keySet();
        open.forEach((name, namesakes) -> {
            if (!declared.containsKey(name) && !areOneParty(namesakes)) {
                namesakes.stream()
                        .map(tie -> tie.name() + "/" + name)
                        .forEach(party -> declared.putIfAbsent(party, party));
            }
        });
    }

    /**
     * Many processes have a link named {@code client}, and their clients must not read each other's reports. Links of
     * one name are taken for one party only if all just call it, on the same port type, and no process has that name.
     */
    private boolean areOneParty(List<Tie> namesakes) {
        Tie first = namesakes.get(0);
        if (processes.contains(first.partner())) {
            return false;
        }
        return namesakes.stream().allMatch(tie -> tie.name().equals(first.name()))
                || namesakes.stream()
                        .allMatch(tie -> tie.uses().stream().noneMatch(Use::starts)
                                && calledType(tie).isPresent()
                                && calledType(tie).equals(calledType(first)));
    }

    private static Optional<QName> calledType(Tie tie) {
        return tie.process().root().declarations().partnerLinks().stream()
                .filter(link -> link.name().equals(tie.partner()))
                .findFirst()
                .flatMap(PartnerLink::partnerPortType);
    }

    private static void add(Map<List<String>, Set<String>> sets, List<String> key, String value) {
        sets.computeIfAbsent(key, unused -> new LinkedHashSet<>()).add(value);
    }

    /** @throws SettingsException if an organization names no party, or has the name of a party outside it */
    public void validate() throws SettingsException {
        Set<String> parties = new LinkedHashSet<>(processes);
        Set<String> known = new LinkedHashSet<>(processes);
        for (Tie tie : ties()) {
            if (tie.isOpen()) {
                parties.add(tie.partner());
                known.add(tie.partner());
                known.add(tie.name() + "/" + tie.partner());
            }
        }
        for (PolicySettings.Member member : members) {
            SettingsException.require("party", member.party(), known, member.position());
            if (parties.contains(member.organization()) && !declared.containsKey(member.organization())) {
                throw new SettingsException(
                        "a party is named " + member.organization() + " too; list it, or rename the organization",
                        member.position());
            }
        }
    }

    public List<Tie> ties() {
        return ties.values().stream().flatMap(List::stream).toList();
    }

    public List<Tie> ties(BpelProcess process) {
        return ties.getOrDefault(process, List.of());
    }

    public Set<String> processes() {
        return Collections.unmodifiableSet(processes);
    }

    /** The organization of a process, or of an open partner wherever it appears. */
    public String organizationOf(String party) {
        return declared.getOrDefault(party, party);
    }

    /** The organization of a party in its dealings with another. An open link may have one for each process. */
    public String organizationOf(String party, String other) {
        boolean isStranger = openNames.contains(party)
                && !declared.containsKey(party)
                && !processes.contains(party)
                && !operations.containsKey(List.of(other, party));
        String qualified = other + "/" + party;
        return declared.getOrDefault(qualified, isStranger ? qualified : organizationOf(party));
    }

    /**
     * The two parties of an exchange, if they have this operation. Where a process was checked without its partner,
     * the partner goes by the link's name, and is given its own here.
     */
    public Optional<List<String>> exchange(String one, String other, String operation) {
        if (operations.getOrDefault(List.of(one, other), Set.of()).contains(operation)) {
            return Optional.of(List.of(one, other));
        }
        return behind(one, other, operation)
                .map(partner -> List.of(one, partner))
                .or(() -> behind(other, one, operation).map(partner -> List.of(partner, other)));
    }

    private Optional<String> behind(String process, String link, String operation) {
        Set<String> found = partners.getOrDefault(List.of(process, link, operation), Set.of());
        return found.size() == 1 ? found.stream().findFirst() : Optional.empty();
    }
}
