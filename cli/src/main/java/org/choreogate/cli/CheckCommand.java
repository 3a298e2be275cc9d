package org.choreogate.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.choreogate.gate.Batch;
import org.choreogate.gate.Inquiry;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Check folders, archives or .bpel files as one deployment.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  choreogate check wsdl-samples/marketplace",
            "  choreogate check shop.zip partners/bank.zip",
            "  choreogate check --each --format json deployments/*",
            "  choreogate check shop --against released/shop.zip --format sarif=gate.sarif",
            "  choreogate check --failures --time-limit 30m .",
            "",
            Main.EXIT_STATUSES
        })
final class CheckCommand implements Callable<Integer> {
    static final String FAILURES = "Let any invoke and any assign fail, to show what one outage would leave hanging.";
    static final String AGAINST = "The old version: say what has changed, and which partners that breaks.";

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "A folder, an archive or a .bpel file.")
    List<String> paths = new ArrayList<>();

    @Option(names = "--each", description = "Check every path as a deployment of its own.")
    boolean each;

    @Option(names = "--against", paramLabel = "OLD", description = AGAINST)
    List<String> oldPaths = new ArrayList<>();

    @Option(names = "--failures", description = FAILURES)
    boolean failures;

    @Mixin
    Checking checking = new Checking();

    @Override
    public Integer call() throws InterruptedException {
        if (each && !oldPaths.isEmpty()) {
            throw new ParameterException(checking.command.commandLine(), "--against takes one deployment, not --each");
        }
        return checking.run(each ? paths.stream().map(List::of).map(this::job).toList() : List.of(job(paths)));
    }

    private Batch.Job job(List<String> deployment) {
        return new Inquiry(deployment, oldPaths, failures).job(false);
    }
}
