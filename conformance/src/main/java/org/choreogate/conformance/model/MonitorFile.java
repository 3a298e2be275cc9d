package org.choreogate.conformance.model;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads and writes what {@code export --to monitor} prints. */
public final class MonitorFile {
    private static final ObjectMapper JSON = new ObjectMapper();

    private MonitorFile() {}

    /** @throws IOException with a message for the user, if it is no monitor file or one of a later format */
    public static MonitorModel read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in);
        }
    }

    public static MonitorModel read(InputStream in) throws IOException {
        return JSON.readValue(in, MonitorModel.class);
    }

    public static String write(MonitorModel model) {
        return JSON.valueToTree(model).toString();
    }
}
