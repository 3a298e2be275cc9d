package org.choreogate.bpel.wiring;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.choreogate.bpel.files.Nearest;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.settings.Settings;
import org.choreogate.bpel.settings.SettingsException;

/** Resolves the names in the wiring that the user wrote down. */
public final class Overrides {
    private final Map<String, Nearest<Party>> byName = new TreeMap<>();

    private Overrides(List<Party> parties) {
        for (Party party : parties) {
            byName.computeIfAbsent(party.name(), name -> new Nearest<>())
                    .put(party.document().file(), party);
        }
    }

    /** @param incomplete whether some process could not be read, which then explains a name that fits none */
    public static Map<End, List<End>> resolve(List<Settings.Rewiring> wiring, List<Party> parties, boolean incomplete)
            throws SettingsException {
        Overrides overrides = new Overrides(wiring.isEmpty() ? List.of() : parties);
        Map<End, List<End>> resolved = new HashMap<>();
        for (Settings.Rewiring entry : wiring) {
            if (incomplete && !overrides.byName.containsKey(entry.process())) {
                continue;
            }
            for (Party party : overrides.versions(entry.process(), entry).around(entry.file())) {
                End from = link(party, entry.partnerLink(), End::sends, entry);
                List<End> targets = new ArrayList<>();
                for (String target : entry.targets()) {
                    if (!incomplete || overrides.byName.containsKey(target.split("/", 2)[0])) {
                        targets.add(overrides.target(from, target, entry));
                    }
                }
                resolved.put(from, targets);
            }
        }
        return resolved;
    }

    private Nearest<Party> versions(String name, Settings.Rewiring entry) throws SettingsException {
        Nearest<Party> found = byName.get(name);
        if (found == null) {
            throw SettingsException.unknown("process", name, byName.keySet(), entry.position());
        }
        return found;
    }

    private End target(End from, String target, Settings.Rewiring entry) throws SettingsException {
        String[] names = target.split("/", 2);
        Party party =
                versions(names[0], entry).to(from.party().document().file()).orElse(from.party());
        if (names.length == 2) {
            return link(party, names[1], End::takes, entry);
        }
        List<End> listening = End.declared(party).stream().filter(End::takes).toList();
        List<End> fitting = listening.size() == 1 ? listening : new TypeMatches(List.of(party)).of(from);
        if (fitting.size() != 1) {
            throw new SettingsException(
                    "say which partner link of " + party.name() + " is meant; it takes messages on " + listening,
                    entry.position());
        }
        return fitting.get(0);
    }

    private static End link(Party party, String name, Predicate<End> fits, Settings.Rewiring entry)
            throws SettingsException {
        List<End> ends = End.declared(party).stream().filter(fits).toList();
        Optional<End> named = End.of(party, name);
        if (named.isPresent() && !ends.contains(named.get())) {
            String lacks = named.get().sends() ? "myRole" : "partnerRole";
            throw new SettingsException("the partner link " + named.get() + " has no " + lacks, entry.position());
        }
        return named.orElseThrow(() -> SettingsException.unknown(
                "partner link of " + party.name(),
                name,
                ends.stream().map(End::name).toList(),
                entry.position()));
    }
}
