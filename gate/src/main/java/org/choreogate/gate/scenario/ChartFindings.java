package org.choreogate.gate.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.Charts;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.synthesis.Scenarios;
import org.choreogate.translator.chart.synthesis.TraceModel;

/** What can be said of charts whether or not a deployment lies beside them. */
public final class ChartFindings {
    private ChartFindings() {}

    public static List<Finding> skipped(Charts charts) {
        List<Finding> findings = new ArrayList<>();
        for (Charts.Skipped diagram : charts.skipped()) {
            findings.add(unused(
                    "the diagram is " + diagram.what() + ", and was passed over",
                    diagram.position(),
                    "diagram " + (findings.size() + 1)));
        }
        return findings;
    }

    public static List<Finding> of(Scenarios scenarios) {
        List<Finding> findings = new ArrayList<>();
        for (Chart.Negative negative : scenarios.constraints().keySet()) {
            scenarios
                    .contradiction(negative)
                    .ifPresent(run -> findings.add(withRun(
                            "inconsistent-scenarios",
                            "the negative scenario " + negative.name() + " forbids "
                                    + negative.proscribed().message() + " in a run that the positive charts show",
                            negative.proscribed().position(),
                            negative.name(),
                            run)));
        }
        for (Chart chart : scenarios.unused()) {
            findings.add(unused(
                    "no run gets to the chart " + chart.name() + ", by a high-level chart or by state labels",
                    chart.position(),
                    chart.name()));
        }
        scenarios
                .traces()
                .bound()
                .ifPresent(bound -> findings.add(withRun(
                        "bounded-check",
                        "the trace model is not finite, since some parties can go round a loop ever further ahead of others;"
                                + " runs were compared up to " + bound.run().size() + " messages"
                                + (bound.isByRounds()
                                        ? ", and further while nobody is more than " + TraceModel.MOST_ROUNDS
                                                + " rounds ahead"
                                        : ""),
                        scenarios.positionOf(last(bound.run())),
                        "trace model",
                        bound.run())));
        return findings;
    }

    static Finding unused(String message, Position position, String subject) {
        return new Finding("unused-chart", message, position, subject, List.of());
    }

    public static Finding withRun(String rule, String message, Position position, String subject, List<Message> run) {
        List<Step> trace = run.stream()
                .map(sent -> new Step(
                        sent.from(), sent.to(), sent.name(), sent.isReply() ? Step.Kind.RESPONSE : Step.Kind.REQUEST))
                .toList();
        List<String> parties =
                last(run).map(sent -> List.of(sent.from(), sent.to())).orElse(List.of());
        return new Finding(rule, message, position, subject, parties, List.of(), List.of(), trace);
    }

    public static Optional<Message> last(List<Message> run) {
        return run.isEmpty() ? Optional.empty() : Optional.of(run.get(run.size() - 1));
    }
}
