package org.choreogate.translator.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.translator.chart.Texts.diagram;
import static org.choreogate.translator.chart.Texts.models;
import static org.choreogate.translator.chart.Texts.puml;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.chart.synthesis.Automata;
import org.choreogate.translator.chart.synthesis.Scenarios;
import org.junit.jupiter.api.Test;

/** Holds the automata to the definitions in "Negative Scenarios for Implied Scenario Elicitation", taken literally. */
class DefinitionsTest {
    private static final List<Message> MESSAGES = List.of(
            new Message("A", "B", "a", false),
            new Message("C", "D", "b", false),
            new Message("B", "C", "c", false),
            new Message("D", "E", "d", false),
            new Message("B", "A", "e", false));
    private static final String ALL = diagram("All", arrows(MESSAGES));

    private final Random random = new Random(7);

    /** Definition 7: the proscribed traces are w.l.w' with w in L(p). */
    @Test
    void aSimpleConstraintForbidsJustTheTracesOfDefinition7() {
        int forbidden = 0;
        for (int round = 0; round < 200; round++) {
            List<Message> precondition = word(random.nextInt(4));
            Message last = word(1).get(0);
            Scenarios scenarios = models(puml(
                    ALL,
                    diagram(
                            "N",
                            "group from start;" + arrows(precondition) + "end;group not;" + arrows(List.of(last))
                                    + "end")));
            Set<List<Message>> orders = linearisations(precondition);
            for (int i = 0; i < 50; i++) {
                List<Message> word = new ArrayList<>(i % 2 == 0 ? precondition : word(precondition.size()));
                Collections.shuffle(word, random);
                word.addAll(word(random.nextInt(3)));
                int length = precondition.size();
                boolean expected = word.size() > length
                        && orders.contains(word.subList(0, length))
                        && word.get(length).equals(last);

                assertThat(isForbidden(scenarios, word))
                        .as("%s, not %s: %s", precondition, last, word)
                        .isEqualTo(expected);
                forbidden += expected ? 1 : 0;
            }
        }
        assertThat(forbidden).isGreaterThan(300);
    }

    @Test
    void anAfterUntilConstraintForbidsJustTheTracesOfDefinition11() {
        int forbidden = 0;
        int released = 0;
        for (int round = 0; round < 300; round++) {
            Section after = new Section(word(1 + random.nextInt(3)), word(random.nextInt(2)));
            Section until = new Section(word(1 + random.nextInt(2)), word(random.nextInt(2)));
            Message last = word(1).get(0);
            if (until.has(last)) {
                continue;
            }
            Scenarios scenarios = models(puml(
                    ALL,
                    diagram(
                            "N",
                            after.text("after") + "group not;" + arrows(List.of(last)) + "end;"
                                    + until.text("until"))));
            for (int i = 0; i < 40; i++) {
                List<Message> word = word(random.nextInt(14));
                boolean expected = isProscribed(word, after, last, until);

                assertThat(isForbidden(scenarios, word))
                        .as("%s, not %s, %s: %s", after, last, until, word)
                        .isEqualTo(expected);
                forbidden += expected ? 1 : 0;
                released += !expected && isProscribed(word, after, last, new Section(word(20), List.of())) ? 1 : 0;
            }
        }
        assertThat(forbidden).isGreaterThan(500);
        assertThat(released).isGreaterThan(50);
    }

    private static boolean isProscribed(List<Message> word, Section after, Message last, Section until) {
        for (int k = 0; k < word.size(); k++) {
            for (int j = 0; j < k && word.get(k).equals(last); j++) {
                for (int i = 0; i <= j; i++) {
                    if (after.matches(word.subList(i, j + 1))
                            && !after.occursIn(word.subList(i + 1, j + 1))
                            && !after.occursIn(word.subList(i, j))
                            && !until.occursIn(word.subList(j + 1, k))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private record Section(List<Message> body, List<Message> extension) {
        String text(String kind) {
            return "group " + kind + " " + extension.stream().map(Message::name).toList() + ";" + arrows(body) + "end;";
        }

        boolean has(Message message) {
            return body.contains(message) || extension.contains(message);
        }

        boolean matches(List<Message> word) {
            List<Message> projected = word.stream().filter(this::has).toList();
            return projected.size() == body.size() && linearisations(body).contains(projected);
        }

        boolean occursIn(List<Message> word) {
            return IntStream.rangeClosed(0, word.size())
                    .anyMatch(to -> IntStream.range(0, to).anyMatch(from -> matches(word.subList(from, to))));
        }
    }

    /** Definition 2, for high-level charts with loops: the runs are the linearisations of the paths. */
    @Test
    void theTraceModelHasJustTheRunsOfDefinition2() {
        int finite = 0;
        for (int round = 0; round < 150; round++) {
            List<List<Message>> bodies =
                    Stream.generate(() -> word(1 + random.nextInt(3))).limit(3).toList();
            List<List<Integer>> next = Stream.generate(
                            () -> random.ints(random.nextInt(3), 0, 3).boxed().toList())
                    .limit(3)
                    .toList();
            StringBuilder text = new StringBuilder();
            StringBuilder edges = new StringBuilder("[*] --> N0;");
            for (int node = 0; node < 3; node++) {
                text.append(diagram("N" + node, arrows(bodies.get(node))));
                edges.append("N%d --> [*];".formatted(node));
                for (int target : next.get(node)) {
                    edges.append("N%d --> N%d;".formatted(node, target));
                }
            }
            Charts charts = puml(text + diagram("H", edges.toString()));
            Set<String> expected = new TreeSet<>();
            addPaths(0, List.of(), bodies, next, expected);

            if (models(charts).traces().bound().isEmpty()) {
                assertThat(Texts.runs(charts)).as(text + " " + edges).isEqualTo(expected);
                finite++;
            } else {
                assertThat(expected).containsAll(Texts.runs(charts));
            }
        }
        assertThat(finite).isBetween(75, 149);
    }

    private static void addPaths(
            int node, List<Message> before, List<List<Message>> bodies, List<List<Integer>> next, Set<String> runs) {
        List<Message> path =
                Stream.concat(before.stream(), bodies.get(node).stream()).toList();
        if (path.size() <= 8) {
            linearisations(path)
                    .forEach(run -> runs.add(run.stream().map(Message::name).collect(Collectors.joining(" "))));
            next.get(node).stream().distinct().forEach(target -> addPaths(target, path, bodies, next, runs));
        }
    }

    private static Set<List<Message>> linearisations(List<Message> chart) {
        Set<List<Message>> all = new HashSet<>(Set.of(chart));
        for (Deque<List<Message>> work = new ArrayDeque<>(all); !work.isEmpty(); ) {
            List<Message> word = work.remove();
            for (int i = 1; i < word.size(); i++) {
                List<Message> swapped = new ArrayList<>(word);
                Collections.swap(swapped, i - 1, i);
                if (word.get(i).isIndependentOf(word.get(i - 1)) && all.add(swapped)) {
                    work.add(swapped);
                }
            }
        }
        return all;
    }

    private static boolean isForbidden(Scenarios scenarios, List<Message> word) {
        Lts constraint = scenarios.constraints().values().iterator().next();
        int state = 0;
        for (Message message : word) {
            state = Automata.next(constraint, state, scenarios.alphabet().numberOf(message));
        }
        return state == Automata.NOWHERE;
    }

    private List<Message> word(int length) {
        return random.ints(length, 0, MESSAGES.size()).mapToObj(MESSAGES::get).toList();
    }

    private static String arrows(List<Message> messages) {
        return messages.stream()
                .map(message -> message.from() + " -> " + message.to() + " : " + message.name() + ";")
                .collect(Collectors.joining());
    }
}
