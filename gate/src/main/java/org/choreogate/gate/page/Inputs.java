package org.choreogate.gate.page;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Digests;
import org.choreogate.gate.party.Tie;
import org.choreogate.gate.party.Use;
import org.choreogate.gate.report.PlainText;

/** The digests by which readers can tell that a report is about their files. */
final class Inputs {
    private final Map<BpelProcess, Party> parties = new HashMap<>();
    private final SortedMap<String, String> files;
    private final Model.Input whole;

    Inputs(Deployment deployment) {
        deployment.origins().parties().forEach(party -> parties.put(party.process(), party));
        files = deployment.origins().digests();
        whole = new Model.Input(
                "The deployment as a whole",
                Digests.of(files.values().stream()
                        .sorted()
                        .map(digest -> digest + "\n")
                        .collect(Collectors.joining())));
    }

    List<Model.Input> ofOwner() {
        List<Model.Input> inputs = new ArrayList<>(List.of(whole));
        files.forEach((file, digest) -> inputs.add(new Model.Input(PlainText.of(file), digest)));
        return inputs;
    }

    /** Files go by what they are to the reader, not by their names. */
    List<Model.Input> ofPartner(Collection<Tie> ties) {
        Set<Model.Input> inputs = new LinkedHashSet<>(List.of(whole));
        for (Tie tie : ties) {
            Party party = Objects.requireNonNull(parties.get(tie.process()));
            inputs.add(new Model.Input(
                    PlainText.of("The process " + tie.name()), party.document().digest()));
            for (Use use : tie.uses()) {
                party.portType(use.link(), use.provides())
                        .map(type -> files.get(type.source().position().file()))
                        .ifPresent(digest -> inputs.add(new Model.Input(
                                PlainText.of("The WSDL that " + tie.name() + " has for " + tie.partner()), digest)));
            }
        }
        return List.copyOf(inputs);
    }
}
