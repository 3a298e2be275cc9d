package org.choreogate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The body of a release, as multipart/form-data. */
final class ReleaseForm {
    private final String boundary = UUID.randomUUID().toString();
    private final List<byte[]> pieces = new ArrayList<>();

    void field(String name, String value) {
        part("name=\"" + name + "\"", value.getBytes(UTF_8));
    }

    /** @param name needs no quoting */
    void archive(String name, Path path) throws IOException {
        part(
                "name=\"%s\"; filename=\"%1$s.zip\"\r\nContent-Type: application/zip".formatted(name),
                Files.isDirectory(path) ? Packer.pack(path) : Files.readAllBytes(path));
    }

    HttpRequest.Builder post(HttpRequest.Builder request) {
        pieces.add(("--" + boundary + "--\r\n").getBytes(UTF_8));
        return request.header("Content-Type", "multipart/form-data; boundary=" + boundary)
                .POST(HttpRequest.BodyPublishers.concat(pieces.stream()
                        .map(HttpRequest.BodyPublishers::ofByteArray)
                        .toArray(HttpRequest.BodyPublisher[]::new)));
    }

    private void part(String disposition, byte[] content) {
        pieces.add(
                ("--" + boundary + "\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n").getBytes(UTF_8));
        pieces.add(content);
        pieces.add("\r\n".getBytes(UTF_8));
    }
}
