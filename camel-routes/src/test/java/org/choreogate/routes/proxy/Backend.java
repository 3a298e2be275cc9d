package org.choreogate.routes.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ServerSocketFactory;
import javax.net.ssl.SSLServerSocket;

/** An upstream on loopback that keeps what it gets and answers as it is told. */
final class Backend implements Closeable {
    interface Behaviour {
        void answer(Wire.Message request, Wire wire) throws IOException, InterruptedException;
    }

    final List<Wire.Message> requests = new CopyOnWriteArrayList<>();
    final List<Wire> connections = new CopyOnWriteArrayList<>();
    final ServerSocket socket;
    volatile Behaviour behaviour = (request, wire) -> wire.write("HTTP/1.1 202 Accepted", new byte[0]);

    private final Thread acceptor;

    Backend() throws IOException {
        this(ServerSocketFactory.getDefault());
    }

    Backend(ServerSocketFactory sockets) throws IOException {
        socket = sockets.createServerSocket(0, 100, InetAddress.getLoopbackAddress());
        acceptor = background(() -> {
            while (true) {
                Wire wire = new Wire(socket.accept());
                connections.add(wire);
                background(() -> serve(wire));
            }
        });
    }

    URI address() {
        return URI.create(Addresses.of(socket instanceof SSLServerSocket, "127.0.0.1", socket.getLocalPort()));
    }

    void answers(String status, String body, String... headers) {
        answers(status, body.getBytes(UTF_8), headers);
    }

    void answers(String status, byte[] body, String... headers) {
        behaviour = (request, wire) -> wire.write("HTTP/1.1 " + status, body, headers);
    }

    Wire.Message last() {
        return requests.get(requests.size() - 1);
    }

    private void serve(Wire wire) throws IOException, InterruptedException {
        try (wire) {
            while (true) {
                Wire.Message request = wire.read();
                requests.add(request);
                behaviour.answer(request, wire);
            }
        }
    }

    private interface Task {
        void run() throws IOException, InterruptedException;
    }

    private static Thread background(Task task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (IOException | InterruptedException closed) {
                // Each task runs until its socket is closed.
            }
        });
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    @Override
    public void close() throws IOException {
        socket.close();
        ProxyFixture.await(() -> !acceptor.isAlive());
        for (Wire connection : connections) {
            connection.close();
        }
    }
}
