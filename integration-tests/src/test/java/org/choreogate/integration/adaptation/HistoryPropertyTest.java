package org.choreogate.integration.adaptation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.adaptation.Sample.adaptation;
import static org.choreogate.integration.builder.Acts.call;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.connector.adaptation.History;
import org.choreogate.gate.adaptation.JoinPoint;
import org.choreogate.gate.adaptation.Weaving;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The model and the proxy share a pattern's automaton, so that is held to a regular expression of the same chart. */
class HistoryPropertyTest {
    private static final String OPERATIONS = "abcd";

    @Test
    void aPatternHoldsWhereTheLatestOfItsRequestsMatchItsRegularExpression(@TempDir Path folder) throws Exception {
        Sample shop = Shop.of(folder, call("depot", "a"), call("depot", "b"), call("depot", "c"), call("depot", "d"))
                .adapted(adaptation("one", "before", "depot", "*", "pattern='P'", Shop.note(0)));
        int held = 0;
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed * 7919L);
            List<String> lines = new ArrayList<>();
            String expression = part(random, 2, lines) + part(random, 0, lines) + part(random, 1, lines);
            List<JoinPoint> points = Weaving.of(shop.with("p.puml", Shop.chart("P", lines.toArray(String[]::new)))
                            .read())
                    .orElseThrow()
                    .joinPoints();
            Pattern ending = Pattern.compile(".*" + expression);
            String heeded = "";
            List<Endpoint> earlier = new ArrayList<>();
            for (int step = 0; step < 60; step++) {
                String operation = operation(random);
                Endpoint request = new Endpoint("depot", operation);
                heeded += expression.contains(operation) ? operation : "";
                boolean holds = holds(points, earlier, request);
                assertThat(holds)
                        .as("%s after %s", expression, heeded)
                        .isEqualTo(ending.matcher(heeded).matches());
                held += holds ? 1 : 0;
                earlier.add(request);
            }
        }
        assertThat(held).isBetween(100, 2_000);
    }

    private static boolean holds(List<JoinPoint> points, List<Endpoint> earlier, Endpoint request) {
        return points.stream()
                .filter(point -> point.operation().endpoint().equals(request)
                        && !point.aspects().isEmpty())
                .anyMatch(point -> point.cues().getOrDefault("one", List.of()).stream()
                        .allMatch(cue -> cue.holds().get(stateAfter(cue.history(), earlier))));
    }

    private static int stateAfter(History history, List<Endpoint> requests) {
        int state = 0;
        for (Endpoint request : requests) {
            state = history.next(state, request);
        }
        return state;
    }

    /** Adds the lines of a random part of a chart, and gives its regular expression. */
    private static String part(Random random, int depth, List<String> lines) {
        int kind = depth == 0 ? 0 : random.nextInt(4);
        if (kind == 0) {
            String operation = operation(random);
            lines.add("\"|x\" -> \"|y\" : " + operation);
            lines.add(random.nextBoolean() ? "\"|y\" --> \"|x\" : |answer" + lines.size() : "");
            return operation;
        }
        lines.add(List.of("opt", "loop", "alt").get(kind - 1));
        String first = part(random, depth - 1, lines);
        lines.add(kind == 3 ? "else" : "");
        String second = part(random, depth - 1, lines);
        lines.add("end");
        return kind == 3 ? "(" + first + "|" + second + ")" : "(" + first + second + (kind == 1 ? ")?" : ")*");
    }

    private static String operation(Random random) {
        return String.valueOf(OPERATIONS.charAt(random.nextInt(OPERATIONS.length())));
    }
}
