package org.choreogate.integration.benchmark;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What one run of a program cost, from its start to its end. The figures come from Linux's /proc.
 *
 * @param cpuSeconds in steps of 0.01
 * @param peakBytes the largest resident size that was seen while it ran
 */
public record Measurement(double wallSeconds, double cpuSeconds, long peakBytes, int status, String output) {
    private static final double TICKS_A_SECOND = 100;
    private static final int POLL_MILLISECONDS = 25;

    public static Measurement of(List<String> command) throws IOException, InterruptedException {
        return measure(command, Optional.empty());
    }

    /** The start of a server, which is killed once it has printed this. */
    public static Measurement until(String ready, List<String> command) throws IOException, InterruptedException {
        Measurement start = measure(command, Optional.of(ready));
        if (!start.output.contains(ready)) {
            throw new IllegalStateException("The server did not start:\n" + start.output);
        }
        return start;
    }

    private static Measurement measure(List<String> command, Optional<String> ready)
            throws IOException, InterruptedException {
        Path output = Files.createTempFile("benchmark", ".txt");
        long ticks = childTicks();
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        long peak = 0;
        while (!process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
            peak = Math.max(peak, peakBytes(process));
            if (ready.isPresent()
                    && new String(Files.readAllBytes(output), StandardCharsets.UTF_8).contains(ready.get())) {
                process.destroyForcibly();
            }
        }
        double wall = (System.nanoTime() - start) / 1e9;
        String text = Files.readString(output);
        Files.delete(output);
        return new Measurement(wall, (childTicks() - ticks) / TICKS_A_SECOND, peak, process.exitValue(), text);
    }

    /** Runs the commands in turn, several times over, and gives each one's run with the median wall time. */
    public static List<Measurement> medians(int rounds, List<List<String>> commands)
            throws IOException, InterruptedException {
        Map<List<String>, List<Measurement>> runs = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (List<String> command : commands) {
                runs.computeIfAbsent(command, key -> new ArrayList<>()).add(of(command));
            }
        }
        return runs.values().stream()
                .map(all -> all.stream()
                        .sorted(Comparator.comparingDouble(Measurement::wallSeconds))
                        .toList()
                        .get(rounds / 2))
                .toList();
    }

    /** A figure counts only if the run gave the right answer. */
    public Measurement expecting(int wanted) {
        if (status != wanted) {
            throw new IllegalStateException("Exit status " + status + " instead of " + wanted + ":\n" + output);
        }
        return this;
    }

    /** The user and system time of the children that have ended: fields 16 and 17 of proc_pid_stat(5). */
    private static long childTicks() throws IOException {
        String stat = Files.readString(Path.of("/proc/self/stat"));
        String[] fromThird = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        return Long.parseLong(fromThird[13]) + Long.parseLong(fromThird[14]);
    }

    private static long peakBytes(Process process) {
        try {
            Matcher peak = Pattern.compile("VmHWM:\\s*(\\d+)")
                    .matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return peak.find() ? Long.parseLong(peak.group(1)) << 10 : 0;
        } catch (IOException hasEnded) {
            return 0;
        }
    }
}
