package org.choreogate.integration.live;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Starts servers as processes on loopback, and stops them. */
final class Servers implements AutoCloseable {
    record Server(Process process, int port, Path output, Path log) {
        String origin() {
            return "http://127.0.0.1:" + port;
        }

        /** With that of its workers. */
        Duration processorTime() {
            return Stream.concat(Stream.of(process.toHandle()), process.descendants())
                    .map(handle -> handle.info().totalCpuDuration().orElse(Duration.ZERO))
                    .reduce(Duration.ZERO, Duration::plus);
        }

        void stop() {
            process.destroy();
            process.onExit().join();
        }
    }

    private final Path folder;
    private final List<Server> started = new ArrayList<>();

    Servers(Path folder) {
        this.folder = folder;
    }

    static Optional<Path> installed(String program) {
        return Stream.of((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                .map(directory -> Path.of(directory, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** With the collector that the launcher chooses. */
    Server java(int port, Class<?> main, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-Xmx2g",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return start(port, command);
    }

    Server nginx(String workers, String upstreams, String location) throws IOException, InterruptedException {
        int port = Cxf.freePort();
        Path home = Files.createDirectory(folder.resolve("nginx-" + port));
        Path settings = Files.writeString(
                home.resolve("nginx.conf"),
                """
                daemon off; pid nginx.pid; error_log stderr; worker_processes %s;
                events { worker_connections 1024; }
                http {
                  access_log off; keepalive_requests 1000000000; client_body_buffer_size 128k;
                  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
                  %s
                  server { listen 127.0.0.1:%d reuseport; location / { %s } }
                }"""
                        .formatted(workers, upstreams, port, location));
        String nginx = installed("nginx").orElseThrow().toString();
        return start(port, List.of(nginx, "-e", "stderr", "-p", home.toString(), "-c", settings.toString()));
    }

    private Server start(int port, List<String> command) throws IOException, InterruptedException {
        Path output = folder.resolve(port + ".out");
        Path log = folder.resolve(port + ".log");
        Process process = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(log.toFile())
                .start();
        Server server = new Server(process, port, output, log);
        started.add(server);
        for (int tries = 0; tries < 2400 && process.isAlive(); tries++) {
            try {
                new Socket(InetAddress.getLoopbackAddress(), port).close();
                return server;
            } catch (IOException notYet) {
                Thread.sleep(50);
            }
        }
        throw new IOException("the server did not start: " + Files.readString(log));
    }

    @Override
    public void close() {
        started.forEach(Server::stop);
    }
}
