package org.choreogate.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.choreogate.kafka.Cluster;
import org.choreogate.kafka.shard.Bounds;
import org.choreogate.routes.worker.StandaloneWorker;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "monitor",
        description = "Follow the conversations that proxies and embedded monitors publish to Kafka.",
        sortOptions = false,
        footer = {
            "",
            "Start as many as you need. Findings go to the topic NAME-findings, and from there to standard output.",
            "",
            "Examples:",
            "  choreogate monitor --kafka localhost:9092",
            "  choreogate monitor --kafka k1:9093,k2:9093 --kafka-config client.properties --metrics-port 9400"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class MonitorCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @Option(
            names = "--partitions",
            paramLabel = "N",
            description =
                    "How many partitions new topics get, and so how many threads can share the work (default: 6).")
    @Nullable
    Integer partitions;

    @Option(
            names = "--skew",
            paramLabel = "TIME",
            converter = LimitOptions.Time.class,
            description = "Events of two publishers that are this close may have come in any order (default: 250ms).")
    Duration skew = Bounds.DEFAULT.skew();

    @Option(
            names = "--patience",
            paramLabel = "TIME",
            converter = LimitOptions.Time.class,
            description = "How long to wait for a publisher that has fallen silent (default: 5m).")
    Duration patience = Bounds.DEFAULT.patience();

    @Option(
            names = "--max-conversations",
            paramLabel = "N",
            converter = LimitOptions.Count.class,
            description = "How many conversations all workers together keep (default: 1000000).")
    long maxConversations = Bounds.DEFAULT.maxConversations();

    @Option(names = "--metrics-port", paramLabel = "N", description = "Serve /metrics for Prometheus on this port.")
    @Nullable
    Integer metricsPort;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "The address of the metrics (default: 127.0.0.1).")
    String bind = "127.0.0.1";

    @Override
    public Integer call() throws InterruptedException {
        PrintWriter err = command.commandLine().getErr();
        try {
            Cluster cluster = kafka.cluster().orElseThrow(() -> new IllegalArgumentException("monitor needs --kafka"));
            if (partitions != null && (partitions < 1 || partitions > 256)) {
                throw new IllegalArgumentException("--partitions must be from 1 to 256");
            }
            StandaloneWorker worker = new StandaloneWorker(
                    new StandaloneWorker.Settings(
                            cluster,
                            Optional.ofNullable(partitions),
                            new Bounds(skew, patience, maxConversations),
                            bind,
                            Optional.ofNullable(metricsPort)),
                    command.commandLine().getOut(),
                    notice -> Main.complain(err, notice));
            Runtime.getRuntime().addShutdownHook(new Thread(worker::close));
            worker.run();
            return 0;
        } catch (IOException | IllegalArgumentException e) {
            return Main.refuse(err, String.valueOf(e.getMessage()));
        }
    }
}
