package org.choreogate.conformance.track;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.Key;
import org.choreogate.conformance.automata.Move;
import org.choreogate.conformance.automata.Standing;
import org.choreogate.conformance.contract.Ledger;
import org.choreogate.conformance.contract.Tree;
import org.choreogate.conformance.model.MonitorFile;
import org.choreogate.conformance.model.MonitorModel;
import org.jspecify.annotations.Nullable;

/** Conversations as JSON lines: first the format and the models that they follow, and then one line for each. */
public final class Snapshot {
    private static final String FORMAT = "choreogate-conversations";
    private static final int VERSION = 1;
    private static final ObjectMapper JSON = new ObjectMapper()
            .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
            .disable(JsonParser.Feature.AUTO_CLOSE_SOURCE)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

    private Snapshot() {}

    private record Head(String format, int version, long requests, List<JsonNode> models, Map<String, Stray> strays) {}

    private record Stray(long keyless, long foreign, boolean proven) {}

    private record Callback(int route, long due, @Nullable Integer overtaker) {}

    private record Line(
            int model,
            long born,
            long lastSeen,
            List<Key> keys,
            Standing.@Nullable Saved standing,
            Ledger.Saved ledger,
            List<Integer> history,
            boolean replayable,
            boolean overdue,
            List<Callback> callbacks,
            @Nullable List<Integer> scenarios,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable Map<String, Integer> marks) {}

    /** Each conversation is written as it stands when its turn comes. */
    public static void write(Tracker tracker, OutputStream out) throws IOException {
        Table table = tracker.registry.table;
        List<Version> versions;
        IntStream slots;
        Map<String, Stray> strays = new TreeMap<>();
        long requests;
        synchronized (tracker) {
            versions = tracker.versions();
            requests = tracker.requests;
            slots = IntStream.concat(Arrays.stream(table.settled.slots()), Arrays.stream(table.open.slots()));
            tracker.registry.strays.forEach(
                    (route, one) -> strays.put(route, new Stray(one.keyless, one.foreign, one.proven)));
        }
        try (JsonGenerator json = JSON.createGenerator(out)) {
            json.setRootValueSeparator(new com.fasterxml.jackson.core.io.SerializedString("\n"));
            List<JsonNode> models = versions.stream()
                    .map(version -> MonitorFile.forWriting(version.model))
                    .toList();
            json.writeObject(new Head(FORMAT, VERSION, requests, models, strays));
            for (int slot : slots.toArray()) {
                Line line;
                synchronized (tracker) {
                    Conversation conversation = table.read(slot);
                    int model = conversation == null || conversation.born > requests
                            ? -1
                            : versions.indexOf(conversation.version);
                    line = conversation == null || model < 0 ? null : line(conversation, model);
                }
                if (line != null) {
                    json.writeObject(line);
                }
            }
            json.writeRaw('\n');
        }
    }

    /** The monitor that reads this will not see the answers to the calls that are open now. */
    private static Line line(Conversation conversation, int model) {
        Standing standing = conversation.standing;
        Ledger ledger = conversation.ledger;
        int[] scenarios = conversation.scenarios;
        for (Call call : conversation.calls) {
            scenarios =
                    conversation.version.prohibitions.after(scenarios, Move.of(call.route, Move.UNSEEN), broken -> {});
            standing = standing == null
                    ? null
                    : conversation.version.composition.after(standing, Move.of(call.route, Move.UNSEEN));
            ledger = call.contracts == null
                    ? ledger
                    : call.contracts.outcome(ledger, Event.of("", Event.Kind.UNSEEN, 0), Tree.HIDDEN);
        }
        return new Line(
                model,
                conversation.born,
                conversation.lastSeen,
                conversation.keys,
                standing == null ? null : standing.save(),
                ledger.save(),
                Arrays.stream(conversation.history).boxed().toList(),
                conversation.replayable && conversation.calls.isEmpty(),
                conversation.overdue,
                conversation.timers.stream()
                        .filter(timer -> !timer.isReply())
                        .map(timer -> new Callback(timer.route(), timer.due(), timer.overtaker()))
                        .toList(),
                Arrays.stream(scenarios).boxed().toList(),
                conversation.marks);
    }

    public static void read(Tracker tracker, InputStream in) throws IOException {
        try (JsonParser json = JSON.createParser(in)) {
            JsonNode first = json.nextToken() == null ? JSON.nullNode() : json.readValueAsTree();
            if (!first.path("format").asText().equals(FORMAT)
                    || first.path("version").asInt() != VERSION) {
                throw new IOException("not saved conversations of format version " + VERSION);
            }
            Head head = JSON.treeToValue(first, Head.class);
            synchronized (tracker) {
                tracker.requests = Math.max(tracker.requests, head.requests());
                head.strays().forEach((route, saved) -> {
                    Strays strays = tracker.registry.strays(route);
                    strays.keyless = saved.keyless();
                    strays.foreign = saved.foreign();
                    strays.proven = saved.proven();
                });
                List<Version> versions = new ArrayList<>();
                for (JsonNode model : head.models()) {
                    versions.add(version(tracker, MonitorFile.fromJson(model)));
                }
                while (json.nextToken() != null) {
                    Line line = json.readValueAs(Line.class);
                    add(tracker.registry, versions.get(line.model()), line);
                }
                tracker.registry.forgetUnusedVersions();
            }
        } catch (JsonProcessingException e) {
            throw new IOException("the saved conversations are damaged: " + e.getOriginalMessage(), e);
        }
    }

    private static Version version(Tracker tracker, MonitorModel model) {
        return tracker.versions().stream()
                .filter(known -> known.model.equals(model))
                .findFirst()
                .orElseGet(() -> {
                    Version version = new Version(model, tracker.options.unobserved());
                    tracker.registry.add(version, false);
                    return version;
                });
    }

    private static void add(Registry registry, Version version, Line line) {
        Conversation conversation = new Conversation(version, line.born(), Ledger.restore(line.ledger()));
        conversation.standing =
                line.standing() == null ? null : version.share(version.composition.restore(line.standing()));
        conversation.history = version.share(
                line.history().stream().mapToInt(Integer::intValue).toArray());
        conversation.replayable = line.replayable();
        if (line.scenarios() != null && !line.scenarios().isEmpty()) {
            conversation.scenarios =
                    line.scenarios().stream().mapToInt(Integer::intValue).toArray();
        }
        conversation.marks = line.marks() == null ? Map.of() : Map.copyOf(line.marks());
        conversation.overdue = line.overdue();
        conversation.lastSeen = line.lastSeen();
        conversation.completed = !conversation.isOpen();
        line.callbacks()
                .forEach(callback -> registry.deadlines.start(
                        conversation, callback.route(), false, callback.due(), callback.overtaker()));
        line.keys()
                .forEach(key -> registry.table.learn(
                        conversation, new Key(key.scope().intern(), key.type().intern(), key.value())));
        registry.table.touch(conversation);
        registry.table.rest(conversation);
        registry.trim();
    }
}
