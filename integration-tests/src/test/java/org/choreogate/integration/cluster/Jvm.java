package org.choreogate.integration.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.choreogate.cli.Main;
import org.choreogate.integration.gateway.Api;

/** A program of this class path in a JVM of its own, whose output goes to files. */
final class Jvm implements AutoCloseable {
    /** For a short life. */
    static final List<String> QUICK = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m");

    private static final Pattern COMPILER = Pattern.compile("CompilerThread.* cpu=([\\d.]+)ms");

    private final Process process;
    private final Path out;
    private final Path err;

    Jvm(Path folder, List<String> options, Class<?> main, List<String> arguments) throws IOException {
        out = Files.createTempFile(folder, main.getSimpleName(), ".out");
        err = Files.createTempFile(folder, main.getSimpleName(), ".err");
        List<String> command = new ArrayList<>();
        command.add(tool("java"));
        command.addAll(options);
        command.addAll(List.of("-XX:-UsePerfData", "-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(arguments);
        process = new ProcessBuilder(command)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
    }

    static Jvm choreogate(Path folder, List<String> arguments, String... more) throws IOException {
        List<String> all = new ArrayList<>(arguments);
        all.addAll(List.of(more));
        return new Jvm(folder, QUICK, Main.class, all);
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + Duration.ofMinutes(4).toNanos();
        while (!condition.call()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("It never came about that " + what);
            }
            Thread.sleep(100);
        }
    }

    static double meter(String metrics, String name) {
        return new Api(URI.create(metrics), "")
                .get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith("choreogate_" + name + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.indexOf(' '))))
                .sum();
    }

    /** Waits for a line on standard error, and gives the pattern's group. */
    String says(String pattern) throws Exception {
        Pattern compiled = Pattern.compile(pattern);
        await(
                "it says " + pattern,
                () -> !process.isAlive() || compiled.matcher(errors()).find());
        Matcher said = compiled.matcher(errors());
        if (!said.find()) {
            throw new AssertionError("It has ended: " + errors());
        }
        return said.group(1);
    }

    String errors() {
        try {
            return Files.readString(err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> output() throws IOException {
        return Files.readAllLines(out);
    }

    /** Nanoseconds, without those of the JIT compiler, which a long run does not have. */
    double cpu() throws IOException {
        double compiling = COMPILER.matcher(ask("Thread.print"))
                .results()
                .mapToDouble(thread -> Double.parseDouble(thread.group(1)))
                .sum();
        return process.info().totalCpuDuration().orElseThrow().toNanos() - compiling * 1e6;
    }

    /** Bytes, after a collection. */
    long heap() throws IOException {
        String histogram = ask("GC.class_histogram").strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
    }

    private String ask(String question) throws IOException {
        Process jcmd = new ProcessBuilder(tool("jcmd"), "" + process.pid(), question).start();
        return new String(jcmd.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    /** Sends SIGTERM. */
    void stop() {
        process.destroy();
        process.onExit().join();
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
