package org.choreogate.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Batch;
import org.choreogate.gate.fsp.FspCheck;
import org.choreogate.gate.query.Queries;
import org.choreogate.gate.result.Verdict;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "query",
        description = "Ask in CTL what a deployment can do, and get a run that shows it.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  choreogate query wsdl-samples/hotel --names",
            "  choreogate query wsdl-samples/hotel 'EF invoke_reservations_chain_findRoom'",
            "  choreogate query wsdl-samples/marketplace 'AG !deadlock' 'AF completed'",
            "",
            "Exit status: 0 all hold, 1 one does not, 2 unusable input, 3 inconclusive."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class QueryCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(index = "0", paramLabel = "PATH", description = "A folder, an archive, a .bpel file, or charts alone.")
    String path;

    @Parameters(index = "1..*", paramLabel = "QUERY", description = "A formula, such as 'AG (a -> AF b)'.")
    List<String> formulas = new ArrayList<>();

    @Option(names = "--names", description = "List the actions, activities and state labels that a query may name.")
    boolean listsNames;

    @Option(
            names = "--conversation",
            paramLabel = "PROCESS",
            description = "Only the conversation that starts at this process.")
    @Nullable
    String entry;

    @Option(names = "--failures", description = CheckCommand.FAILURES)
    boolean failures;

    @Mixin
    Checking checking = new Checking();

    @Override
    public Integer call() throws InterruptedException {
        if (listsNames != formulas.isEmpty()) {
            throw new ParameterException(command.commandLine(), "give either some queries or --names");
        }
        if (listsNames && command.commandLine().getParseResult().hasMatchedOption("--format")) {
            throw new ParameterException(command.commandLine(), "--names and --format do not go together");
        }
        Queries queries = new Queries(path, Optional.ofNullable(entry), failures);
        if (listsNames) {
            return listNames(queries);
        }
        return checking.run(formulas.stream()
                .map(formula -> new Batch.Job(path, limits -> List.of(queries.answer(formula, limits))))
                .toList());
    }

    private int listNames(Queries queries) {
        PrintWriter err = command.commandLine().getErr();
        try {
            queries.names(Limits.none().withTime(checking.limits.timeLimit))
                    .forEach(command.commandLine().getOut()::println);
            return 0;
        } catch (UnusableInputException e) {
            return Main.refuse(err, String.valueOf(e.getMessage()));
        } catch (LimitReached e) {
            Main.complain(err, FspCheck.describe(e.limit()));
            return Verdict.INCONCLUSIVE.exitStatus();
        }
    }
}
