package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A PostgreSQL server of the test's own, on a free port of the loopback interface. */
record Postgres(Path control, Path cluster, int port) implements AutoCloseable {
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    static Postgres start(Path folder) throws IOException {
        String[] debian = Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                .flatMap(Stream::of)
                .map(version -> version + "/bin")
                .toArray(String[]::new);
        Path control = TestGateway.program("pg_ctl", debian);
        if (IS_ROOT) {
            Files.setOwner(
                    folder,
                    FileSystems.getDefault().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        Postgres server;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            server = new Postgres(control, folder.resolve("cluster"), free.getLocalPort());
        }
        server.control("initdb", "-o", "-U gateway -A trust -E UTF8 --no-locale --no-sync");
        server.boot("start");
        return server;
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=gateway";
    }

    void boot(String action) throws IOException {
        control(action, "-l", cluster + ".log", "-o", "-h 127.0.0.1 -k '' -p " + port);
    }

    /** Ends it as a crash would, with no checkpoint. */
    void crash() throws IOException {
        control("stop", "-m", "immediate");
    }

    /** PostgreSQL does not run as root. */
    private void control(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(IS_ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
        command.addAll(List.of(control.toString(), "-w", "-D", cluster.toString()));
        command.addAll(List.of(arguments));
        Path log = cluster.resolveSibling("control.log");
        Process process = new ProcessBuilder(command)
                .directory(cluster.getParent().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        assertThat(process.onExit().join().exitValue())
                .as(Files.readString(log))
                .isZero();
    }

    @Override
    public void close() throws IOException {
        if (Files.exists(cluster.resolve("postmaster.pid"))) {
            crash();
        }
    }
}
