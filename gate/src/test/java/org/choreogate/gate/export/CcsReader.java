package org.choreogate.gate.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.chart.synthesis.Automata;

/** Reads CCS as the Concurrency Workbench of the New Century writes it, and gives it Milner's meaning. */
final class CcsReader {
    private static final String NAME = "(?!(proc|set|nil|t)$)[A-Za-z]\\w*";

    private final Scanner text;
    private final Map<String, Agent> agents = new HashMap<>();
    private final Map<String, Set<String>> sets = new HashMap<>();

    private sealed interface Agent {}

    private record Named(String name) implements Agent {}

    private record Prefix(String action, Agent next) implements Agent {}

    private record Sum(List<Agent> summands) implements Agent {}

    private record Parallel(List<Agent> parts) implements Agent {}

    private record Restricted(Agent agent, String set) implements Agent {}

    private record Move(String action, Agent next) {}

    CcsReader(String file) {
        assertThat(file.chars()).allMatch(unit -> unit == '\n' || (unit >= ' ' && unit < 127));
        text = new Scanner(file.replaceAll("\\*.*", ""), "'?\\w+|[=.+|(){},\\\\]");
        while (!text.isOver()) {
            boolean isSet = text.take("proc|set").equals("set");
            String name = text.take(NAME);
            text.take("=");
            assertThat(isSet ? sets.put(name, set()) : agents.put(name, sum()))
                    .as("an earlier " + name)
                    .isNull();
        }
    }

    private Set<String> set() {
        Set<String> names = new HashSet<>();
        text.take("\\{");
        do {
            names.add(text.take(NAME));
        } while (text.skip(","));
        text.take("}");
        return names;
    }

    private Agent sum() {
        return joined("+", () -> joined("|", this::prefix, Parallel::new), Sum::new);
    }

    private Agent joined(String operator, Supplier<Agent> operand, Function<List<Agent>, Agent> join) {
        List<Agent> operands = new ArrayList<>();
        do {
            operands.add(operand.get());
        } while (text.skip(operator));
        return operands.size() == 1 ? operands.get(0) : join.apply(operands);
    }

    private Agent prefix() {
        if (text.skip("nil")) {
            return new Sum(List.of());
        } else if (!text.skip("(")) {
            String word = text.take("t|'?" + NAME);
            return text.skip(".") ? new Prefix(word.equals("t") ? "" : word, prefix()) : new Named(word);
        }
        Agent inner = sum();
        text.take("\\)");
        if (!text.skip("\\")) {
            return inner;
        }
        String set = text.isAt(NAME) ? text.take(NAME) : "set " + sets.size();
        sets.computeIfAbsent(set, key -> set());
        return new Restricted(inner, set);
    }

    Lts system(String agent) {
        return Systems.<Agent>of(new Named(agent), (state, step) -> moves(state)
                .forEach(move -> step.accept(move.action(), move.next())));
    }

    private List<Move> moves(Agent agent) {
        if (agent instanceof Named named) {
            return moves(Objects.requireNonNull(agents.get(named.name()), named.name()));
        } else if (agent instanceof Prefix prefix) {
            return List.of(new Move(prefix.action(), prefix.next()));
        } else if (agent instanceof Sum sum) {
            return sum.summands().stream()
                    .flatMap(summand -> moves(summand).stream())
                    .toList();
        } else if (agent instanceof Restricted restricted) {
            return moves(restricted.agent()).stream()
                    .filter(move ->
                            !sets.get(restricted.set()).contains(move.action().replace("'", "")))
                    .map(move -> new Move(move.action(), new Restricted(move.next(), restricted.set())))
                    .toList();
        }
        List<Agent> parts = ((Parallel) agent).parts();
        List<Move> moves = new ArrayList<>();
        Map<String, List<Map.Entry<Integer, Agent>>> offers = new HashMap<>();
        for (int i = 0; i < parts.size(); i++) {
            for (Move move : moves(parts.get(i))) {
                List<Agent> moved = Automata.with(parts, i, move.next());
                moves.add(new Move(move.action(), new Parallel(moved)));
                String other = move.action().startsWith("'") ? move.action().substring(1) : "'" + move.action();
                for (Map.Entry<Integer, Agent> offer : offers.getOrDefault(other, List.of())) {
                    if (offer.getKey() != i) {
                        moves.add(new Move("", new Parallel(Automata.with(moved, offer.getKey(), offer.getValue()))));
                    }
                }
                offers.computeIfAbsent(move.action(), key -> new ArrayList<>()).add(Map.entry(i, move.next()));
            }
        }
        return moves;
    }
}
