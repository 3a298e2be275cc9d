package org.choreogate.gate.scenario;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.choreogate.bpel.Importer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.analysis.Question;
import org.choreogate.checker.analysis.Search;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.text.FspPrinter;
import org.choreogate.gate.Gate;
import org.choreogate.gate.behaviour.Phrases;
import org.choreogate.gate.fsp.FspCheck;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.ChartException;
import org.choreogate.translator.chart.Charts;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.synthesis.Alphabet;
import org.choreogate.translator.chart.synthesis.Automata;
import org.choreogate.translator.chart.synthesis.ScenarioFsp;
import org.choreogate.translator.chart.synthesis.Scenarios;
import org.choreogate.translator.chart.text.ChartReader;

/** Looks for deadlocks and implied scenarios in the FSP of some charts. */
public final class ScenarioCheck {
    private final Scenarios scenarios;
    private final Limits limits;
    private final List<Finding> findings = new ArrayList<>();
    private final List<Outcome> outcomes = new ArrayList<>();
    private Optional<List<Message>> implied = Optional.empty();

    private ScenarioCheck(Scenarios scenarios, Limits limits) {
        this.scenarios = scenarios;
        this.limits = limits;
    }

    /** @throws ChartException if the charts are wrong */
    public static Scenarios read(String path, Limits limits) throws UnusableInputException {
        Charts charts = ChartReader.read(Importer.chartFiles(Gate.parse(List.of(path))));
        if (Alphabet.messagesOf(charts.positives()).isEmpty()) {
            throw new UnusableInputException(path + ": holds no positive chart with a message (*.puml, *.msc)");
        }
        return Scenarios.of(charts, limits);
    }

    public static boolean hasOnlyCharts(String path) throws UnusableInputException {
        return Importer.hasOnlyCharts(Gate.parse(List.of(path)));
    }

    /** The FSP that {@link #check} explores. */
    public static String fsp(String path, Limits limits) throws UnusableInputException {
        try {
            return FspPrinter.print(ScenarioFsp.of(read(path, limits)));
        } catch (ChartException e) {
            throw new UnusableInputException(String.valueOf(e.getMessage()));
        }
    }

    /** @param listener is told of the implied scenario that is reported */
    public static Result check(String path, Limits limits, BiConsumer<Scenarios, List<Message>> listener) {
        try {
            ScenarioCheck check = new ScenarioCheck(read(path, limits), limits);
            Result result = check.run(path);
            check.implied.ifPresent(run -> listener.accept(check.scenarios, run));
            return result;
        } catch (UnusableInputException | ChartException e) {
            return Result.unusable(path, String.valueOf(e.getMessage()));
        } catch (LimitReached e) {
            return Result.ofDeployment(path, List.of(), List.of(FspCheck.describe(e.limit())), List.of(), Stats.NONE);
        }
    }

    private Result run(String path) {
        FspCompiler compiler = new FspCompiler(ScenarioFsp.of(scenarios), limits);
        shortest(compiler, ScenarioFsp.DEADLOCKS, Witness.Deadlock.class).ifPresent(run -> findings.add(deadlock(run)));
        implied = shortest(compiler, ScenarioFsp.IMPLIED, Witness.Failure.class);
        implied.ifPresent(run -> findings.add(implied(run)));
        findings.addAll(ChartFindings.of(scenarios));
        findings.addAll(ChartFindings.skipped(scenarios.charts()));
        Set<Message> drawn = Alphabet.messagesOf(scenarios.charts().positives());
        scenarios.constraints().keySet().forEach(negative -> noteIdle(negative, drawn));
        findings.sort(Comparator.comparing(Finding::severity));
        return Result.ofDeployment(
                path,
                findings,
                outcomes.stream()
                        .flatMap(outcome -> outcome.stoppedBy().stream())
                        .distinct()
                        .map(FspCheck::describe)
                        .toList(),
                List.of(),
                new Stats(
                        new Alphabet(drawn).parties().size(),
                        (int) drawn.stream()
                                .map(message -> List.of(message.from(), message.to()))
                                .distinct()
                                .count(),
                        outcomes.stream().mapToLong(Outcome::states).sum(),
                        outcomes.stream().mapToLong(Outcome::transitions).sum()));
    }

    private Optional<List<Message>> shortest(FspCompiler compiler, String target, Class<? extends Witness> kind) {
        Outcome outcome =
                Search.unreduced(compiler.compile(target).network(), new Question(Set.of(), Map.of()), limits);
        outcomes.add(outcome);
        return outcome.witnesses().stream()
                .filter(kind::isInstance)
                .map(witness -> scenarios.alphabet().read(witness.run().labels()))
                .min(Comparator.<List<Message>>comparingInt(List::size).thenComparing(Object::toString));
    }

    private Finding implied(List<Message> run) {
        Message last = run.get(run.size() - 1);
        return ChartFindings.withRun(
                "implied-scenario",
                "each party follows the charts, yet no chart has this run: neither " + last.from() + " nor " + last.to()
                        + " can tell that " + last.name() + " is out of place here",
                scenarios.positionOf(Optional.of(last)),
                run.toString(),
                run);
    }

    private Finding deadlock(List<Message> run) {
        List<String> ended = new ArrayList<>();
        List<String> stuck = new ArrayList<>();
        List<String> waits = new ArrayList<>();
        for (String party : new Alphabet(Alphabet.messagesOf(scenarios.charts().positives())).parties()) {
            int state = scenarios.stateAfter(party, run);
            if (scenarios.party(party).isEnd(state)) {
                ended.add(party);
            } else {
                stuck.add(party);
                waits.add(party + " " + waitOf(party, state));
            }
        }
        String others = ended.isEmpty()
                ? ""
                : ", while " + Phrases.and(ended) + (ended.size() == 1 ? " has" : " have") + " ended";
        return ChartFindings.withRun(
                "deadlock",
                "the charts can come to a stop: " + Phrases.and(waits) + others,
                scenarios.positionOf(ChartFindings.last(run)),
                "charts stop for " + stuck,
                run);
    }

    private String waitOf(String party, int state) {
        List<String> names = new ArrayList<>();
        Automata.forEachEdge(
                scenarios.party(party),
                state,
                (target, action) ->
                        names.add(scenarios.alphabet().messages().get(action).name()));
        return scenarios.stateLabels(party).entrySet().stream()
                .filter(label -> scenarios.stateAfter(party, label.getValue()) == state)
                .map(label -> "idles at " + label.getKey())
                .findFirst()
                .orElse(names.isEmpty() ? "is in a loop without messages" : "waits for " + Phrases.or(names));
    }

    /** A slip in a name would make a negative scenario say less than it seems to. */
    private void noteIdle(Chart.Negative negative, Set<Message> drawn) {
        List<String> absent = new ArrayList<>();
        Alphabet.messagesOf(List.of(negative)).stream()
                .filter(message -> !drawn.contains(message))
                .forEach(message -> absent.add(message.toString()));
        if (negative instanceof Chart.AfterUntil scoped) {
            scoped.extensions().stream()
                    .filter(name ->
                            drawn.stream().noneMatch(message -> message.name().equals(name)))
                    .forEach(absent::add);
        }
        if (!absent.isEmpty()) {
            findings.add(ChartFindings.unused(
                    "the negative scenario " + negative.name() + " names " + Phrases.and(absent)
                            + ", which no positive chart has",
                    negative.position(),
                    negative.name()));
        }
    }
}
