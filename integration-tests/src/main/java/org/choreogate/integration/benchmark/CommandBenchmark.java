package org.choreogate.integration.benchmark;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.choreogate.integration.builder.Insurer;

/** What each command costs on an input of the usual size, and on one ten times as large. */
public final class CommandBenchmark {
    private static final int PROCESSES = 30;
    private static final int STAGES = 18;
    private static final int CHARTS = 20;
    private static final int PHILOSOPHERS = 20;

    /** A word in capitals stands for an input, and the recording is written before it is replayed. */
    private static final List<String> COMMANDS = List.of(
            "check ESTATE",
            "check ESTATE --format json --format sarif=OUT --format junit=OUT --format markdown=OUT"
                    + " --format github=OUT --format html=OUT",
            "check ESTATE --failures --fail-on never",
            "check ESTATE --against OLD_ESTATE --fail-on never",
            "report ESTATE --out OUT",
            "export ESTATE --to fsp",
            "export ESTATE --to promela",
            "export ESTATE --to dot",
            "export ESTATE --to ccs",
            "export ESTATE --to uppaal",
            "export ESTATE --to puml",
            "export ESTATE --to monitor",
            "query ESTATE AG(EF(completed))",
            "simulate ESTATE --random 100",
            "simulate ESTATE --tests --out LOG",
            "replay ESTATE LOG",
            "proxy ESTATE --port 0 --upstream URL",
            "check LONG",
            "export LONG --to monitor",
            "scenarios CHARTS",
            "fsp check MODEL");

    private final Path launcher;
    private final Path scratch;
    private int outputs;

    private CommandBenchmark(Path launcher, Path scratch) {
        this.launcher = launcher;
        this.scratch = scratch;
    }

    /** Takes the launcher and an empty folder. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        try (ServerSocket upstream = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            new CommandBenchmark(Path.of(arguments[0]), Path.of(arguments[1]))
                    .run("http://127.0.0.1:" + upstream.getLocalPort());
        }
    }

    private void run(String upstream) throws IOException, InterruptedException {
        Map<String, Object> usual = inputs(1, upstream);
        Map<String, Object> tenfold = inputs(10, upstream);
        Table table = new Table(System.out, "Command", "Wall time", "CPU time", "Ratio", "Peak memory", "Ratio");
        for (String command : COMMANDS) {
            Measurement small = measure(command, usual);
            Measurement large = measure(command, tenfold);
            table.row(
                    "`%s` | %.1f to %.1f s | %.1f to %.1f s | %.1f | %,d to %,d MB | %.1f",
                    command.replaceAll("( --format \\w+=OUT)+", " --format ..."),
                    small.wallSeconds(),
                    large.wallSeconds(),
                    small.cpuSeconds(),
                    large.cpuSeconds(),
                    large.cpuSeconds() / small.cpuSeconds(),
                    small.peakBytes() >> 20,
                    large.peakBytes() >> 20,
                    (double) large.peakBytes() / small.peakBytes());
        }
    }

    private Map<String, Object> inputs(int scale, String upstream) throws IOException {
        Path folder = Files.createDirectories(scratch.resolve("commands" + scale));
        return Map.of(
                "ESTATE", Insurer.estate(scale * PROCESSES).writeTo(folder.resolve("estate")),
                "OLD_ESTATE", Insurer.estate(scale * PROCESSES * 5 / 6).writeTo(folder.resolve("old estate")),
                "LONG", Insurer.longProcess(scale * STAGES).writeTo(folder.resolve("long")),
                "CHARTS", Protocols.charts(scale * CHARTS, folder.resolve("charts")),
                "MODEL", Files.writeString(folder.resolve("model.lts"), TwinModel.PHIL.fsp(scale * PHILOSOPHERS)),
                "LOG", folder.resolve("tests.jsonl"),
                "URL", upstream);
    }

    private Measurement measure(String command, Map<String, Object> inputs) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(launcher.toString()));
        Stream.of(command.split(" ", -1))
                .map(word -> word.endsWith("OUT")
                        ? word.replace(
                                "OUT", scratch.resolve("output" + ++outputs).toString())
                        : inputs.getOrDefault(word, word).toString())
                .forEach(words::add);
        return command.startsWith("proxy")
                ? Measurement.until("observing at", words)
                : Measurement.of(words).expecting(0);
    }
}
