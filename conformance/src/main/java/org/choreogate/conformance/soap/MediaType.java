package org.choreogate.conformance.soap;

import java.util.Objects;
import java.util.stream.Stream;
import org.choreogate.conformance.Payload;
import org.jspecify.annotations.Nullable;

/** Reads the parameters of a {@code Content-Type}. */
public final class MediaType {
    private MediaType() {}

    static boolean isMultipart(@Nullable String type) {
        return type != null && type.regionMatches(true, 0, "multipart/", 0, "multipart/".length());
    }

    /** The actions that a request's HTTP headers name, without quotes. */
    public static Stream<String> actions(Payload payload) {
        String type = payload.contentType();
        return Stream.of(
                        payload.soapAction(),
                        parameter(type, "action"),
                        parameter(parameter(type, "start-info"), "action"))
                .filter(Objects::nonNull)
                .map(MediaType::unquote);
    }

    /** The parameter's value, without quotes. */
    static @Nullable String parameter(@Nullable String type, String name) {
        if (type == null) {
            return null;
        }
        for (int start = end(type, 0) + 1; start < type.length(); ) {
            int end = end(type, start);
            int equals = type.indexOf('=', start);
            if (equals > 0
                    && equals < end
                    && type.substring(start, equals).strip().equalsIgnoreCase(name)) {
                return unquote(type.substring(equals + 1, end));
            }
            start = end + 1;
        }
        return null;
    }

    private static int end(String type, int start) {
        boolean quoted = false;
        int at = start;
        for (; at < type.length() && (quoted || type.charAt(at) != ';'); at++) {
            quoted ^= type.charAt(at) == '"';
            at += type.charAt(at) == '\\' ? 1 : 0;
        }
        return Math.min(at, type.length());
    }

    static String unquote(String text) {
        String value = text.strip();
        return value.length() > 1 && value.startsWith("\"") && value.endsWith("\"")
                ? value.substring(1, value.length() - 1).replace("\\\"", "\"")
                : value;
    }
}
