package org.choreogate.gate.query;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.ctl.Ctl;
import org.choreogate.checker.ctl.CtlCheck;
import org.choreogate.checker.ctl.CtlException;
import org.choreogate.checker.ctl.CtlParser;
import org.choreogate.checker.ctl.Truth;
import org.choreogate.gate.Gate;
import org.choreogate.gate.fsp.FspCheck;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.scenario.ScenarioCheck;
import org.choreogate.translator.chart.ChartException;

/**
 * Answers queries about a deployment, or about a folder of charts.
 *
 * @param entry the process whose conversation alone is meant
 * @param failures whether one invoke or assign of a run may fail
 */
public record Queries(String path, Optional<String> entry, boolean failures) {
    /** Every name that a query may use, one a line. Throws {@code LimitReached} if time or memory runs out. */
    public List<String> names(Limits limits) throws UnusableInputException {
        return topic(limits).vocabulary().lines();
    }

    /** The result has the query as its target, and passes if that holds. */
    public Result answer(String query, Limits limits) {
        try {
            Topic topic = topic(limits);
            Ctl formula = CtlParser.parse(query, topic.vocabulary()::atom);
            return answer(query, formula, topic.scenes(formula.atoms()), limits);
        } catch (CtlException e) {
            return unusable(query, "in the query " + query + ": " + e.getMessage());
        } catch (UnusableInputException | ChartException e) {
            return unusable(query, String.valueOf(e.getMessage()));
        } catch (LimitReached e) {
            return Result.ofTarget(path, query, List.of(), List.of(FspCheck.describe(e.limit())), Stats.NONE);
        }
    }

    private Result unusable(String query, String reason) {
        return new Result(path, Optional.of(query), List.of(), List.of(), Optional.of(reason), List.of(), Stats.NONE);
    }

    private Result answer(String query, Ctl formula, Topic.Scenes all, Limits limits) {
        List<Topic.Scene> scenes = all.scenes();
        CtlCheck check = new CtlCheck(
                scenes.stream().map(Topic.Scene::subject).toList(),
                all.missing().isEmpty(),
                limits);
        CtlCheck.Answer answer = check.answer(formula);
        Stats stats = new Stats(0, 0, check.states(), check.transitions());
        if (answer.truth() != Truth.UNKNOWN) {
            return Result.ofTarget(path, query, Answers.findings(query, formula, answer, scenes), List.of(), stats);
        }
        Set<String> unfinished = new LinkedHashSet<>(all.missing());
        check.stoppedBy().forEach(limit -> unfinished.add(FspCheck.describe(limit)));
        for (int number : check.doubtful()) {
            Topic.Scene scene = scenes.get(number);
            unfinished.add("the answer depends on runs of " + scene.name() + " that are beyond the model's bounds"
                    + (scene.bound().isEmpty() ? "" : ": " + scene.bound()));
        }
        return Result.ofTarget(path, query, List.of(), List.copyOf(unfinished), stats);
    }

    private Topic topic(Limits limits) throws UnusableInputException {
        if (!ScenarioCheck.hasOnlyCharts(path)) {
            return new DeploymentTopic(Gate.read(List.of(path)), entry, failures, limits);
        } else if (entry.isPresent()) {
            throw new UnusableInputException(path + ": holds only charts, which have no conversations to choose from");
        }
        try {
            return new ChartTopic(ScenarioCheck.read(path, limits), limits);
        } catch (ChartException e) {
            throw new UnusableInputException(String.valueOf(e.getMessage()));
        }
    }
}
