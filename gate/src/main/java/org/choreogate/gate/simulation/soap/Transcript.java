package org.choreogate.gate.simulation.soap;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.choreogate.gate.result.Step;

/** A conversation as recorded traffic. */
public final class Transcript {
    private static final Instant START = Instant.parse("2027-01-01T00:00:00Z");
    private static final ObjectMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private final Script script;
    private final List<Letter> letters;
    private final boolean needsAddressing;

    public Transcript(Script script) {
        this.script = script;
        letters = script.letters();
        List<Letter> requests = letters.stream()
                .filter(letter -> letter.kind == Step.Kind.REQUEST)
                .toList();
        needsAddressing = requests.size() > 1 && !requests.stream().allMatch(Letter::hasKey);
    }

    List<Letter> letters() {
        return letters;
    }

    /** Where a request has no correlation value, WS-Addressing ties each to the first. */
    String body(Letter letter) {
        Keys keys = script.keys;
        int first = letters.get(0).index;
        return letter.text(
                keys,
                needsAddressing && letter.kind == Step.Kind.REQUEST
                        ? Optional.of(new Letter.Addressing(
                                keys.messageId(letter.index), letter.index == first ? "" : keys.messageId(first), ""))
                        : Optional.empty());
    }

    /**
     * Writes one line for each message, a millisecond apart, and tells how many there are.
     *
     * @param earlier how many lines the log has so far
     */
    public int write(int conversation, long earlier, Writer log) throws IOException {
        Map<Letter, Integer> exchanges = new HashMap<>();
        for (int i = 0; i < letters.size(); i++) {
            Letter letter = letters.get(i);
            SoapOperation operation = letter.operation.orElseThrow();
            ObjectNode line = JSON.createObjectNode()
                    .put("time", START.plusMillis(earlier + i).toString())
                    .put("conversation", conversation)
                    .put("service", script.catalogue.shortName(operation))
                    .put("operation", operation.name())
                    .put("kind", letter.kind.name().toLowerCase(Locale.ROOT))
                    .put(
                            "exchange",
                            conversation + "."
                                    + exchanges.computeIfAbsent(letter.request, key -> exchanges.size() + 1));
            if (letter.kind == Step.Kind.REQUEST) {
                line.put("action", operation.action);
            }
            log.write(JSON.writeValueAsString(line.put("body", body(letter))) + "\n");
        }
        return letters.size();
    }
}
