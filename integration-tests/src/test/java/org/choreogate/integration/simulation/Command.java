package org.choreogate.integration.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.choreogate.cli.Main;

/** What one command printed, and its exit status. */
public record Command(int status, String out, String err) {
    static final Path SAMPLES = Path.of("..", "wsdl-samples");
    static final Path CLAIMS = Path.of("src", "test", "resources", "claims");

    public static Command run(Object... arguments) throws InterruptedException {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Command(status, out.toString(), err.toString());
    }

    public JsonNode json() throws IOException {
        return new ObjectMapper().readTree(out);
    }

    /** One field of each member of a list in the result. */
    public List<String> each(String list, String field) throws IOException {
        List<String> values = new ArrayList<>();
        json().path(list).forEach(member -> values.add(member.path(field).asText()));
        return values;
    }
}
