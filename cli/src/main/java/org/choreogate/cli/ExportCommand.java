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
import org.choreogate.gate.export.ModelExport;
import org.choreogate.gate.fsp.FspCheck;
import org.choreogate.gate.fsp.PromelaExport;
import org.choreogate.gate.monitor.MonitorExport;
import org.choreogate.gate.result.Finding;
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
            "  choreogate export wsdl-samples/marketplace --to dot | dot -Tsvg > marketplace.svg",
            "  choreogate export wsdl-samples/async-order --to uppaal --trace traffic.jsonl > order.xtr",
            "  choreogate export diners.lts --to promela --target DINERS > diners.pml"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExportCommand implements Callable<Integer> {
    enum Format {
        FSP,
        PROMELA,
        DOT,
        CCS,
        UPPAAL,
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
                    "fsp: the model that check checks; promela: the same for SPIN; dot, ccs and uppaal: for Graphviz, the Concurrency Workbench and UPPAAL; puml: a draft of its charts; monitor: the file for the CXF feature and replay.")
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

    @Option(
            names = "--conversation",
            paramLabel = "PROCESS",
            description = "For dot, ccs and uppaal: only the conversation that starts at this process.")
    @Nullable
    String entry;

    @Option(
            names = "--trace",
            paramLabel = "LOG",
            description =
                    "For uppaal: print this recorded conversation as a trace of the model, in place of the model.")
    @Nullable
    String log;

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
        if (entry != null && !List.of(Format.DOT, Format.CCS, Format.UPPAAL).contains(format)) {
            throw new ParameterException(command.commandLine(), "--conversation goes with --to dot, ccs or uppaal");
        }
        if (log != null && format != Format.UPPAAL) {
            throw new ParameterException(command.commandLine(), "--trace goes with --to uppaal");
        }
        PrintWriter err = command.commandLine().getErr();
        List<Result> results = new ArrayList<>();
        try (ProgressLine progress = ProgressLine.start(err)) {
            limits.batch(progress).run(List.of(new Batch.Job(Gate.name(paths), this::export)), results::add);
        }
        Result result = results.get(0);
        command.commandLine().getOut().print(model);
        result.error().ifPresent(reason -> Main.complain(err, reason));
        result.findings().forEach(finding -> Main.complain(err, finding.position() + ": " + finding.message()));
        result.unfinished().forEach(reason -> Main.complain(err, "the model is not complete: " + reason));
        return result.verdict().exitStatus();
    }

    /** The result says only whether the model is whole, and whether it has the recorded conversation. */
    private List<Result> export(Limits bounds) {
        try {
            return switch (format) {
                case FSP, PROMELA -> fsp(bounds);
                case DOT, CCS, UPPAAL -> machines(bounds);
                case PUML -> {
                    Deployment deployment = Gate.read(paths);
                    ChartExport draft = ChartExport.of(deployment, failures, bounds);
                    yield result(draft.text(), deployment, draft.unfinished());
                }
                case MONITOR -> {
                    Deployment deployment = Gate.read(paths);
                    yield result(monitor(deployment, MonitorExport.of(deployment, bounds)), deployment, List.of());
                }
            };
        } catch (LimitReached e) {
            return result("", List.of(), List.of(FspCheck.describe(e.limit())));
        } catch (UnusableInputException e) {
            return List.of(Result.unusable(Gate.name(paths), String.valueOf(e.getMessage())));
        }
    }

    private List<Result> fsp(Limits bounds) throws UnusableInputException {
        PromelaExport promela = new PromelaExport(Gate.name(paths), Optional.ofNullable(target), bounds);
        if (format == Format.PROMELA && paths.size() == 1 && paths.get(0).matches("(?is).*\\.(lts|fsp)")) {
            return result(promela.ofFile(), List.of(), List.of());
        }
        if (format == Format.FSP && paths.size() == 1 && ScenarioCheck.hasOnlyCharts(paths.get(0))) {
            return result(ScenarioCheck.fsp(paths.get(0), bounds), List.of(), List.of());
        }
        Deployment deployment = Gate.read(paths);
        FspExport fsp = focus == null
                ? FspExport.of(deployment, failures, bounds)
                : FspExport.around(focus, deployment, failures, bounds);
        return result(format == Format.FSP ? fsp.text() : promela.ofText(fsp.text()), deployment, fsp.unfinished());
    }

    private List<Result> machines(Limits bounds) throws UnusableInputException {
        ModelExport export = new ModelExport(paths, Optional.ofNullable(entry), failures, bounds);
        ModelExport.Exported exported =
                log == null ? export.to(ModelExport.Format.valueOf(format.name())) : export.trace(log);
        exported.remarks().forEach(remark -> Main.complain(command.commandLine().getErr(), remark));
        return result(exported.text(), exported.findings(), exported.unfinished());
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

    private List<Result> result(String text, Deployment deployment, List<String> unfinished) {
        return result(
                text,
                List.of(),
                Stream.concat(Gate.unchecked(deployment).stream(), unfinished.stream())
                        .toList());
    }

    private List<Result> result(String text, List<Finding> findings, List<String> unfinished) {
        model = text;
        return List.of(Result.ofDeployment(Gate.name(paths), findings, unfinished, List.of(), Stats.NONE));
    }
}
