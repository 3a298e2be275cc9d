package org.choreogate.integration.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.model.MonitorModel;
import org.junit.jupiter.api.Test;

/** Conversations with short keys lie packed between their messages, and those with long keys stay objects. */
class PackingTest {
    private static final MonitorModel DESK = Traffic.model(Traffic.DESK);
    private static final String LONG = "-".repeat(60);

    @Test
    void packingChangesNoFindingAndNoCount() throws IOException {
        List<String> all = new ArrayList<>();
        for (int seed = 0; seed < 60; seed++) {
            List<String> packed = play(seed, "");
            assertThat(packed).as("seed %d", seed).isEqualTo(play(seed, LONG));
            all.addAll(packed);
        }
        assertThat(all).anyMatch(line -> line.contains("UNEXPECTED")).anyMatch(line -> line.contains("UNFINISHED"));
    }

    @Test
    void everyFieldOfAConversationIsKnownToTheShelf() throws ClassNotFoundException {
        assertThat(Arrays.stream(Class.forName("org.choreogate.conformance.track.Conversation")
                                .getDeclaredFields())
                        .filter(field -> !Modifier.isStatic(field.getModifiers()))
                        .map(Field::getName))
                .as("a new field belongs in twin() and isLike(), or in Shelf.takes()")
                .containsExactlyInAnyOrder(
                        ("version born standing ledger scenarios history replayable completed degraded overdue"
                                        + " marks lastSeen keys calls timers mergedInto queue slot wasPacked")
                                .split(" ", -1));
    }

    /** Guests arrive, are charged and leave at random, with late and failed answers, evictions and restarts. */
    private static List<String> play(int seed, String padding) throws IOException {
        Random random = new Random(seed);
        Options options =
                Options.DEFAULT.withMaxConversations(3 + random.nextInt(40)).withEnforce(seed % 3 == 0);
        List<String> log = new ArrayList<>();
        Monitor monitor = monitor(options, padding, log);
        List<Exchange> open = new ArrayList<>();
        for (long time = 0; time < 400; time++) {
            String guest = "é" + random.nextInt(30) + padding;
            String room = Traffic.room("r" + random.nextInt(30) + padding);
            Payload request =
                    switch (random.nextInt(3)) {
                        case 0 -> Traffic.soap("", "<d:arrive><d:guest>" + guest + "</d:guest></d:arrive>");
                        case 1 -> Traffic.soap(room, "<d:amount>1</d:amount>");
                        default -> Payload.of(Traffic.envelope("", room), "urn:leave");
                    };
            open.add(monitor.request("/hotel/desk", request, time));
            while (!open.isEmpty() && random.nextInt(4) > 0) {
                Exchange exchange = open.remove(random.nextInt(open.size()));
                if (random.nextInt(6) == 0) {
                    exchange.failed(time);
                } else {
                    exchange.response(200, Traffic.soap("", room), time);
                }
            }
            log.add(monitor.openConversations() + " open");
            if (random.nextInt(150) == 0) {
                ByteArrayOutputStream saved = new ByteArrayOutputStream();
                monitor.save(saved);
                monitor = monitor(options, padding, log);
                monitor.restore(new ByteArrayInputStream(saved.toByteArray()));
                open.clear();
            }
        }
        monitor.running().forEach(running -> log.add(running.conversations() + " running"));
        monitor.finish(400);
        assertThat(monitor.count(Counter.INTERNAL_ERRORS)).isZero();
        for (Counter counter : Counter.values()) {
            log.add(counter + " " + monitor.count(counter));
        }
        return log;
    }

    private static Monitor monitor(Options options, String padding, List<String> log) {
        return Monitor.of(
                DESK,
                options,
                finding -> log.add(finding.rule().name() + finding.toString().replace(padding, "")));
    }
}
