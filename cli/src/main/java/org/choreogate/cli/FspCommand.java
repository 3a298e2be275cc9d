package org.choreogate.cli;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.choreogate.gate.Batch;
import org.choreogate.gate.fsp.FspCheck;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands for models that are written in FSP. */
@Command(
        name = "fsp",
        description = "Work with models that are written in FSP.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = FspCommand.Check.class)
final class FspCommand {
    private FspCommand() {}

    @Command(
            name = "check",
            description = "Check FSP files for deadlocks, and against their properties, progress sets and assertions.",
            footer = {
                "",
                "Examples:",
                "  choreogate fsp check bridge.lts",
                "  choreogate fsp check --target DINERS --only deadlock diners.lts"
            })
    @SuppressWarnings("NullAway.Init") // picocli sets the fields.
    static final class Check implements Callable<Integer> {
        enum Only {
            DEADLOCK
        }

        @Parameters(paramLabel = "FILE", arity = "1..*", description = "An FSP file, as LTSA reads it.")
        List<String> files;

        @Option(
                names = "--target",
                paramLabel = "NAME",
                description = "The process to check. The default is each composite.")
        @Nullable
        String target;

        @Option(names = "--no-reduction", description = "Explore the whole graph, and count it as LTSA does.")
        boolean unreduced;

        @Option(names = "--only", paramLabel = "CHECK", description = "deadlock: skip the other checks.")
        @Nullable
        Only only;

        @Mixin
        Checking checking;

        @Override
        public Integer call() throws InterruptedException {
            FspCheck check = new FspCheck(Optional.ofNullable(target), !unreduced, only == Only.DEADLOCK);
            return checking.run(files.stream()
                    .map(file -> new Batch.Job(file, limits -> check.check(file, limits)))
                    .toList());
        }
    }
}
