package org.choreogate.gate.query;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.choreogate.checker.ctl.Subject;
import org.choreogate.translator.chart.Element;
import org.choreogate.translator.chart.synthesis.Alphabet;
import org.choreogate.translator.chart.synthesis.Scenarios;

/** The state labels of charts as atoms. A party is at a label while its messages so far can have brought it there. */
final class StateLabels {
    private StateLabels() {}

    static void addTo(Vocabulary vocabulary, Scenarios scenarios) {
        for (Element.StateLabel label : labels(scenarios)) {
            vocabulary.add(
                    atom(label.party(), label.state()),
                    "the state label in " + label.position(),
                    label.party() + "." + label.state(),
                    label.state());
        }
    }

    /** One for each party that has a label among the atoms. */
    static List<Subject.Watcher> watchers(Scenarios scenarios, Set<String> atoms) {
        Map<String, Set<String>> wanted = new TreeMap<>();
        for (Element.StateLabel label : labels(scenarios)) {
            String atom = atom(label.party(), label.state());
            if (atoms.contains(atom)) {
                wanted.computeIfAbsent(label.party(), party -> new HashSet<>()).add(atom);
            }
        }
        Alphabet alphabet = scenarios.alphabet();
        List<Subject.Watcher> watchers = new ArrayList<>();
        wanted.forEach((party, own) -> watchers.add(new Subject.Watcher(
                scenarios.partyWithLabels(party, state -> atom(party, state)),
                Alphabet.messagesOf(scenarios.charts().positives()).stream()
                        .filter(message -> message.involves(party))
                        .map(message -> alphabet.labels().get(alphabet.numberOf(message)))
                        .collect(Collectors.toSet()),
                own)));
        return watchers;
    }

    private static List<Element.StateLabel> labels(Scenarios scenarios) {
        return scenarios.charts().positives().stream()
                .flatMap(chart -> chart.all(Element.StateLabel.class).stream())
                .toList();
    }

    private static String atom(String party, String state) {
        return party + "@" + state;
    }
}
