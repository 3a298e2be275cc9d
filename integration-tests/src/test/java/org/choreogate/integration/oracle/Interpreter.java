package org.choreogate.integration.oracle;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.choreogate.integration.builder.Composition;

/**
 * Judges a composition by running it in every possible way, straight from its terms. It shares nothing with the
 * product. A state is reached by replaying the steps that first led to it, so that nothing has to be copied.
 */
public final class Interpreter {
    private static final int MAX_STATES = 2_000;
    private static final int MAX_DEPTH = 120;

    /** @param rules the errors and warnings that some run shows */
    public record Judgement(Set<String> rules, Traces traces) {}

    private final Program program;
    private final Set<String> rules = new TreeSet<>();
    private final Set<String> started = new TreeSet<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<List<List<Integer>>> histories = new ArrayList<>();
    private final List<List<Traces.Edge>> edges = new ArrayList<>();
    private final BitSet canStop = new BitSet();

    private Interpreter(Program program) {
        this.program = program;
    }

    /** @throws OutOfReach if the composition has too many states, or needs what the interpreter leaves out */
    public static Judgement judge(Composition composition) {
        return new Interpreter(Program.of(composition)).explore();
    }

    private Judgement explore() {
        int unused = number(replay(List.of()), List.of());
        for (int state = 0; state < histories.size(); state++) {
            expand(state);
        }
        if (!started.equals(program.roots().keySet())) {
            throw new OutOfReach("a process is never started");
        }
        if (someRunCannotStop()) {
            rules.add("no-termination");
        }
        return new Judgement(rules, new Traces(edges));
    }

    private void expand(int state) {
        World world = replay(histories.get(state));
        Moves moves = world.moves();
        started.addAll(world.started);
        rules.addAll(moves.errors);
        canStop.set(state, moves.steps.isEmpty() || !moves.errors.isEmpty());
        if (world.instances.isEmpty() && world.hasOrphan()) {
            rules.add("orphan-message");
        } else if (!world.instances.isEmpty() && moves.steps.isEmpty() && moves.errors.isEmpty()) {
            rules.add("deadlock");
        }
        edges.add(new ArrayList<>());
        if (!moves.steps.isEmpty()) {
            follow(state, List.of());
        }
    }

    /** Takes the step with this script and first choices beyond it, and then each other way to go on from the script. */
    private void follow(int state, List<Integer> script) {
        World world = replay(histories.get(state));
        try {
            world.step(script);
            rules.addAll(world.warnings);
            edges.get(state).add(new Traces.Edge(world.mark, number(world, plus(histories.get(state), script))));
        } catch (Postponed e) {
            // Another step is always open that ends this state of affairs.
        }
        List<Integer> prefix = script;
        for (int ways : world.unscripted) {
            for (int way = 1; way < ways; way++) {
                follow(state, plus(prefix, way));
            }
            prefix = plus(prefix, 0);
        }
    }

    private int number(World world, List<List<Integer>> history) {
        return numbers.computeIfAbsent(world.snapshot(), key -> {
            if (histories.size() == MAX_STATES || history.size() == MAX_DEPTH) {
                throw new OutOfReach("too many states");
            }
            histories.add(history);
            return histories.size() - 1;
        });
    }

    private World replay(List<List<Integer>> history) {
        World world = new World(program);
        history.forEach(world::step);
        return world;
    }

    private boolean someRunCannotStop() {
        for (int known = -1; known < canStop.cardinality(); ) {
            known = canStop.cardinality();
            for (int state = edges.size() - 1; state >= 0; state--) {
                if (edges.get(state).stream().anyMatch(edge -> canStop.get(edge.target()))) {
                    canStop.set(state);
                }
            }
        }
        return canStop.cardinality() < edges.size();
    }

    private static <T> List<T> plus(List<T> list, T last) {
        List<T> longer = new ArrayList<>(list);
        longer.add(last);
        return longer;
    }
}
