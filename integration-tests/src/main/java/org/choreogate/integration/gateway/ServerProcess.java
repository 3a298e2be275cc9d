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

/** {@code choreogate serve} in a JVM of its own, on a free port. */
public final class ServerProcess implements AutoCloseable {
    private static final Pattern LISTENING = Pattern.compile("Listening on (http://[\\d.:]+)");

    private final Process process;
    private final Path data;
    private final Path log;

    /** Does not wait for it. */
    public ServerProcess(Path data, List<String> jvmOptions, String... options) throws IOException {
        this.data = Files.createDirectories(data);
        log = data.resolve("server.log");
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:-UsePerfData"));
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "org.choreogate.cli.Main", "serve"));
        command.addAll(List.of("--port", "0", "--data", data.toString()));
        command.addAll(List.of(options));
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    /** Waits until it listens. */
    public Api api() throws IOException, InterruptedException {
        while (true) {
            boolean ended = process.waitFor(20, TimeUnit.MILLISECONDS);
            Matcher listening = LISTENING.matcher(Files.readString(log));
            if (listening.find()) {
                return Api.asAdmin(URI.create(listening.group(1)), data);
            }
            if (ended) {
                throw new IOException("The gateway ended: " + Files.readString(log));
            }
        }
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
