package org.choreogate.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "can-deploy",
        description = "Ask a gateway whether it would admit deployments. Nothing changes.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  choreogate can-deploy --env production shop.zip",
            "  choreogate can-deploy --env production --retire bank",
            "",
            Submission.EXIT_STATUSES
        })
final class CanDeployCommand implements Callable<Integer> {
    @Mixin
    Submission submission = new Submission();

    @Override
    public Integer call() throws InterruptedException {
        return submission.send("?dry-run=true", 200);
    }
}
