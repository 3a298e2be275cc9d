package org.choreogate.routes.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.choreogate.bpel.model.Digests;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.model.MonitorFile;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.routes.store.Json;
import org.choreogate.routes.store.WholeFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A monitor with the versions behind its models, and the file in which both outlive the gateway: a line of JSON, and
 * then what the monitor saves.
 */
final class Memory {
    private static final Logger LOG = LoggerFactory.getLogger(Memory.class);
    private static final int FORMAT = 1;

    /**
     * @param isFinal whether no message came after it
     * @param versions by the digest of a model, as in {@link LiveModel}
     */
    private record Head(int format, boolean isFinal, JsonNode current, Map<String, List<Long>> versions) {}

    private final Path file;
    private final Monitor monitor;
    private final Map<String, List<Long>> versions = new TreeMap<>();
    private final IdentityHashMap<MonitorModel, String> digests = new IdentityHashMap<>();

    /** Conversations that cannot be restored are as if they had begun before the monitor. */
    Memory(Path file, Monitor monitor) throws IOException {
        this.file = file;
        this.monitor = monitor;
        if (Files.exists(file)) {
            try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
                restore(in);
            } catch (IOException e) {
                LOG.warn("The conversations in {} are set aside: {}", file, e.getMessage());
                Files.move(file, Path.of(file + ".unreadable"), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        save(false);
    }

    private void restore(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
            line.write(next);
        }
        Head head = Json.MAPPER.readValue(line.toByteArray(), Head.class);
        if (head.format != FORMAT) {
            throw new IOException("they are in the format " + head.format);
        }
        versions.putAll(head.versions);
        monitor.update(MonitorFile.fromJson(head.current));
        monitor.restore(in);
        if (!head.isFinal) {
            monitor.missedTraffic();
        }
    }

    synchronized void update(LiveModel live) {
        monitor.update(live.model());
        versions.put(digest(monitor.models().get(0)), live.versions());
    }

    /** The open conversations of each version, by its id. */
    synchronized Map<Long, Long> conversations() {
        Map<Long, Long> conversations = new TreeMap<>();
        for (Monitor.Running running : monitor.running()) {
            List<Long> ids = versions.get(digest(running.model()));
            if (ids != null) {
                conversations.merge(ids.get(running.process()), running.conversations(), Math::max);
            }
        }
        return conversations;
    }

    synchronized void save(boolean isFinal) throws IOException {
        Set<String> used = monitor.models().stream().map(this::digest).collect(Collectors.toSet());
        versions.keySet().retainAll(used);
        digests.values().retainAll(used);
        String head = Json.write(
                new Head(FORMAT, isFinal, MonitorFile.toJson(monitor.models().get(0)), versions));
        WholeFile.write(file, out -> {
            out.write((head + "\n").getBytes(UTF_8));
            monitor.save(out);
        });
    }

    private String digest(MonitorModel model) {
        return digests.computeIfAbsent(model, key -> Digests.of(MonitorFile.write(key)));
    }
}
