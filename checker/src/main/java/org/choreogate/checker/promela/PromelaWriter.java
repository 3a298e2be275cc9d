package org.choreogate.checker.promela;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/**
 * Writes networks as Promela with the same state graphs. Promela's rendezvous joins only two processes, so each
 * component is a variable, and each label is one atomic step of a loop. To SPIN, {@code ERROR} is an assertion
 * violation and a deadlock is an invalid end state.
 */
public final class PromelaWriter {
    private static final String HEAD =
            """
            /*
             * Each variable is the state of one process, and each option of a loop is one action.
             * An error is an assertion violation, and a deadlock is an invalid end state. To check:
             *
             *     spin -a model.pml && gcc -O2 -DSAFETY -DVECTORSZ=%d -o pan pan.c && ./pan -m1000000
             */
            """;

    private final List<Lts> components;
    private final StringBuilder text;

    /** The transitions of one component on one label, each as its source and target. */
    private record Share(int component, List<Move> moves) {}

    private record Move(int source, int target) {}

    private PromelaWriter(Network network, StringBuilder text) {
        this.components = network.components();
        this.text = text;
    }

    /** A model whose first step picks one of the networks. They share the variables. */
    public static String write(Map<String, Network> networks) {
        List<Integer> sizes = new ArrayList<>();
        for (Network network : networks.values()) {
            for (int i = 0; i < network.components().size(); i++) {
                if (i == sizes.size()) {
                    sizes.add(0);
                }
                sizes.set(i, Math.max(sizes.get(i), network.components().get(i).states()));
            }
        }
        StringBuilder text = new StringBuilder(HEAD.replace("%d", Integer.toString(1024 + 4 * sizes.size())));
        for (int i = 0; i < sizes.size(); i++) {
            text.append(sizes.get(i) <= 256 ? "byte " : sizes.get(i) <= 32_768 ? "short " : "int ");
            text.append(variable(i)).append(";\n");
        }
        text.append("\nactive proctype model() {\n  if\n");
        networks.forEach((name, network) -> new PromelaWriter(network, text).loop(name));
        return text.append("  fi;\nover:\n  skip\n}\n").toString();
    }

    private void loop(String name) {
        text.append("  :: printf(\"" + plain(name) + "\\n\");\n");
        Map<String, List<Share>> actions = new LinkedHashMap<>();
        List<Share> silent = new ArrayList<>();
        for (int component = 0; component < components.size(); component++) {
            Lts lts = components.get(component);
            text.append("  /* " + variable(component) + ": " + plain(lts.name()) + " */\n");
            Map<Integer, List<Move>> moves = moves(lts);
            for (int action = 0; action < lts.alphabet().size(); action++) {
                actions.computeIfAbsent(lts.alphabet().get(action), label -> new ArrayList<>())
                        .add(new Share(component, moves.getOrDefault(action, List.of())));
            }
            silent.add(new Share(component, moves.getOrDefault(Lts.TAU, List.of())));
        }
        text.append("  do\n");
        actions.forEach(this::option);
        silent.forEach(share -> option("tau", List.of(share)));
        text.append("  :: (timeout").append(ended()).append(") -> goto over\n  od\n");
    }

    private static Map<Integer, List<Move>> moves(Lts lts) {
        Map<Integer, List<Move>> moves = new HashMap<>();
        for (int state = 0; state < lts.states(); state++) {
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                moves.computeIfAbsent(lts.action(edge), action -> new ArrayList<>())
                        .add(new Move(state, lts.target(edge)));
            }
        }
        return moves;
    }

    private void option(String label, List<Share> shares) {
        StringJoiner guard = new StringJoiner(" && ");
        for (Share share : shares) {
            if (share.moves().isEmpty()) {
                return;
            }
            guard.add(among(
                    share.component(),
                    share.moves().stream().mapToInt(Move::source).distinct()));
        }
        text.append("  :: atomic { ").append(guard).append(" ->\n");
        text.append("       printf(\"").append(plain(label)).append("\\n\")");
        for (Share share : shares) {
            text.append(";\n       ");
            if (share.moves().size() == 1) {
                text.append(effect(share.component(), share.moves().get(0)));
            } else {
                text.append("if");
                for (Move move : share.moves()) {
                    text.append("\n       :: " + variable(share.component()) + " == " + move.source() + " -> ");
                    text.append(effect(share.component(), move));
                }
                text.append("\n       fi");
            }
        }
        text.append(" }\n");
    }

    private static String effect(int component, Move move) {
        return move.target() == Lts.ERROR ? "assert(false); goto over" : variable(component) + " = " + move.target();
    }

    private String ended() {
        StringBuilder condition = new StringBuilder();
        for (int component = 0; component < components.size(); component++) {
            Lts lts = components.get(component);
            if (IntStream.range(0, lts.states()).noneMatch(lts::isEnd)) {
                return " && false";
            } else if (!IntStream.range(0, lts.states()).allMatch(lts::isEnd)) {
                condition.append(" &&\n       ");
                condition.append(
                        among(component, IntStream.range(0, lts.states()).filter(lts::isEnd)));
            }
        }
        return condition.toString();
    }

    /** Whether the component is in one of the states, which come in ascending order. */
    private static String among(int component, IntStream ascending) {
        String variable = variable(component);
        int[] states = ascending.toArray();
        StringJoiner any = new StringJoiner(" || ", "(", ")");
        for (int low = 0, high = 0; high < states.length; high++) {
            if (high + 1 == states.length || states[high + 1] != states[high] + 1) {
                any.add(
                        low == high
                                ? variable + " == " + states[low]
                                : variable + " >= " + states[low] + " && " + variable + " <= " + states[high]);
                low = high + 1;
            }
        }
        return any.toString();
    }

    private static String variable(int component) {
        return "state" + component;
    }

    /** Text that cannot end a comment or a string, nor be a format. */
    private static String plain(String name) {
        return name.replaceAll("[^\\w.:,()#| -]", "_");
    }
}
