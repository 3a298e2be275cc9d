package org.choreogate.routes.traffic;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.choreogate.bpel.model.Digests;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.model.MonitorFile;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.routes.store.Json;
import org.choreogate.routes.store.Outage;
import org.choreogate.routes.store.WholeFile;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A monitor with the versions behind its models, and the file in which both outlive the gateway: a line of JSON, and
 * then what the monitor saves. Nothing fails for want of that file.
 */
final class Memory {
    private static final Logger LOG = LoggerFactory.getLogger(Memory.class);
    private static final int FORMAT = 1;

    /** After a checkpoint, it rests for at least this many times as long as that took. */
    private static final int REST = 10;

    /**
     * @param isFinal whether no message came after it
     * @param versions by the digest of a model, as in {@link LiveModel#versions}
     */
    private record Head(int format, boolean isFinal, JsonNode current, Map<String, List<Long>> versions) {}

    /** Whatever changes the file changes one of these. */
    private record Progress(long messages, long open, long updates) {}

    private final Path file;
    private final Monitor monitor;

    /** Guards itself and {@link #updates}. The file has another lock, so that no admission waits for the disk. */
    private final IdentityHashMap<MonitorModel, List<Long>> versions = new IdentityHashMap<>();

    private long updates;
    private final IdentityHashMap<MonitorModel, String> digests = new IdentityHashMap<>();
    private @Nullable Progress saved;
    private long restsUntil = System.nanoTime();

    /** Conversations that cannot be restored are as if they had begun before the monitor. */
    Memory(Path file, Monitor monitor) {
        this.file = file;
        this.monitor = monitor;
        if (!Files.exists(file)) {
            return;
        }
        boolean wasFinal = false;
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            wasFinal = restore(in);
        } catch (IOException | RuntimeException e) {
            LOG.warn("The conversations in {} are set aside: {}", file, e.getMessage());
            monitor.missedTraffic();
            setAside();
        }
        // If it stayed as it is, a start after a crash would take it for the whole truth.
        if (wasFinal && !save(false)) {
            Outage.survive("Old conversations cannot be removed", () -> Files.delete(file));
        }
    }

    private void setAside() {
        Outage.survive(
                "Old conversations cannot be set aside",
                () -> Files.move(file, Path.of(file + ".unreadable"), StandardCopyOption.REPLACE_EXISTING));
    }

    /** Tells whether the file was final. */
    private boolean restore(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
            line.write(next);
        }
        Head head = Json.MAPPER.readValue(line.toByteArray(), Head.class);
        if (head.format != FORMAT) {
            throw new IOException("they are in the format " + head.format);
        }
        monitor.update(MonitorFile.fromJson(head.current));
        monitor.restore(in);
        for (MonitorModel model : monitor.models()) {
            Optional.ofNullable(head.versions.get(digest(model))).ifPresent(ids -> versions.put(model, ids));
        }
        if (!head.isFinal) {
            monitor.missedTraffic();
        }
        return head.isFinal;
    }

    void update(MonitorModel model, List<Long> ids) {
        synchronized (versions) {
            monitor.update(model);
            versions.put(monitor.models().get(0), ids);
            retainUsed(versions);
            updates++;
        }
    }

    /** The open conversations of each version, by its id. */
    Map<Long, Long> conversations() {
        Map<Long, Long> conversations = new TreeMap<>();
        synchronized (versions) {
            for (Monitor.Running running : monitor.running()) {
                List<Long> ids = versions.get(running.model());
                if (ids != null) {
                    conversations.merge(ids.get(running.process()), running.conversations(), Math::max);
                }
            }
        }
        return conversations;
    }

    /** Saves if something has happened since the last time. */
    synchronized void checkpoint() {
        Progress now;
        synchronized (versions) {
            now = new Progress(monitor.count(Counter.MESSAGES), monitor.openConversations(), updates);
        }
        long begun = System.nanoTime();
        if (!now.equals(saved) && begun - restsUntil >= 0) {
            saved = save(false) ? now : null;
            restsUntil = System.nanoTime() + REST * (System.nanoTime() - begun);
        }
    }

    /** Tells whether it did. Otherwise the file stays as it was. */
    synchronized boolean save(boolean isFinal) {
        IdentityHashMap<MonitorModel, List<Long>> used;
        MonitorModel current;
        synchronized (versions) {
            retainUsed(versions);
            used = new IdentityHashMap<>(versions);
            current = monitor.models().get(0);
        }
        retainUsed(digests);
        Map<String, List<Long>> byDigest = new TreeMap<>();
        used.forEach((model, ids) ->
                byDigest.merge(digest(model), ids, (one, other) -> sum(one) > sum(other) ? one : other));
        return Outage.survive(
                "Conversations are not saved",
                () -> WholeFile.write(file, out -> {
                    out.write(Json.MAPPER.writeValueAsBytes(
                            new Head(FORMAT, isFinal, MonitorFile.forWriting(current), byDigest)));
                    out.write('\n');
                    monitor.save(out);
                }));
    }

    /** Of two equal models, the later has the greater ids. */
    private static long sum(List<Long> ids) {
        return ids.stream().mapToLong(Long::longValue).sum();
    }

    private void retainUsed(IdentityHashMap<MonitorModel, ?> byModel) {
        Set<MonitorModel> used = Collections.newSetFromMap(new IdentityHashMap<>());
        used.addAll(monitor.models());
        byModel.keySet().retainAll(used);
    }

    private String digest(MonitorModel model) {
        return digests.computeIfAbsent(model, key -> Digests.of(MonitorFile.write(key)));
    }
}
