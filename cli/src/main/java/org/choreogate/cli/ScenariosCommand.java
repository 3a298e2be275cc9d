package org.choreogate.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Batch;
import org.choreogate.gate.result.Verdict;
import org.choreogate.gate.scenario.Elicitation;
import org.choreogate.gate.scenario.ScenarioCheck;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.synthesis.Scenarios;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "scenarios",
        description = "Check sequence charts on their own, for deadlocks and implied scenarios.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  choreogate scenarios chart-samples/boiler",
            "  choreogate scenarios my-charts --reject",
            "",
            Main.EXIT_STATUSES
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ScenariosCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "PATH", description = "A folder, an archive, or one .puml or .msc file.")
    String path;

    @Option(names = "--reject", description = "Add the implied scenario to the folder as a negative chart.")
    boolean rejects;

    @Option(names = "--accept", description = "Add the implied scenario to the folder as a positive chart.")
    boolean accepts;

    @Mixin
    Checking checking;

    private volatile String outcome = "there is no implied scenario, so nothing was written";
    private volatile boolean hasFailed;

    @Override
    public Integer call() throws InterruptedException {
        if (rejects && accepts) {
            throw new ParameterException(command.commandLine(), "give either --reject or --accept");
        }
        if ((rejects || accepts) && new File(path).isFile()) {
            throw new ParameterException(
                    command.commandLine(), "--reject and --accept add a file to the charts, so give their folder");
        }
        int status = checking.run(List.of(new Batch.Job(
                path,
                limits -> List.of(ScenarioCheck.check(
                        path, limits, (scenarios, implied) -> write(scenarios, implied, limits))))));
        if ((rejects || accepts) && status != Verdict.ERROR.exitStatus()) {
            Main.complain(command.commandLine().getErr(), outcome);
        }
        return hasFailed ? Verdict.ERROR.exitStatus() : status;
    }

    private void write(Scenarios scenarios, List<Message> implied, Limits limits) {
        try {
            if (rejects || accepts) {
                Path folder = Path.of(path);
                Path file = rejects
                        ? Elicitation.reject(folder, scenarios, implied)
                        : Elicitation.accept(folder, scenarios, implied, limits);
                outcome = "wrote " + file + "; check again for the next implied scenario";
            }
        } catch (IOException e) {
            hasFailed = true;
            outcome = "the chart could not be written: " + e.getMessage();
        }
    }
}
