package org.choreogate.gate.monitor;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Position;
import org.choreogate.conformance.Payload;

/** Reads recorded traffic, one message at a time. */
final class TrafficLog implements Closeable {
    /** ISO 8601, whose offset may lack its colon or its minutes. */
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .optionalStart()
            .parseLenient()
            .appendOffset("+HH", "Z")
            .parseStrict()
            .appendPattern("['['VV']']")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private final String name;
    private final JsonParser json;
    private Position position;

    enum Kind {
        REQUEST,
        RESPONSE,
        FAULT
    }

    /**
     * @param status the HTTP status of an answer
     * @param live whether it was recorded on a network, where a reply may be overtaken
     */
    record Line(long time, String service, Kind kind, String exchange, int status, Payload payload, boolean live) {}

    TrafficLog(String name, InputStream in) throws IOException {
        this.name = name;
        json = new ObjectMapper().createParser(name.endsWith(".gz") ? new GZIPInputStream(in) : in);
        position = new Position(name, 1, 1);
    }

    /** Of the line that was read last. */
    Position position() {
        return position;
    }

    Optional<Line> next() throws IOException, UnusableInputException {
        try {
            if (json.nextToken() == null) {
                return Optional.empty();
            }
            position = new Position(name, json.currentTokenLocation().getLineNr(), 1);
            if (!json.isExpectedStartObjectToken()) {
                throw unusable("each line must be a JSON object");
            }
            return Optional.of(line(json.readValueAsTree()));
        } catch (JsonProcessingException e) {
            // The parser's own words would quote the traffic.
            throw new UnusableInputException(
                    name + ":" + json.currentLocation().getLineNr() + ": not a line of JSON, or too long a one");
        }
    }

    private Line line(JsonNode line) throws UnusableInputException {
        Kind kind =
                switch (text(line, "kind").toLowerCase(Locale.ROOT)) {
                    case "request" -> Kind.REQUEST;
                    case "response" -> Kind.RESPONSE;
                    case "fault" -> Kind.FAULT;
                    default -> throw unusable("\"kind\" must be request, response or fault");
                };
        boolean isRequest = kind == Kind.REQUEST;
        return new Line(
                time(line),
                isRequest ? text(line, "service") : "",
                kind,
                isRequest ? line.path("exchange").asText("") : text(line, "exchange"),
                line.path("status").asInt(kind == Kind.FAULT ? 500 : 200),
                payload(line, isRequest ? text(line, "body") : line.path("body").asText("")),
                line.path("live").asBoolean());
    }

    private static Payload payload(JsonNode line, String body) {
        Payload whole = Payload.of(body, line.path("action").textValue());
        boolean complete = line.path("complete").asBoolean(true);
        return new Payload(whole.bytes(), whole.length(), complete, whole.contentType(), null, whole.soapAction());
    }

    private long time(JsonNode line) throws UnusableInputException {
        if (line.path("time").isIntegralNumber()) {
            return line.path("time").asLong();
        }
        try {
            TemporalAccessor time =
                    TIME.parseBest(text(line, "time").replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
            return Instant.from(time instanceof LocalDateTime local ? local.atOffset(ZoneOffset.UTC) : time)
                    .toEpochMilli();
        } catch (DateTimeParseException | ArithmeticException e) {
            throw unusable("\"time\" must be such as 2027-01-04T09:00:00.000Z, or milliseconds since 1970");
        }
    }

    private String text(JsonNode line, String field) throws UnusableInputException {
        if (!line.hasNonNull(field) || line.path(field).isContainerNode()) {
            throw unusable("the text \"" + field + "\" is missing");
        }
        return line.path(field).asText();
    }

    private UnusableInputException unusable(String reason) {
        return new UnusableInputException(position + ": " + reason);
    }

    @Override
    public void close() throws IOException {
        json.close();
    }
}
