package org.choreogate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "deploy",
        description = "Ask a gateway to admit deployments. Several are judged together, and admitted all or none.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  choreogate deploy --env test wsdl-samples/marketplace",
            "  choreogate deploy --env production shop.zip bank.zip --retire old-bank",
            "  choreogate deploy --env production --rollback shop:4",
            "",
            Submission.EXIT_STATUSES
        })
final class DeployCommand implements Callable<Integer> {
    @Mixin
    Submission submission = new Submission();

    @Option(
            names = "--override",
            paramLabel = "REASON",
            description = "In an emergency, admit it whatever the verdict. Needs an admin's token, and is logged.")
    @Nullable
    String override;

    @Override
    public Integer call() throws InterruptedException {
        return submission.send(override == null ? "" : "?override=" + URLEncoder.encode(override, UTF_8), 201);
    }
}
