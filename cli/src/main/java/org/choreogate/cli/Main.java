package org.choreogate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.choreogate.gate.Batch;
import org.choreogate.gate.Mishap;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.result.Verdict;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. */
@Command(
        name = "choreogate",
        description = "Checks how the processes of a BPEL deployment behave together.",
        versionProvider = Main.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "",
            "Examples:",
            "  choreogate check wsdl-samples/marketplace",
            "  choreogate check --each --format json deployments/*.zip",
            "  choreogate explain deadlock",
            "",
            Main.EXIT_STATUSES
        })
public final class Main {
    static final String EXIT_STATUSES = "Exit status: 0 pass or annotate, 1 block, 2 unusable input, 3 inconclusive.";

    private static final List<Class<?>> COMMANDS = List.of(
            CheckCommand.class,
            ReportCommand.class,
            ExplainCommand.class,
            ExportCommand.class,
            QueryCommand.class,
            FspCommand.class,
            ScenariosCommand.class,
            SimulateCommand.class,
            ReplayCommand.class,
            ProxyCommand.class,
            MonitorCommand.class,
            ServeCommand.class,
            DeployCommand.class,
            CanDeployCommand.class,
            CompletionCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) throws InterruptedException {
        System.exit(run(
                new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8),
                new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                arguments));
    }

    /** Runs one command and returns its exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) throws InterruptedException {
        FutureTask<Integer> command = new FutureTask<>(() -> execute(out, err, arguments));
        Batch.deepThread(command).start();
        try {
            int status = command.get();
            return out.checkError() ? refuse(err, "the output could not be written") : status;
        } catch (ExecutionException e) {
            complain(err, Mishap.describe(e));
            return Verdict.INCONCLUSIVE.exitStatus();
        }
    }

    /** Says in one line why the input or the arguments are unusable, and returns the exit status for that. */
    static int refuse(PrintWriter err, String reason) {
        complain(err, reason);
        return Verdict.ERROR.exitStatus();
    }

    static void complain(PrintWriter err, String complaint) {
        err.println("choreogate: " + PlainText.of(complaint));
        err.flush();
    }

    private static int execute(PrintWriter out, PrintWriter err, String[] arguments) {
        // Finding and building the converters for SQL and time types would slow every start.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
        CommandLine line = commandLine(arguments);
        line.setOut(out).setErr(err).setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
        if (arguments.length == 0) {
            line.usage(err);
            return Verdict.ERROR.exitStatus();
        }
        try {
            return line.getExecutionStrategy().execute(line.parseArgs(arguments));
        } catch (ParameterException e) {
            int status = refuse(err, String.valueOf(e.getMessage()));
            UnmatchedArgumentException.printSuggestions(e, err);
            err.println("Try '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
            return status;
        }
    }

    /** With the command that the arguments ask for, or else with all. */
    static CommandLine commandLine(String... arguments) {
        CommandLine line = new CommandLine(new Main());
        for (Class<?> command : commandsFor(arguments)) {
            line.addSubcommand(command);
        }
        return line;
    }

    /** Reading a command's annotations takes time, so only the one that is asked for is read. */
    private static List<Class<?>> commandsFor(String[] arguments) {
        for (Class<?> command : COMMANDS) {
            if (arguments.length > 0
                    && command.getAnnotation(Command.class).name().equals(arguments[0])) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"choreogate " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
