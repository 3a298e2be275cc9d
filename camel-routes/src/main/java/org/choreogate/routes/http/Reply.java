package org.choreogate.routes.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.Map;
import org.choreogate.routes.store.Json;

/** An answer, whole. */
@SuppressWarnings("ArrayRecordComponent") // Replies are sent, and never compared.
public record Reply(int status, Map<String, String> headers, byte[] body) {
    /** The header by which a client knows the verdict, and that a gateway gave it. */
    public static final String VERDICT = "Choreogate-Verdict";

    public static final String JSON = "application/json";
    public static final String TEXT = "text/plain; charset=utf-8";
    public static final String HTML = "text/html; charset=utf-8";

    public static Reply of(int status, String type, String text) {
        return new Reply(status, Map.of("Content-Type", type), text.getBytes(UTF_8));
    }

    public static Reply json(Object value) {
        return of(200, JSON, Json.write(value));
    }

    public static Reply done() {
        return new Reply(204, Map.of(), new byte[0]);
    }

    public static Reply seeOther(String path) {
        return new Reply(303, Map.of("Location", path), new byte[0]);
    }

    public Reply withStatus(int other) {
        return new Reply(other, headers, body);
    }

    public Reply with(String header, String value) {
        Map<String, String> all = new LinkedHashMap<>(headers);
        all.put(header, value);
        return new Reply(status, all, body);
    }
}
