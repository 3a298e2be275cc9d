package org.choreogate.checker.fsp;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.choreogate.checker.fsp.syntax.Body;
import org.choreogate.checker.fsp.syntax.Composition;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Domain;
import org.choreogate.checker.fsp.syntax.Expr;
import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.checker.fsp.syntax.Label;
import org.choreogate.checker.lts.Lts;
import org.jspecify.annotations.Nullable;

/**
 * Unfolds the local processes of one primitive process into states, without recursion. States are those of LTSA: one
 * for each local process and after each action of a prefix, one {@code STOP} and one {@code END}.
 */
final class Unfolding {
    private static final int UNKNOWN = -2;
    private static final int RESOLVING = -3;

    /** Memory for a local process, in the budget's steps. */
    private static final int LOCAL_COST = 3;

    private final Definition.Primitive process;
    private final Evaluator evaluator;
    private final Composer composer;
    private final Lts.Builder lts;
    private final Map<String, Instance> instances;
    private final Queue<Task> tasks = new ArrayDeque<>();
    private final List<Instance> aliases = new ArrayList<>();
    private int stop = UNKNOWN;
    private int end = UNKNOWN;

    /** False once all reachable states are made. The other local processes only add to the alphabet. */
    private boolean reachable = true;

    private static final class Instance {
        final String name;
        final Body body;
        final Scope scope;
        int state = UNKNOWN;

        Instance(String name, Body body, Scope scope) {
            this.name = name;
            this.body = body;
            this.scope = scope;
        }
    }

    /** A state whose transitions are still to be made. */
    private sealed interface Task {}

    private record Choose(int state, Body.Choice choice, Scope scope) implements Task {}

    private record Continue(int state, Body.Branch branch, int position, Scope scope) implements Task {}

    private record Insert(int state, List<Lts> steps, Body then, Scope scope) implements Task {}

    Unfolding(Definition.Primitive process, String name, Evaluator evaluator, Composer composer) {
        this.process = process;
        this.evaluator = evaluator;
        this.composer = composer;
        this.lts = new Lts.Builder(name);
        this.instances = new LinkedHashMap<>(2 * process.locals().size() + 2);
    }

    Lts unfold(Scope parameters) {
        instances.put(process.name(), new Instance(process.name(), process.body(), parameters));
        for (Definition.Local local : process.locals()) {
            for (Evaluator.Expansion each : evaluator.expand(local.indices(), parameters, local.at())) {
                String name = each.name(local.name());
                evaluator.budget.spend(each.label().isEmpty() ? 0 : LOCAL_COST, local.at());
                if (instances.put(name, new Instance(name, local.body(), each.scope())) != null) {
                    throw Evaluator.definedTwice(name, local.at());
                }
            }
        }
        for (Instance instance : instances.values()) {
            if (instance.state == UNKNOWN) {
                aliases.add(instance);
                instance.state = RESOLVING;
                if (resolve(instance.body, instance.scope) == Lts.ERROR && reachable) {
                    lts.addTransition(newState(process.name()), Lts.TAU, Lts.ERROR);
                }
                work();
            }
            reachable = false;
        }
        Domain extension = process.extension();
        if (extension != null) {
            for (String label : evaluator.labels(extension, parameters)) {
                lts.action(label);
            }
        }
        return lts.build();
    }

    private void work() {
        for (Task task = tasks.poll(); task != null; task = tasks.poll()) {
            if (task instanceof Choose choose) {
                for (Body.Branch branch : choose.choice().branches()) {
                    Expr guard = branch.guard();
                    evaluator.budget.spend(guard == null ? 0 : 1, process.at());
                    if (guard == null || evaluator.holds(guard, choose.scope())) {
                        act(choose.state(), branch, 0, choose.scope());
                    }
                }
            } else if (task instanceof Continue next) {
                act(next.state(), next.branch(), next.position(), next.scope());
            } else if (task instanceof Insert insert) {
                insert(insert);
            }
        }
    }

    private void act(int state, Body.Branch branch, int position, Scope scope) {
        Label action = branch.actions().get(position);
        List<Evaluator.Expansion> expansions = evaluator.expand(action, scope);
        evaluator.budget.spend(action.at().line() > 0 ? expansions.size() : 0, action.at());
        for (Evaluator.Expansion each : expansions) {
            int target;
            if (position + 1 < branch.actions().size()) {
                target = newState("");
                tasks.add(new Continue(target, branch, position + 1, each.scope()));
            } else {
                target = resolve(branch.then(), each.scope());
            }
            addTransition(state, lts.action(each.label()), target);
        }
    }

    /** Copies each step, with its end replaced by the start of the next. */
    private void insert(Insert insert) {
        int start = insert.state();
        for (int i = 0; i < insert.steps().size(); i++) {
            Lts step = insert.steps().get(i);
            evaluator.budget.spend((long) step.states() + step.transitions(), process.at());
            int after = i + 1 < insert.steps().size() ? newState("") : resolve(insert.then(), insert.scope());
            int[] actions = step.alphabet().stream().mapToInt(lts::action).toArray();
            int[] numbers = new int[step.states()];
            for (int state = 0; state < numbers.length; state++) {
                numbers[state] = state == 0 ? start : step.isEnd(state) ? after : newState(step.stateName(state));
            }
            for (int state = 0; state < numbers.length; state++) {
                for (int edge = step.first(state); edge < step.first(state + 1); edge++) {
                    int action = step.action(edge) == Lts.TAU ? Lts.TAU : actions[step.action(edge)];
                    int target = step.target(edge) == Lts.ERROR ? Lts.ERROR : numbers[step.target(edge)];
                    addTransition(numbers[state], action, target);
                }
            }
            start = after;
        }
    }

    /** Follows references and conditions to a state, which all the local processes on the way then stand for. */
    private int resolve(Body start, Scope startScope) {
        Body body = start;
        Scope scope = startScope;
        int state = UNKNOWN;
        while (state == UNKNOWN) {
            String name = aliases.isEmpty() ? "" : aliases.get(aliases.size() - 1).name;
            if (body instanceof Body.Reference reference) {
                Instance instance = find(reference, scope);
                state = instance == null ? Lts.ERROR : instance.state;
                if (state == RESOLVING) {
                    throw new FspException(reference.at(), reference.name() + " leads back to itself with no action");
                } else if (instance != null && state == UNKNOWN) {
                    instance.state = RESOLVING;
                    aliases.add(instance);
                    body = instance.body;
                    scope = instance.scope;
                }
            } else if (body instanceof Body.Choice choice) {
                state = newState(name);
                tasks.add(new Choose(state, choice, scope));
            } else if (body instanceof Body.Conditional conditional) {
                body = evaluator.holds(conditional.condition(), scope) ? conditional.then() : conditional.otherwise();
            } else if (body instanceof Body.Sequence sequence) {
                List<Lts> steps = steps(sequence, scope);
                body = sequence.then();
                if (!steps.isEmpty()) {
                    state = newState(name);
                    tasks.add(new Insert(state, steps, body, scope));
                }
            } else {
                state = terminal((Body.Terminal) body, name);
            }
        }
        for (Instance alias : aliases) {
            alias.state = state;
        }
        aliases.clear();
        return state;
    }

    private @Nullable Instance find(Body.Reference reference, Scope scope) {
        String name = reference.name();
        for (Expr index : reference.indices()) {
            name = evaluator.budget.join(name, evaluator.value(index, scope).text(), reference.at());
        }
        Instance instance = instances.get(name);
        if (instance == null && reachable) {
            composer.undefined.putIfAbsent(process.name(), new Undefined(name, reference.at()));
        }
        return instance;
    }

    /** The steps that do anything. */
    private List<Lts> steps(Body.Sequence sequence, Scope scope) {
        List<Lts> steps = new ArrayList<>();
        for (Composition.Call call : sequence.steps()) {
            Lts step = composer.sequential(call, scope);
            if (!Rewrite.hasEnd(step)) {
                throw new FspException(call.at(), call.name() + " never reaches END, so nothing can follow it");
            } else if (!step.isEnd(0)) {
                steps.add(step);
            }
        }
        return steps;
    }

    private int terminal(Body.Terminal terminal, String name) {
        if (terminal == Body.Terminal.ERROR) {
            return Lts.ERROR;
        } else if (terminal == Body.Terminal.STOP) {
            stop = stop == UNKNOWN ? newState(name.isEmpty() ? "STOP" : name) : stop;
            return stop;
        }
        if (end == UNKNOWN && reachable) {
            end = newState(name.isEmpty() ? "END" : name);
            lts.markEnd(end);
        }
        return reachable ? end : 0;
    }

    private int newState(String name) {
        return reachable ? lts.addState(name) : 0;
    }

    private void addTransition(int source, int action, int target) {
        if (reachable) {
            lts.addTransition(source, action, target);
        }
    }
}
