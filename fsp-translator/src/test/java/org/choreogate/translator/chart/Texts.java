package org.choreogate.translator.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.translator.chart.synthesis.Automata;
import org.choreogate.translator.chart.synthesis.Scenarios;
import org.choreogate.translator.chart.text.ChartReader;

/** Charts from short texts, and the runs of their models. */
final class Texts {
    private Texts() {}

    /** One diagram, with semicolons for line ends. */
    static String diagram(String name, String body) {
        return "@startuml " + name + "\n" + body.replace(";", "\n") + "\n@enduml\n";
    }

    static Charts puml(String... diagrams) {
        return ChartReader.read(List.of(new Deployment.TextFile("a.puml", String.join("", diagrams))));
    }

    static Charts msc(String text) {
        return ChartReader.read(List.of(new Deployment.TextFile("a.msc", text)));
    }

    static Scenarios models(Charts charts) {
        return Scenarios.of(charts, Limits.none());
    }

    /** The whole runs of up to eight messages, each as its messages' names. */
    static Set<String> runs(Charts charts) {
        Scenarios scenarios = models(charts);
        Set<String> runs = new TreeSet<>();
        collect(scenarios, 0, List.of(), runs);
        return runs;
    }

    static Set<String> runs(String body) {
        return runs(puml(diagram("Chart", body)));
    }

    private static void collect(Scenarios scenarios, int state, List<String> names, Set<String> runs) {
        if (scenarios.traces().automaton().isEnd(state)) {
            runs.add(String.join(" ", names));
        }
        for (int action = 0; action < scenarios.alphabet().size() && names.size() < 8; action++) {
            int next = Automata.next(scenarios.traces().automaton(), state, action);
            if (next != Automata.NOWHERE) {
                List<String> longer = new ArrayList<>(names);
                longer.add(scenarios.alphabet().messages().get(action).name());
                collect(scenarios, next, longer, runs);
            }
        }
    }
}
