package org.choreogate.routes.proxy;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.soap.Envelope;
import org.choreogate.conformance.soap.MediaType;
import org.choreogate.conformance.soap.UnreadableException;
import org.choreogate.routes.store.WholeFile;

/** Writes traffic as {@code replay} reads it. It stops rather than leave a hole, which would replay as a violation. */
public final class Recorder implements AutoCloseable {
    /** Keeps the exchanges of this run apart from those that the file already has. */
    private final String run = Long.toString(System.currentTimeMillis(), Character.MAX_RADIX) + "-";

    private final AtomicLong exchanges = new AtomicLong();
    private final AtomicBoolean stopped = new AtomicBoolean();
    private final Path file;
    private final int limit;
    private final Consumer<String> notices;
    private final FileChannel channel;
    private final Spool lines;

    /**
     * Appends to the file, or makes it for its owner alone.
     *
     * @param limit how many bytes of a body are recorded
     * @throws IOException with a message for the user
     */
    public Recorder(Path file, int limit, Consumer<String> notices) throws IOException {
        this.file = file;
        this.limit = limit;
        this.notices = notices;
        channel = open(file);
        lines = new Spool(channel, failure -> {
            stop(String.valueOf(failure.getMessage()));
            return false;
        });
    }

    private static FileChannel open(Path file) throws IOException {
        try {
            return FileChannel.open(
                    file,
                    Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                    WholeFile.permissions("rw-------"));
        } catch (IOException e) {
            throw new IOException(
                    "cannot record to " + file + ": "
                            + (e instanceof NoSuchFileException ? "no such folder" : "it cannot be written"),
                    e);
        }
    }

    /** One request and its outcome. */
    final class Entry {
        private final String exchange = run + exchanges.incrementAndGet();
        private final String service;

        private Entry(String service) {
            this.service = service;
        }

        /** The status only suggests the kind; {@code replay} tells a fault by the body. */
        void answered(int status, Payload payload) {
            write(line(status / 100 == 2 ? "response" : "fault").put("status", status), payload);
        }

        void failed() {
            answered(502, Payload.of("", null));
        }

        private JsonObject line(String kind) {
            return new JsonObject()
                    .put(
                            "time",
                            Instant.ofEpochMilli(System.currentTimeMillis()).toString())
                    .put("service", service)
                    .put("kind", kind)
                    .put("exchange", exchange)
                    .put("live", true);
        }
    }

    Entry request(String service, Payload payload) {
        Entry entry = new Entry(service);
        JsonObject line = entry.line("request");
        MediaType.actions(payload).findFirst().ifPresent(action -> line.put("action", action));
        write(line, payload);
        return entry;
    }

    private void write(JsonObject line, Payload payload) {
        if (stopped.get()) {
            return;
        }
        try {
            Envelope envelope = Envelope.of(payload, limit);
            String text = envelope.text();
            if (!envelope.isComplete()) {
                line.put("complete", false);
            }
            line.put("body", text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (UnreadableException | RuntimeException e) {
            line.put("body", "");
        }
        if (!lines.offer(line.encode())) {
            stop("it is written more slowly than traffic comes");
        }
    }

    private void stop(String reason) {
        if (!stopped.getAndSet(true)) {
            notices.accept("the recording to " + file + " has stopped: " + reason);
        }
    }

    @Override
    public void close() {
        stopped.set(true);
        lines.close();
        try {
            channel.close();
        } catch (IOException e) {
            notices.accept("the recording to " + file + " may lack its end: " + e.getMessage());
        }
    }
}
