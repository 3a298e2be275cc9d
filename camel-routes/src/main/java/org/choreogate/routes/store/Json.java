package org.choreogate.routes.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.time.Instant;
import java.time.LocalDate;

/** JSON as the gateway stores and serves it. Times, days and roles are written as their text. */
public final class Json {
    public static final ObjectMapper MAPPER = new ObjectMapper()
            .registerModule(new SimpleModule()
                    .addSerializer(Instant.class, ToStringSerializer.instance)
                    .addSerializer(LocalDate.class, ToStringSerializer.instance)
                    .addSerializer(Principal.Role.class, ToStringSerializer.instance));

    private Json() {}

    public static String write(Object value) {
        return MAPPER.valueToTree(value).toString();
    }

    /** Reads an object that the gateway wrote itself. */
    public static ObjectNode read(String json) {
        try {
            return MAPPER.readValue(json, ObjectNode.class);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The result for input that could not be judged, in the shape that {@code check} gives it. */
    public static String error(String reason) {
        ObjectNode json = MAPPER.createObjectNode().put("verdict", "error").put("error", reason);
        json.putArray("findings");
        return json.toString();
    }
}
