package org.choreogate.gate.page;

import java.util.List;
import java.util.Map;

/** All that the templates can show. What a partner may not see is never put into these. */
public final class Model {
    private Model() {}

    /** @param tone {@code good}, {@code warn}, {@code bad} or {@code unknown} */
    public record Status(String label, String tone) {}

    public record Grade(String title, String promise, Status status) {}

    /** @param actions who must act, one sentence for each */
    public record Heading(String title, Status status, String summary, List<String> actions, List<Grade> grades) {}

    /**
     * @param diagram an SVG element, or empty
     * @param remarks lists of sentences under their titles
     */
    public record Card(
            String rule,
            String severity,
            String title,
            String place,
            List<String> sentences,
            String diagram,
            Map<String, List<String>> remarks,
            String actors,
            String fix,
            String fingerprint,
            String excuse) {}

    public record Row(String operation, String direction, String answer) {}

    /**
     * @param picture an SVG element, or empty
     * @param steps the protocol as a table, where it is too large to draw
     */
    public record Protocol(String title, List<Row> rows, String picture, List<List<String>> steps, String remark) {}

    public record Difference(Status status, String sentence) {}

    public record Party(String name, String file, Status status, List<Grade> grades, String actions) {}

    public record Input(String name, String digest) {}
}
