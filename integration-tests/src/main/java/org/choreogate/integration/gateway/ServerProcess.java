package org.choreogate.integration.gateway;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code choreogate serve} or {@code proxy} in a JVM of its own, on a free port. */
public final class ServerProcess implements AutoCloseable {
    /** For tests that wait more than they compute. */
    public static final List<String> QUICK_START = List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private static final Pattern LISTENING = Pattern.compile("(?:Listening on|observing at) (http://[\\d.:]+)[;\\s]");

    private final Process process;
    private final Path data;
    private final Path log;
    private int probes;

    private ServerProcess(
            Path data, Path log, Path output, List<String> jvmOptions, List<String> arguments, String... more)
            throws IOException {
        this.data = data;
        this.log = log;
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:-UsePerfData"));
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Vitals.class.getName()));
        command.addAll(arguments);
        command.addAll(List.of("--port", "0"));
        command.addAll(List.of(more));
        process = new ProcessBuilder(command)
                .redirectError(log.toFile())
                .redirectOutput(output.toFile())
                .start();
    }

    /** A gateway, with its log in the data folder. Does not wait for it. */
    public ServerProcess(Path data, List<String> jvmOptions, String... options) throws IOException {
        this(data, Files.createDirectories(data).resolve("server.log"), jvmOptions, options);
    }

    public ServerProcess(Path data, Path log, List<String> jvmOptions, String... options) throws IOException {
        this(
                data,
                log,
                ProcessBuilder.Redirect.DISCARD.file().toPath(),
                jvmOptions,
                List.of("serve", "--data", data.toString()),
                options);
    }

    public static ServerProcess proxy(
            Path deployment, Path log, Path findings, List<String> jvmOptions, String... options) throws IOException {
        return new ServerProcess(
                deployment, log, findings, jvmOptions, List.of("proxy", deployment.toString()), options);
    }

    /** Waits until it listens. */
    public URI address() throws IOException, InterruptedException {
        return URI.create(awaitLog(LISTENING).group(1));
    }

    /** A gateway's, once it listens. */
    public Api api() throws IOException, InterruptedException {
        return Api.asAdmin(address(), data);
    }

    /** What it has written to standard error. */
    public String log() throws IOException {
        return Vitals.LINE.matcher(Files.readString(log)).replaceAll("");
    }

    /** What it holds after a full collection. */
    public Vitals vitals() throws IOException, InterruptedException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        return Vitals.parse(
                awaitLog(Pattern.compile("vitals " + probes++ + ": (.*)\\R")).group(1));
    }

    private Matcher awaitLog(Pattern pattern) throws IOException, InterruptedException {
        while (true) {
            boolean ended = process.waitFor(20, TimeUnit.MILLISECONDS);
            Matcher found = pattern.matcher(Files.readString(log));
            if (found.find()) {
                return found;
            }
            if (ended) {
                throw new IOException("The server ended: " + Files.readString(log));
            }
        }
    }

    /** Sends SIGTERM. */
    public void stop() {
        process.toHandle().destroy();
        process.onExit().join();
    }

    /** Sends SIGKILL. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
