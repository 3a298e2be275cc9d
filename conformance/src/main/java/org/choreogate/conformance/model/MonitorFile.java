package org.choreogate.conformance.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads and writes what {@code export --to monitor} prints. The same model always gives the same text. */
public final class MonitorFile {
    /** Rises whenever a monitor that ignored a change would judge wrongly. Additions that it may ignore keep it. */
    private static final int VERSION = 1;

    private static final String FORMAT = "choreogate-monitor";
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private record Content(String format, int version, @JsonUnwrapped MonitorModel model) {}

    private MonitorFile() {}

    /** @throws IOException with a message for the user, if it is no monitor file or one of a later format */
    public static MonitorModel read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            try {
                return read(in);
            } catch (IOException e) {
                throw new IOException(file + ": " + e.getMessage(), e);
            }
        }
    }

    public static MonitorModel read(InputStream in) throws IOException {
        try {
            return fromJson(JSON.readTree(in));
        } catch (JsonProcessingException e) {
            throw new IOException("not a monitor file, or a damaged one: " + e.getOriginalMessage(), e);
        }
    }

    public static MonitorModel fromJson(JsonNode file) throws IOException {
        if (!file.path("format").asText().equals(FORMAT)) {
            throw new IOException("not a monitor file; 'choreogate export --to monitor' writes one");
        }
        if (file.path("version").asInt() != VERSION) {
            throw new IOException("a monitor file of version " + file.path("version")
                    + ", and this monitor reads version " + VERSION + "; upgrade the monitor");
        }
        ObjectNode whole = JSON.createObjectNode();
        whole.putArray("prohibitions");
        return JSON.treeToValue(whole.setAll((ObjectNode) file), MonitorModel.class);
    }

    public static String write(MonitorModel model) {
        return toJson(model).toString();
    }

    public static JsonNode toJson(MonitorModel model) {
        return JSON.valueToTree(new Content(FORMAT, VERSION, model));
    }

    /** The same as a node that can only be written, and takes no memory of its own. */
    public static JsonNode forWriting(MonitorModel model) {
        return new POJONode(new Content(FORMAT, VERSION, model));
    }
}
