package org.choreogate.conformance;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.function.Consumer;

/** Writes each finding as one line of JSON, and flushes it. */
public final class JsonLinesSink implements Consumer<Violation> {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Writer out;

    public JsonLinesSink(Writer out) {
        this.out = out;
    }

    /** The finding as JSON, without a line end. */
    public static String line(Violation violation) {
        ObjectNode line = JSON.createObjectNode()
                .put("time", violation.time().toString())
                .put("rule", violation.rule().id())
                .put("severity", violation.rule().severity())
                .put("message", violation.message())
                .put("service", violation.service())
                .put("operation", violation.operation())
                .put("conversation", violation.conversation())
                .put("blame", violation.blame());
        line.set("trace", JSON.valueToTree(violation.trace()));
        line.set("expected", JSON.valueToTree(violation.expected()));
        if (violation.payload() != null) {
            line.put("payload", violation.payload());
        }
        return line.toString();
    }

    @Override
    public void accept(Violation violation) {
        String line = line(violation) + "\n";
        synchronized (this) {
            try {
                out.write(line);
                out.flush();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
