package org.choreogate.connector;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.choreogate.checker.fsp.syntax.Body;
import org.choreogate.checker.fsp.syntax.Definition;

/**
 * Finished processes without their dead parts. A label is dead if some process that takes part in it reaches no
 * transition for it along live labels; removing such labels does not change the composition's behaviour.
 */
public final class Composite {
    private final List<Machine> machines;
    private final Map<String, Use> uses = new HashMap<>();
    private final List<BitSet> reached = new ArrayList<>();

    /** How far a label is from being live, and the targets that wait for that. */
    private static final class Use {
        int participants;
        final Set<Integer> ready = new HashSet<>(4);
        final List<Spot> waiting = new ArrayList<>(2);
        boolean hasProcess;

        boolean isLive() {
            return ready.size() == participants;
        }
    }

    private record Spot(int machine, int state) {}

    Composite(List<Machine> machines) {
        this.machines = List.copyOf(machines);
        Deque<Spot> work = new ArrayDeque<>();
        for (Machine machine : machines) {
            for (String label : machine.alphabet()) {
                use(label).participants++;
            }
            work.add(new Spot(reached.size(), 0));
            reached.add(new BitSet());
        }
        while (!work.isEmpty()) {
            visit(work.remove(), work);
        }
    }

    private Use use(String label) {
        return uses.computeIfAbsent(label, key -> new Use());
    }

    private void visit(Spot spot, Deque<Spot> work) {
        BitSet states = reached.get(spot.machine());
        if (spot.state() == Machine.ERROR || states.get(spot.state())) {
            return;
        }
        states.set(spot.state());
        for (Machine.Edge edge : machines.get(spot.machine()).edges(spot.state())) {
            Use use = use(edge.label());
            use.ready.add(spot.machine());
            use.waiting.add(new Spot(spot.machine(), edge.to()));
            if (use.isLive()) {
                work.addAll(use.waiting);
                use.waiting.clear();
            }
        }
    }

    /** False only if the label can never happen. */
    public boolean mayHappen(String label) {
        Use use = uses.get(label);
        return use != null && use.isLive();
    }

    /** The definitions of the processes. One that holds a single state and restricts nothing is left out. */
    public List<Definition.Primitive> toFsp() {
        List<List<Machine.Edge>> live = new ArrayList<>();
        boolean[] idle = new boolean[machines.size()];
        for (int i = 0; i < machines.size(); i++) {
            live.add(liveEdges(i));
            idle[i] = live.get(i).stream().allMatch(edge -> edge.to() == 0);
            if (!idle[i]) {
                live.get(i).forEach(edge -> use(edge.label()).hasProcess = true);
            }
        }
        List<Definition.Primitive> definitions = new ArrayList<>();
        for (int i = 0; i < machines.size(); i++) {
            if (!idle[i] || !live.get(i).stream().allMatch(edge -> use(edge.label()).hasProcess)) {
                definitions.add(define(machines.get(i)));
            }
        }
        return definitions;
    }

    private List<Machine.Edge> liveEdges(int index) {
        List<Machine.Edge> edges = new ArrayList<>();
        BitSet states = reached.get(index);
        for (int state = states.nextSetBit(0); state >= 0; state = states.nextSetBit(state + 1)) {
            for (Machine.Edge edge : machines.get(index).edges(state)) {
                if (mayHappen(edge.label())) {
                    edges.add(edge);
                }
            }
        }
        return edges;
    }

    /** Lists the states depth first, which is the order in which a reader follows them. */
    private Definition.Primitive define(Machine machine) {
        List<Definition.Local> locals = new ArrayList<>();
        BitSet listed = new BitSet();
        Deque<Integer> stack = new ArrayDeque<>(List.of(0));
        while (!stack.isEmpty()) {
            int state = stack.pop();
            if (state == Machine.ERROR || listed.get(state)) {
                continue;
            }
            listed.set(state);
            List<Body.Branch> branches = new ArrayList<>();
            List<Integer> targets = new ArrayList<>();
            for (Machine.Edge edge : machine.edges(state)) {
                if (mayHappen(edge.label())) {
                    Body next = edge.to() == Machine.ERROR ? Body.ERROR : Body.local(machine.stateName(edge.to()));
                    branches.add(Body.Branch.of(edge.label(), next));
                    targets.add(edge.to());
                }
            }
            Collections.reverse(targets);
            targets.forEach(stack::push);
            locals.add(
                    Definition.Local.of(machine.stateName(state), machine.stateComment(state), Body.choice(branches)));
        }
        return Definition.Primitive.of(machine.name(), machine.comment(), locals, List.of());
    }
}
