package org.choreogate.integration.fsp;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Small seeded FSP files whose one composite at the top is {@code SYS}. */
final class RandomFsp {
    private static final List<String> SHARED = List.of("a", "b", "c", "d", "e");

    private final Random random;
    private final List<String> labels = new ArrayList<>(SHARED);

    RandomFsp(long seed) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    /** Processes with shared and private actions, some of them hidden in an inner composite. */
    String model() {
        StringBuilder text = new StringBuilder();
        int count = 2 + random.nextInt(3);
        boolean ending = random.nextInt(4) == 0;
        for (int i = 0; i < count; i++) {
            text.append(process(i, ending));
        }
        String inner = pick(List.of("", "", " \\ {a, x0}", " @ {a, b, x1}", " / {a/b}", " << {x0}"));
        text.append("||INNER = (P0 || P1)").append(inner).append(".\n");
        text.append("property ORDER = (%s -> %s -> ORDER).\n".formatted(pick(labels), pick(labels)));
        text.append("||SYS = (INNER").append(pick(List.of("", "", "", " / {c/d}")));
        IntStream.range(2, count).forEach(i -> text.append(" || P").append(i));
        return text + (random.nextInt(6) == 0 ? " || ORDER).\n" : ").\n");
    }

    /** Progress properties and assertions over the labels of the model that was made last. */
    String requirements() {
        String condition = pick(List.of("", "if {" + pick(labels) + "} then "));
        return """
                progress GOES = %s{%s, %s}
                fluent F = <{a, x0}, {b, x1}>
                fluent G = <%s, y0> initially 1
                assert ANY = %s
                assert ANSWERED = [](%s -> <>%s)
                assert AGAIN = []<>%s
                assert ORDERED = [](%s -> %s)
                assert NEVER = []!%s
                """
                .formatted(
                        condition,
                        pick(labels),
                        pick(labels),
                        pick(SHARED),
                        formula(3),
                        formula(0),
                        formula(0),
                        condition(),
                        formula(0),
                        formula(1),
                        condition());
    }

    private String process(int number, boolean ending) {
        List<String> own = List.of("x" + number, "y" + number, pick(SHARED), pick(SHARED));
        labels.addAll(own.subList(0, 2));
        int states = 2 + random.nextInt(3);
        StringBuilder text = new StringBuilder("P" + number + " = S0");
        for (int state = 0; state < states; state++) {
            StringJoiner choice = new StringJoiner(" | ", ", S" + state + " = (", ")");
            choice.add(pick(own) + " -> " + (state + 1 < states ? "S" + (state + 1) : ending ? "END" : "S0"));
            while (random.nextInt(5) < 2) {
                boolean stops = random.nextInt(20) == 0;
                choice.add(
                        pick(own) + " -> " + (stops ? pick(List.of("STOP", "ERROR")) : "S" + random.nextInt(states)));
            }
            text.append(choice);
        }
        return text + (random.nextInt(5) == 0 ? " \\ {y" + number + "}.\n" : ".\n");
    }

    private String condition() {
        return "(" + formula(0) + pick(List.of(" && ", " || ", " && !")) + formula(0) + ")";
    }

    private String formula(int depth) {
        if (depth == 0) {
            return random.nextInt(3) == 0 ? pick(List.of("F", "G", "!F")) : pick(labels);
        } else if (random.nextBoolean()) {
            return pick(List.of("!", "[]", "<>", "X ")) + formula(depth - 1);
        }
        String operator = pick(List.of(" && ", " || ", " -> ", " U ", " W "));
        return "(" + formula(random.nextInt(depth)) + operator + formula(depth - 1) + ")";
    }

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }
}
