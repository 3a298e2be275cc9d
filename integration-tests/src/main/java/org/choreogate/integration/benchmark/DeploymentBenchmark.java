package org.choreogate.integration.benchmark;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.choreogate.integration.builder.Acts;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Estate;
import org.choreogate.integration.builder.Family;
import org.choreogate.integration.builder.Topology;

/** How {@code choreogate check} starts, and how it grows with one conversation and with an estate. */
public final class DeploymentBenchmark {
    private static final int COLD_ROUNDS = 21;
    private static final int ROUNDS = 3;
    private static final int PARTNERS = 200;

    private final Path launcher;
    private final Path scratch;
    private final PrintStream out;

    private DeploymentBenchmark(Path launcher, Path scratch, PrintStream out) {
        this.launcher = launcher;
        this.scratch = scratch;
        this.out = out;
    }

    /** Takes the launcher, an empty folder, and the tables to print: any of start, families, estate, protocols, reports. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        DeploymentBenchmark benchmark =
                new DeploymentBenchmark(Path.of(arguments[0]), Path.of(arguments[1]), System.out);
        for (String table : List.of(arguments).subList(2, arguments.length)) {
            switch (table) {
                case "start" -> benchmark.coldStart();
                case "families" -> benchmark.families();
                case "estate" -> benchmark.estate();
                case "reports" -> benchmark.reports();
                case "protocols" -> benchmark.protocols();
                default -> throw new IllegalArgumentException("No table is named " + table);
            }
        }
    }

    private void coldStart() throws IOException, InterruptedException {
        Path small = new Composition()
                .process("small", Acts.forClient(Acts.either(Acts.call("bank", "pay"), Acts.EMPTY)))
                .writeTo(scratch.resolve("small"));
        List<String> parsing = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                SaxOnly.class.getName()));
        try (Stream<Path> files = Files.list(small)) {
            files.map(Path::toString).forEach(parsing::add);
        }
        List<Measurement> runs = Measurement.medians(COLD_ROUNDS, List.of(parsing, check(small)));
        Table table = new Table(out, "Cold start, one small process", "Wall time", "CPU time");
        Measurement floor = runs.get(0).expecting(0);
        Measurement check = runs.get(1).expecting(0);
        table.row("A JVM that only SAX-parses the files | %.3f s | %.2f s", floor.wallSeconds(), floor.cpuSeconds());
        table.row("`choreogate check` | %.3f s | %.2f s", check.wallSeconds(), check.cpuSeconds());
        table.row(
                "Ratio | %.1f | %.1f",
                check.wallSeconds() / floor.wallSeconds(), check.cpuSeconds() / floor.cpuSeconds());
    }

    private void families() throws IOException, InterruptedException {
        Table table = growthTable("Family");
        for (Family family : Family.values()) {
            int size = family == Family.SAGA ? 10 : 100;
            String name = family.name().toLowerCase(Locale.ROOT);
            growth(table, name, size, 0, (count, folder) -> family.sound(count).writeTo(folder));
            growth(table, name + ", broken", size, 1, (count, folder) -> family.broken(count)
                    .writeTo(folder));
        }
        for (Topology topology : Topology.values()) {
            String name = topology.name().toLowerCase(Locale.ROOT).replace('_', ' ');
            growth(table, name, 100, 0, (count, folder) -> topology.of(count).writeTo(folder));
        }
    }

    private void estate() throws IOException, InterruptedException {
        Table table = growthTable("Estate");
        growth(table, "processes, in projects of three", 300, 0, (count, folder) -> Estate.writeTo(folder, count));
    }

    private void reports() throws IOException, InterruptedException {
        Table table = new Table(out, "200 partners", "`check`", "`report`", "Ratio", "Ratio of CPU time");
        for (Family family : List.of(Family.HUB, Family.CHAIN, Family.BIDDING, Family.SESSIONS, Family.LINKS)) {
            String name = family.name().toLowerCase(Locale.ROOT);
            reports(table, name, 0, family.sound(PARTNERS));
        }
        reports(table, "bidding, broken", 1, Family.BIDDING.broken(PARTNERS));
    }

    private void reports(Table table, String name, int status, Composition composition)
            throws IOException, InterruptedException {
        Path deployment = composition.writeTo(scratch.resolve("partners of " + name));
        List<String> report = List.of(
                launcher.toString(),
                "report",
                deployment.toString(),
                "--out",
                scratch.resolve("reports on " + name).toString());
        List<Measurement> runs = Measurement.medians(ROUNDS, List.of(check(deployment), report));
        Measurement check = runs.get(0).expecting(status);
        Measurement reports = runs.get(1).expecting(status);
        table.row(
                "%s | %.1f s | %.1f s | %.1f | %.1f",
                name,
                check.wallSeconds(),
                reports.wallSeconds(),
                reports.wallSeconds() / check.wallSeconds(),
                reports.cpuSeconds() / check.cpuSeconds());
    }

    private void protocols() throws IOException, InterruptedException {
        Table table = growthTable("Protocols");
        growth(table, "charts", "scenarios", 5, 0, Protocols::charts);
        Path sample = launcher.resolveSibling("wsdl-samples").resolve("recursive-callback");
        growth(
                table,
                "states of a protocol over recursion",
                100,
                0,
                (count, folder) -> Protocols.recursion(sample, count, true, folder));
        growth(
                table,
                "the same, broken in its last state",
                100,
                1,
                (count, folder) -> Protocols.recursion(sample, count, false, folder));
        growth(table, "conversations in a thread pool", 10, 1, Protocols::pool);
    }

    private interface Writer {
        Path write(int size, Path folder) throws IOException;
    }

    private Table growthTable(String title) {
        return new Table(out, title, "N", "States", "Wall time", "Ratio", "Peak memory", "Ratio");
    }

    private void growth(Table table, String name, int size, int status, Writer writer)
            throws IOException, InterruptedException {
        growth(table, name, "check", size, status, writer);
    }

    private void growth(Table table, String name, String command, int size, int status, Writer writer)
            throws IOException, InterruptedException {
        List<Measurement> runs = Measurement.medians(
                ROUNDS,
                List.of(
                        run(command, writer.write(size, scratch.resolve(name + size))),
                        run(command, writer.write(10 * size, scratch.resolve(name + 10 * size)))));
        Measurement small = runs.get(0).expecting(status);
        Measurement large = runs.get(1).expecting(status);
        table.row(
                "%s | %,d to %,d | %s to %s | %.1f to %.1f s | %.1f | %,d to %,d MB | %.1f",
                name,
                size,
                10 * size,
                states(small),
                states(large),
                small.wallSeconds(),
                large.wallSeconds(),
                large.wallSeconds() / small.wallSeconds(),
                small.peakBytes() >> 20,
                large.peakBytes() >> 20,
                (double) large.peakBytes() / small.peakBytes());
    }

    private static String states(Measurement run) {
        Matcher states = Pattern.compile("([\\d,]+) states?\\)$").matcher(run.output());
        if (!states.find() || run.output().contains("Not finished")) {
            throw new IllegalStateException("The check did not finish:\n" + run.output());
        }
        return states.group(1);
    }

    private List<String> check(Path deployment) {
        return run("check", deployment);
    }

    private List<String> run(String command, Path input) {
        return List.of(launcher.toString(), command, input.toString());
    }
}
