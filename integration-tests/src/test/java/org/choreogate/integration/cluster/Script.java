package org.choreogate.integration.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.LongConsumer;
import org.choreogate.bpel.Importer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.model.MonitorFile;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.gate.monitor.MonitorExport;
import org.choreogate.integration.monitor.Traffic;
import org.choreogate.kafka.wire.Finding;

/**
 * Conversations of a built composition, spread over time and proxies. A message may teach its conversation a new key,
 * and carries any one of the keys that were taught before it.
 */
public final class Script {
    public static final long START = 1_700_000_000_000L;

    private final List<Message> messages = new ArrayList<>();
    private final Random random;
    private final int proxies;
    private int calls;
    private String header = "";

    public enum Kind {
        REQUEST,
        RESPONSE,
        FAULT,
        DECLARED_FAULT,
        FAILURE
    }

    /** An answer has the parties of its request. */
    public record Line(String from, String to, String operation, Kind kind, long pause) {
        /** Such as {@code a>b:ask +3000 a<b:ask}, with {@code !} for a failure and {@code +} for a pause. */
        static List<Line> parse(String text) {
            List<Line> lines = new ArrayList<>();
            long pause = 0;
            for (String word : text.split(" ", -1)) {
                String[] parts = word.split("[<>!:]", -1);
                if (parts.length == 3) {
                    Kind kind = word.contains(">") ? Kind.REQUEST : word.contains("<") ? Kind.RESPONSE : Kind.FAILURE;
                    lines.add(new Line(parts[0], parts[1], parts[2], kind, pause));
                }
                pause = parts.length == 3 ? 0 : Long.parseLong(word);
            }
            return lines;
        }
    }

    public record Message(long time, int proxy, int call, Line line, String key, String taught) {
        String path() {
            return Traffic.path(line.from(), line.to());
        }

        String envelope() {
            return Script.envelope(line.operation() + (line.kind() == Kind.REQUEST ? "" : "Response"), key, taught);
        }
    }

    public Script(Random random, int proxies) {
        this.random = random;
        this.proxies = proxies;
    }

    /** Its messages have a {@code wsa:To}, as those of Apache ODE do, and the monitor lets them overtake others. */
    public Script addressed(boolean value) {
        header = value ? "<s:Header><To xmlns='http://www.w3.org/2005/08/addressing'>urn:to</To></s:Header>" : "";
        return this;
    }

    static String envelope(String element, String key, String text) {
        return "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'><s:Body><m:" + element
                + " xmlns:m='urn:built:messages'><key>" + key + "</key><text>" + text + "</text></m:" + element
                + "></s:Body></s:Envelope>";
    }

    /** The deployment's model, in which the part {@code text} is a key too. */
    public static MonitorModel model(Path deployment) throws IOException, UnusableInputException {
        JsonNode file = MonitorFile.toJson(MonitorExport.of(Importer.read(List.of(deployment))));
        for (JsonNode keys : file.findValues("keys")) {
            JsonNode second = keys.get(0).deepCopy();
            for (JsonNode path : second.findValue("paths")) {
                ((ArrayNode) path)
                        .set(path.size() - 1, path.get(path.size() - 1).asText().replace("key", "text"));
            }
            ((ArrayNode) keys).add(second);
        }
        return MonitorFile.fromJson(file);
    }

    /**
     * @param name its first key, or empty for messages without any
     * @param gaps gives the milliseconds from one message to the next
     */
    public List<Message> add(String name, List<Line> lines, long start, IntSupplier gaps) {
        List<String> keys = new ArrayList<>(List.of(name));
        List<Message> open = new ArrayList<>();
        List<Message> added = new ArrayList<>();
        long time = START + start;
        for (Line line : lines) {
            time += line.pause() + gaps.getAsInt();
            boolean carriesKeys = line.kind() == Kind.REQUEST || line.kind() == Kind.RESPONSE;
            String taught = carriesKeys && !name.isEmpty() && random.nextInt(3) == 0 ? name + "." + keys.size() : "";
            if (line.kind() == Kind.REQUEST) {
                String key = keys.get(random.nextBoolean() ? keys.size() - 1 : random.nextInt(keys.size()));
                // The new key may also be the one by which the message is published.
                boolean swaps = !taught.isEmpty() && !added.isEmpty() && random.nextBoolean();
                added.add(new Message(
                        time, random.nextInt(proxies), calls++, line, swaps ? taught : key, swaps ? key : taught));
                open.add(added.get(added.size() - 1));
            } else {
                Message request = open.stream()
                        .filter(one -> one.path().equals(Traffic.path(line.from(), line.to()))
                                && one.line().operation().equals(line.operation()))
                        .findFirst()
                        .orElseThrow();
                open.remove(request);
                added.add(new Message(time, request.proxy(), request.call(), line, "", taught));
            }
            if (!taught.isEmpty()) {
                keys.add(taught);
            }
        }
        messages.addAll(added);
        return added;
    }

    long end() {
        return messages.stream().mapToLong(Message::time).max().orElse(START);
    }

    /** @param clock is told the time of each message before it */
    void play(IntFunction<Monitor> monitors, LongConsumer clock) {
        Map<Integer, Exchange> exchanges = new HashMap<>();
        messages.sort(Comparator.comparingLong(Message::time));
        for (Message message : messages) {
            long time = message.time();
            clock.accept(time);
            Exchange exchange = exchanges.get(message.call());
            Payload payload = Payload.of(message.envelope().replace("<s:Body>", header + "<s:Body>"), null);
            switch (message.line().kind()) {
                case REQUEST ->
                    exchanges.put(
                            message.call(), monitors.apply(message.proxy()).request(message.path(), payload, time));
                case RESPONSE -> exchange.response(200, payload, time);
                case FAULT -> exchange.response(500, Traffic.fault(""), time);
                case DECLARED_FAULT -> exchange.response(500, Traffic.fault("<text/>"), time);
                case FAILURE -> exchange.failed(time);
            }
        }
    }

    /** What one monitor finds that sees every message, until a while after the last. */
    public List<Finding> onOneNode(MonitorModel model) {
        List<Finding> findings = new ArrayList<>();
        Monitor monitor = Monitor.of(model, Options.DEFAULT, finding -> findings.add(Finding.of(finding)));
        play(proxy -> monitor, time -> {});
        monitor.sweep(end() + Shop.LONGEST_DEADLINE + 1);
        return findings;
    }

    /** Each finding without its time, which differs by the clocks' errors. */
    public static List<String> inFull(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.line().replaceFirst("\"time\":\"[^\"]*\",", ""))
                .sorted()
                .toList();
    }

    /** What each finding blames. Concurrent messages may stand in another order in its trace. */
    public static List<String> inBrief(List<Finding> findings) {
        return findings.stream()
                .map(one -> String.join(" ", one.conversation(), one.rule(), one.service(), one.operation()))
                .sorted()
                .toList();
    }
}
