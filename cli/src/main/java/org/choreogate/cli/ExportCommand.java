package org.choreogate.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.model.MonitorFile;
import org.choreogate.gate.Batch;
import org.choreogate.gate.Gate;
import org.choreogate.gate.behaviour.ChartExport;
import org.choreogate.gate.behaviour.FspExport;
import org.choreogate.gate.fsp.FspCheck;
import org.choreogate.gate.fsp.PromelaExport;
import org.choreogate.gate.monitor.MonitorExport;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.scenario.ScenarioCheck;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        description = "Print the model of a deployment for another tool.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  choreogate export wsdl-samples/marketplace --to fsp > marketplace.fsp",
            "  choreogate export diners.lts --to promela --target DINERS > diners.pml"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExportCommand implements Callable<Integer> {
    enum Format {
        FSP,
        PROMELA,
        PUML,
        MONITOR
    }

    @Spec
    CommandSpec command;

    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description = "A folder, an archive or a .bpel file; for promela also one .lts or .fsp file.")
    List<String> paths;

    @Option(
            names = "--to",
            required = true,
            paramLabel = "FORMAT",
            description =
                    "fsp: the model that check checks; promela: the same for SPIN; puml: a draft of its charts; monitor: the file for the CXF feature and replay.")
    Format format;

    @Option(
            names = "--target",
            paramLabel = "NAME",
            description = "For promela: one FSP process instead of each composite.")
    @Nullable
    String target;

    @Option(
            names = "--focus",
            paramLabel = "ADAPTATION",
            description = "For fsp: group the parties that this adaptation does not touch into one minimised machine.")
    @Nullable
    String focus;

    @Option(names = "--failures", description = CheckCommand.FAILURES)
    boolean failures;

    @Mixin
    LimitOptions limits;

    private volatile String model = "";

    @Override
    public Integer call() throws InterruptedException {
        if (target != null && format != Format.PROMELA) {
            throw new ParameterException(command.commandLine(), "--target goes with --to promela");
        }
        if (focus != null && format != Format.FSP) {
            throw new ParameterException(command.commandLine(), "--focus goes with --to fsp");
        }
        PrintWriter err = command.commandLine().getErr();
        List<Result> results = new ArrayList<>();
        try (ProgressLine progress = ProgressLine.start(err)) {
            limits.batch(progress).run(List.of(new Batch.Job(Gate.name(paths), this::export)), results::add);
        }
        Result result = results.get(0);
        command.commandLine().getOut().print(model);
        result.error().ifPresent(reason -> Main.complain(err, reason));
        result.unfinished().forEach(reason -> Main.complain(err, "the model is not complete: " + reason));
        return result.verdict().exitStatus();
    }

    /** The result says only whether the model is whole. */
    private List<Result> export(Limits bounds) {
        try {
            PromelaExport promela = new PromelaExport(Gate.name(paths), Optional.ofNullable(target), bounds);
            if (format == Format.PROMELA && paths.size() == 1 && paths.get(0).matches("(?is).*\\.(lts|fsp)")) {
                model = promela.ofFile();
                return result(List.of());
            }
            if (format == Format.FSP && paths.size() == 1 && ScenarioCheck.hasOnlyCharts(paths.get(0))) {
                model = ScenarioCheck.fsp(paths.get(0), bounds);
                return result(List.of());
            }
            Deployment deployment = Gate.read(paths);
            List<String> unfinished = new ArrayList<>(Gate.unchecked(deployment));
            model = switch (format) {
                case FSP, PROMELA -> {
                    FspExport fsp = focus == null
                            ? FspExport.of(deployment, failures, bounds)
                            : FspExport.around(focus, deployment, failures, bounds);
                    unfinished.addAll(fsp.unfinished());
                    yield format == Format.FSP ? fsp.text() : promela.ofText(fsp.text());
                }
                case PUML -> {
                    ChartExport draft = ChartExport.of(deployment, failures, bounds);
                    unfinished.addAll(draft.unfinished());
                    yield draft.text();
                }
                case MONITOR -> monitor(deployment, MonitorExport.of(deployment, bounds));
            };
            return result(unfinished);
        } catch (LimitReached e) {
            return result(List.of(FspCheck.describe(e.limit())));
        } catch (UnusableInputException e) {
            return List.of(Result.unusable(Gate.name(paths), String.valueOf(e.getMessage())));
        }
    }

    private String monitor(Deployment deployment, MonitorExport export) {
        if (!deployment.origins().adaptations().isEmpty()) {
            Main.complain(
                    command.commandLine().getErr(),
                    "a monitor file holds no adaptations; to apply them, give the proxy the deployment itself");
        }
        Stream.concat(export.gaps().stream(), export.remarks().stream())
                .forEach(remark -> Main.complain(command.commandLine().getErr(), remark));
        return MonitorFile.write(export.model()) + "\n";
    }

    private List<Result> result(List<String> unfinished) {
        return List.of(Result.ofDeployment(Gate.name(paths), List.of(), unfinished, List.of(), Stats.NONE));
    }
}
