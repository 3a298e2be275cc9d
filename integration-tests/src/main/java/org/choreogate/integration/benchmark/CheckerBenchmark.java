package org.choreogate.integration.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code choreogate fsp check} beside SPIN's compiled verifier on whole graphs, and alone with its reductions. */
public final class CheckerBenchmark {
    private static final int ROUNDS = 3;
    private static final String STATES = "\"states\": ?(\\d+)";

    private final Path launcher;
    private final Path scratch;

    private record Case(TwinModel model, int size) {
        String name() {
            return model.name().toLowerCase(Locale.ROOT) + " " + size;
        }
    }

    private CheckerBenchmark(Path launcher, Path scratch) {
        this.launcher = launcher;
        this.scratch = scratch;
    }

    /** Takes the launcher, an empty folder, and the table to print: spin or reduced. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        CheckerBenchmark benchmark = new CheckerBenchmark(Path.of(arguments[0]), Path.of(arguments[1]));
        switch (arguments[2]) {
            case "spin" -> benchmark.wholeGraphs();
            case "reduced" -> benchmark.reduced();
            default -> throw new IllegalArgumentException("No table is named " + arguments[2]);
        }
    }

    private void wholeGraphs() throws IOException, InterruptedException {
        long idle = Measurement.of(check(new Case(TwinModel.PHIL, 2), "--no-reduction"))
                .expecting(0)
                .peakBytes();
        Table table = new Table(
                System.out,
                "Whole graph",
                "States",
                "SPIN, wall",
                "Choreogate, wall",
                "Ratio",
                "SPIN, CPU",
                "Choreogate, CPU",
                "Ratio",
                "SPIN, bytes a state",
                "Choreogate, bytes a state");
        for (Case one :
                List.of(new Case(TwinModel.PHIL, 9), new Case(TwinModel.HUB, 10), new Case(TwinModel.SERVER, 12))) {
            List<Measurement> runs = Measurement.medians(ROUNDS, List.of(verifier(one), check(one, "--no-reduction")));
            Measurement spin = runs.get(0).expecting(0);
            Measurement own = runs.get(1).expecting(0);
            long states = figure(own, STATES);
            // SPIN prints eight significant digits, which is all that these counts have.
            if (figure(spin, "(\\S+) states, stored") != states || figure(spin, "errors: (\\d+)") != 0) {
                throw new IllegalStateException("The graphs differ:\n" + spin.output() + own.output());
            }
            table.row(
                    "%s | %,d | %.1f s | %.2f s | %.1f | %.1f s | %.2f s | %.1f | %d | %d",
                    one.name(),
                    states,
                    spin.wallSeconds(),
                    own.wallSeconds(),
                    spin.wallSeconds() / own.wallSeconds(),
                    spin.cpuSeconds(),
                    own.cpuSeconds(),
                    spin.cpuSeconds() / own.cpuSeconds(),
                    spin.peakBytes() / states,
                    (own.peakBytes() - idle) / states);
        }
    }

    private void reduced() throws IOException, InterruptedException {
        Table table = new Table(System.out, "Reduced, deadlock only", "States", "Wall time");
        for (Case one : List.of(
                new Case(TwinModel.PHIL, 9),
                new Case(TwinModel.PHIL, 200),
                new Case(TwinModel.HUB, 1000),
                new Case(TwinModel.SERVER, 50),
                new Case(TwinModel.SERVER, 1000))) {
            Measurement run =
                    Measurement.medians(ROUNDS, List.of(check(one))).get(0).expecting(0);
            table.row("%s | %,d | %.2f s", one.name(), figure(run, STATES), run.wallSeconds());
        }
    }

    private List<String> check(Case one, String... options) throws IOException {
        Path file = Files.writeString(
                scratch.resolve(one.name() + ".lts"), one.model().fsp(one.size()));
        List<String> command = new ArrayList<>(List.of(
                launcher.toString(), "fsp", "check", file.toString(), "--only", "deadlock", "--format", "json"));
        command.addAll(List.of(options));
        return command;
    }

    /** Generating and compiling the verifier is not part of SPIN's time. */
    private List<String> verifier(Case one) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(scratch.resolve(one.name()));
        Files.writeString(folder.resolve("model.pml"), one.model().promela(one.size()));
        String build = "cd \"$0\" && spin -o3 -a model.pml && gcc -O2 -DSAFETY -DNOREDUCE -o pan pan.c";
        Measurement.of(List.of("sh", "-c", build, folder.toString())).expecting(0);
        return List.of(folder.resolve("pan").toString(), "-m10000000", "-w24", "-n");
    }

    private static long figure(Measurement run, String pattern) {
        Matcher matcher = Pattern.compile(pattern).matcher(run.output());
        if (!matcher.find()) {
            throw new IllegalStateException("No figure matches " + pattern + " in:\n" + run.output());
        }
        return (long) Double.parseDouble(matcher.group(1));
    }
}
