package org.choreogate.routes.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.choreogate.routes.admission.Names;
import org.choreogate.routes.admission.Refusal;
import org.choreogate.routes.store.Json;
import org.choreogate.routes.store.Page;
import org.choreogate.routes.store.Principal;

/** A request that has been let in and read. A value that does not fit is a {@link Refusal}. */
public record Call(RoutingContext context, Visitor visitor, List<Body.Part> parts) {
    private static final int PAGE = 100;
    private static final int LARGEST_PAGE = 1_000;

    public Principal principal() {
        return visitor.principal().orElseThrow();
    }

    public String environment() {
        return Names.checked("an environment", path("environment"));
    }

    public String deployment() {
        return Names.checked("a deployment", path("name"));
    }

    public String path(String name) {
        return Objects.requireNonNull(context.pathParam(name));
    }

    public static long number(String what, String text) {
        if (!text.matches("\\d{1,18}")) {
            throw Refusal.unusable(what + " must be a whole number, not \"" + text + "\"");
        }
        return Long.parseLong(text);
    }

    public long pathNumber(String name) {
        return number("the " + name, path(name));
    }

    public Optional<String> query(String name) {
        List<String> values = context.queryParam(name);
        if (values.size() > 1) {
            throw Refusal.unusable("the parameter " + name + " is given twice");
        }
        return values.stream().findFirst();
    }

    /** A misspelt {@code dry-run} must not deploy. */
    public void allowOnly(String... parameters) {
        known("parameter", context.queryParams().names(), List.of(parameters));
    }

    public void allowOnlyFields(String... fields) {
        known("field", context.request().formAttributes().names(), List.of(fields));
    }

    /** A parameter without a value is set. */
    public boolean flag(String name) {
        String value = query(name).orElse("false").toLowerCase(Locale.ROOT);
        if (!List.of("", "true", "false").contains(value)) {
            throw Refusal.unusable(name + " must be true or false");
        }
        return !value.equals("false");
    }

    public Page page() {
        return new Page(
                query("before").map(text -> number("before", text)).orElse(Long.MAX_VALUE),
                query("limit")
                        .map(text -> (int) Math.min(LARGEST_PAGE, number("limit", text)))
                        .orElse(PAGE));
    }

    /** A form's field, or the empty text. */
    public String field(String name) {
        return fields(name).stream().findFirst().orElse("");
    }

    public List<String> fields(String name) {
        return context.request().formAttributes().getAll(name).stream()
                .map(String::strip)
                .toList();
    }

    public boolean wantsText() {
        return String.valueOf(context.request().getHeader("Accept")).startsWith("text/plain");
    }

    /** The body, which must be an object with no other fields than these. */
    public JsonNode json(String... fields) {
        try {
            JsonNode json = Json.MAPPER
                    .reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(Files.readAllBytes(parts.get(0).file()));
            if (!json.isObject()) {
                throw Refusal.unusable("the body must be a JSON object");
            }
            known("field", json.propertyStream().map(Map.Entry::getKey).toList(), List.of(fields));
            return json;
        } catch (JsonProcessingException e) {
            throw Refusal.unusable("the body is not JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void known(String what, Collection<String> given, List<String> known) {
        for (String name : given) {
            if (!known.contains(name)) {
                throw Refusal.unusable("there is no " + what + " " + name + "; there are " + String.join(", ", known));
            }
        }
    }
}
