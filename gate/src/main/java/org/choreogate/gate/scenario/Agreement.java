package org.choreogate.gate.scenario;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.Translator;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.ChartException;
import org.choreogate.translator.chart.Charts;
import org.choreogate.translator.chart.deployed.Binding;
import org.choreogate.translator.chart.synthesis.Automata;
import org.choreogate.translator.chart.synthesis.Scenarios;
import org.choreogate.translator.chart.text.ChartLibrary;

/**
 * The charts beside a deployment, in its terms.
 *
 * @param scenarios empty if there is no chart, or if one names what the deployment lacks
 */
public record Agreement(Binding binding, Optional<Scenarios> scenarios, List<Finding> findings) {
    /** Throws {@code LimitReached} if time or memory runs out. */
    public static Agreement read(Deployment deployment, Limits limits) throws UnusableInputException {
        try {
            Charts charts = ChartLibrary.of(deployment).all().scenarios();
            Binding binding = new Binding(charts, deployment, new Translator(deployment, false, Set.of()).lines());
            List<Finding> findings = new ArrayList<>(ChartFindings.skipped(charts));
            binding.mismatches()
                    .forEach(mismatch -> findings.add(new Finding(
                            mismatch.isUntaken() ? "never-received" : "unknown-label",
                            mismatch.text(),
                            mismatch.position(),
                            mismatch.subject(),
                            List.of())));
            if (binding.alphabet().size() == 0
                    || !binding.mismatches().stream().allMatch(Binding.Mismatch::isUntaken)) {
                return new Agreement(binding, Optional.empty(), findings);
            }
            Scenarios scenarios = new Scenarios(binding.charts(), binding.alphabet(), true, limits);
            findings.addAll(ChartFindings.of(scenarios));
            return new Agreement(binding, Optional.of(scenarios), findings);
        } catch (ChartException e) {
            throw new UnusableInputException(String.valueOf(e.getMessage()));
        }
    }

    /** The constraint of each negative scenario that the positive charts keep, over the public actions that it heeds. */
    public Map<Chart.Negative, Lts> constraints() {
        Map<Chart.Negative, Lts> constraints = new LinkedHashMap<>();
        scenarios.ifPresent(all -> all.constraints().forEach((negative, constraint) -> {
            if (all.contradiction(negative).isEmpty()) {
                constraints.put(negative, Automata.withoutIdleActions(constraint));
            }
        }));
        return constraints;
    }
}
