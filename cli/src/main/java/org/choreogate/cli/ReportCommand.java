package org.choreogate.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Inquiry;
import org.choreogate.gate.result.Result;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Check a deployment, and write a report for its owner and one for each partner.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  choreogate report wsdl-samples/marketplace-no-reply --out reports",
            "  choreogate report shop --against released/shop.zip --out reports",
            "",
            Main.EXIT_STATUSES
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ReportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PATH", arity = "1..*", description = "A folder, an archive or a .bpel file.")
    List<String> paths;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "The folder for index.html and PARTY.html.")
    Path folder;

    @Option(names = "--against", paramLabel = "OLD", description = CheckCommand.AGAINST)
    List<String> oldPaths = new ArrayList<>();

    @Option(names = "--failures", description = CheckCommand.FAILURES)
    boolean failures;

    @Mixin
    Checking checking;

    @Override
    public Integer call() throws InterruptedException {
        Inquiry inquiry = new Inquiry(paths, oldPaths, failures);
        return checking.run(List.of(inquiry.job(true)), result -> {
            Result reported = inquiry.report(result, folder, Limits.none().withTime(checking.limits.timeLimit));
            if (reported.error().isEmpty()) {
                Main.complain(
                        checking.command.commandLine().getErr(),
                        "wrote the reports; start at " + folder.resolve("index.html"));
            }
            return reported;
        });
    }
}
