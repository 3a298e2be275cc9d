package org.choreogate.integration.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.choreogate.integration.builder.Acts.send;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.camel.util.FileUtil;
import org.choreogate.cli.Packer;
import org.choreogate.integration.builder.Composition;
import org.choreogate.routes.store.Json;

/** A client of a gateway's API, with one token. */
public record Api(URI address, String token) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Answer(int status, String body, HttpResponse<String> response) {
        public JsonNode json() {
            try {
                return Json.MAPPER.readTree(body);
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** One field of each entry of an array, which is the body if the pointer is empty. */
        public List<String> each(String pointer, String field) {
            return json().at(pointer)
                    .valueStream()
                    .map(entry -> entry.path(field).asText())
                    .toList();
        }

        /** @throws IllegalStateException with the body, if the status is another */
        public Answer is(int expected) {
            if (status != expected) {
                throw new IllegalStateException("The status is " + status + " and not " + expected + ": " + body);
            }
            return this;
        }
    }

    public static Api asAdmin(URI address, Path data) throws IOException {
        return new Api(address, Files.readString(data.resolve("admin.token")).strip());
    }

    public static byte[] zip(Composition composition) {
        try {
            Path folder = Files.createTempDirectory("deployment");
            try {
                return Packer.pack(composition.writeTo(folder));
            } finally {
                FileUtil.removeDir(folder.toFile());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Api with(String other) {
        return new Api(address, other);
    }

    /** @param name may end in a query */
    public Answer deploy(String environment, String name, Composition composition) {
        return deploy(environment, name, zip(composition));
    }

    public Answer deploy(String environment, String name, byte[] archive) {
        return send("PUT", "/api/environments/" + environment + "/deployments/" + name, archive);
    }

    /** Each as {@code NAME:VERSION}. */
    public List<String> live(String environment) {
        return get("/api/environments/" + environment + "/deployments")
                .is(200)
                .json()
                .valueStream()
                .map(entry -> entry.path("name").asText() + ":" + entry.path("version"))
                .toList();
    }

    public Answer get(String path, String... headers) {
        return send("GET", path, new byte[0], headers);
    }

    /** @param json with single quotes for double ones */
    public Answer send(String method, String path, String json) {
        return send(method, path, json.replace('\'', '"').getBytes(UTF_8));
    }

    public Answer send(String method, String path, byte[] body, String... headers) {
        return send(method, path, HttpRequest.BodyPublishers.ofByteArray(body), headers);
    }

    /** Sends no token if it is empty. */
    public Answer send(String method, String path, HttpRequest.BodyPublisher body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address.resolve(path))
                .timeout(Duration.ofMinutes(5))
                .method(method, body);
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        try {
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Answer(response.statusCode(), response.body(), response);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** A joint release, by the deployments' names. */
    public Answer release(String environment, Map<String, byte[]> archives) {
        return form("/api/environments/" + environment + "/releases", Map.of(), archives);
    }

    /** @param files by their fields, which also name them */
    public Answer form(String path, Map<String, String> fields, Map<String, byte[]> files, String... headers) {
        String boundary = UUID.randomUUID().toString();
        String part = "\r\n--" + boundary + "\r\nContent-Disposition: form-data; name=\"";
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        fields.forEach((name, value) -> body.writeBytes((part + name + "\"\r\n\r\n" + value).getBytes(UTF_8)));
        files.forEach((name, content) -> {
            body.writeBytes((part + name + "\"; filename=\"" + name + ".zip\"\r\nContent-Type: application/zip\r\n\r\n")
                    .getBytes(UTF_8));
            body.writeBytes(content);
        });
        body.writeBytes(("\r\n--" + boundary + "--\r\n").getBytes(UTF_8));
        return send(
                "POST",
                path,
                Arrays.copyOfRange(body.toByteArray(), "\r\n".length(), body.size()),
                Stream.concat(
                                Stream.of("Content-Type", "multipart/form-data; boundary=" + boundary),
                                Stream.of(headers))
                        .toArray(String[]::new));
    }

    /** The sum of a metric over the series whose lines hold the text. */
    public double metric(String name, String text) {
        return get("/metrics")
                .is(200)
                .body()
                .lines()
                .filter(line -> line.matches(name + "[ {].*") && line.contains(text))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }
}
