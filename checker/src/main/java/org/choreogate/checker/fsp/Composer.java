package org.choreogate.checker.fsp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.choreogate.checker.analysis.Determinisation;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Minimisation;
import org.choreogate.checker.analysis.Priority;
import org.choreogate.checker.analysis.Product;
import org.choreogate.checker.fsp.syntax.Composition;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Definition.Modifier;
import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.checker.fsp.syntax.Place;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/** Instantiates process definitions. A composite stays a list of components wherever that is exact. */
final class Composer {
    /** The first undefined reference of each primitive process. */
    final Map<String, Undefined> undefined = new HashMap<>();

    private final Map<String, Definition.Behaviour> processes;
    private final Evaluator evaluator;
    private final Limits limits;
    private final Map<String, Lts> primitives = new HashMap<>();
    private int copies;

    /** The fields are those of a {@link Model}. */
    record Instance(String name, List<Component> components, Set<String> hidden, List<Component> parts) {
        Instance(String name, List<Component> components, Set<String> hidden) {
            this(name, components, hidden, components);
        }
    }

    Composer(Map<String, Definition.Behaviour> processes, Evaluator evaluator, Limits limits) {
        this.processes = processes;
        this.evaluator = evaluator;
        this.limits = limits;
    }

    Instance instantiate(Composition.Call call, Scope caller) {
        Definition.Behaviour definition = definition(call);
        List<Value> arguments = evaluator.arguments(call.arguments(), caller);
        Scope scope = evaluator.bind(call.name(), definition.parameters(), arguments, call.at());
        String name = arguments.isEmpty()
                ? call.name()
                : arguments.stream().map(Value::text).collect(Collectors.joining(",", call.name() + "(", ")"));
        evaluator.budget.spend(4, call.at());
        int outer = evaluator.budget.enter(definition instanceof Definition.Primitive ? 3 : 1, call.at());
        Instance instance;
        if (definition instanceof Definition.Primitive primitive) {
            Lts lts = primitives.get(name);
            if (lts == null) {
                lts = primitive(primitive, name, scope);
                primitives.put(name, lts);
            }
            instance = new Instance(name, List.of(new Component(lts, primitive)), Set.of());
        } else {
            instance = composite((Definition.Composite) definition, name, scope);
        }
        evaluator.budget.leave(outer);
        return instance;
    }

    private Definition.Behaviour definition(Composition.Call call) {
        Definition.Behaviour definition = processes.get(call.name());
        if (definition == null) {
            throw new FspException(call.at(), "the process " + call.name() + " is not defined");
        }
        return definition;
    }

    /** A process for use in a composite. What it hides gets labels that nothing else has. */
    List<Component> components(Composition.Call call, Scope caller) {
        Instance instance = instantiate(call, caller);
        if (instance.hidden().isEmpty()) {
            return instance.components();
        }
        List<Component> parts = instance.components();
        List<Lts> systems = Component.systems(parts);
        if (!Termination.canEnd(systems) && systems.stream().anyMatch(Rewrite::hasEnd)) {
            // Whether its ends count would otherwise depend on the processes around it.
            parts = List.of(new Component(product(instance.name(), parts, Priority.NONE), definition(call)));
            systems = Component.systems(parts);
        }
        systems = Termination.settle(systems);
        int copy = ++copies;
        Function<String, List<String>> apart =
                label -> List.of(instance.hidden().contains(label) ? Labels.apart(label, copy) : label);
        List<Component> renamed = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            renamed.add(parts.get(i).with(rename(systems.get(i), systems.get(i).name(), apart, call.at())));
        }
        return renamed;
    }

    /** A process as one transition system, in which what is hidden is {@code tau}. */
    Lts sequential(Composition.Call call, Scope caller) {
        Instance instance = instantiate(call, caller);
        return definition(call) instanceof Definition.Primitive
                ? instance.components().get(0).lts()
                : conceal(product(instance.name(), instance.components(), Priority.NONE), instance.hidden());
    }

    Lts product(String name, List<Component> components, Priority priority) {
        Network network = new Network(Termination.settle(Component.systems(components)));
        return Termination.withOneEnd(Product.of(name, network, priority, limits));
    }

    Lts rename(Lts lts, String name, Function<String, List<String>> images, Place at) {
        long perLabel = 1L + lts.transitions() / Math.max(1, lts.alphabet().size());
        evaluator.budget.spend(lts.states() / 16, at);
        return Rewrite.rename(lts, name, label -> {
            List<String> labels = images.apply(label);
            evaluator.budget.spend(labels.size() * (1 + perLabel / 16), at);
            return labels;
        });
    }

    private Lts primitive(Definition.Primitive process, String name, Scope scope) {
        Lts lts = new Unfolding(process, name, evaluator, this).unfold(scope);
        if (!process.relabels().isEmpty()) {
            Map<String, Set<String>> relation = evaluator.relation(process.relabels(), scope, process.at());
            lts = rename(lts, name, label -> Labels.relabel(label, relation), process.at());
        }
        if (process.hiding() != null) {
            lts = conceal(lts, hidden(process, List.of(lts), scope));
        }
        if (process.modifiers().contains(Modifier.PROPERTY)) {
            Optional<String> choice = Rewrite.nondeterminism(lts);
            if (choice.isPresent()) {
                throw new FspException(
                        process.at(),
                        "the property " + name + " must be deterministic, but it has a choice on " + choice.get());
            }
            lts = property(lts, process.at());
        }
        if (process.modifiers().contains(Modifier.MINIMAL)) {
            lts = Termination.withOneEnd(Minimisation.of(lts, limits));
        }
        return process.modifiers().contains(Modifier.DETERMINISTIC) ? deterministic(lts) : lts;
    }

    private Instance composite(Definition.Composite composite, String name, Scope scope) {
        List<Component> parts = new ArrayList<>();
        for (List<Component> group : new Operators(composite, evaluator, this).groups(composite.body(), scope)) {
            parts.addAll(group);
        }
        Set<Modifier> modifiers = composite.modifiers();
        Definition.Priority priority = composite.priority();
        Set<String> hidden = hidden(composite, Component.systems(parts), scope);
        if (parts.isEmpty() || (priority == null && modifiers.isEmpty())) {
            return new Instance(name, parts, hidden);
        }
        Priority order = Priority.NONE;
        if (priority != null) {
            Set<String> prefixes = evaluator.labels(priority.labels(), scope);
            Set<String> labels = select(Component.systems(parts), label -> Labels.matches(label, prefixes));
            order = new Priority(labels, priority.high());
        }
        Lts lts = product(name, parts, order);
        if (modifiers.contains(Modifier.PROPERTY)) {
            lts = property(deterministic(conceal(lts, hidden)), composite.at());
        } else if (modifiers.contains(Modifier.DETERMINISTIC)) {
            lts = deterministic(conceal(lts, hidden));
        } else if (modifiers.contains(Modifier.MINIMAL)) {
            lts = Termination.withOneEnd(Minimisation.of(SilentChoices.bypass(conceal(lts, hidden)), limits));
        } else {
            return new Instance(name, List.of(new Component(lts, composite)), hidden, parts);
        }
        return new Instance(name, List.of(new Component(lts, composite)), Set.of());
    }

    private Set<String> hidden(Definition.Behaviour process, List<Lts> systems, Scope scope) {
        Definition.Hiding hiding = process.hiding();
        if (hiding == null) {
            return Set.of();
        }
        Set<String> prefixes = evaluator.labels(hiding.labels(), scope);
        return select(systems, label -> !Labels.isApart(label) && Labels.matches(label, prefixes) != hiding.keeps());
    }

    private static Set<String> select(List<Lts> systems, Predicate<String> wanted) {
        return systems.stream()
                .flatMap(lts -> lts.alphabet().stream())
                .filter(wanted)
                .collect(Collectors.toSet());
    }

    private static Lts conceal(Lts lts, Set<String> hidden) {
        return Rewrite.hide(lts, label -> Labels.isApart(label) || hidden.contains(label));
    }

    private Lts property(Lts lts, Place at) {
        evaluator.budget.spend((long) lts.states() * lts.alphabet().size() / 4, at);
        return Rewrite.property(lts);
    }

    /** As in LTSA, a process that is deterministic already keeps its states. */
    private Lts deterministic(Lts lts) {
        if (Rewrite.nondeterminism(lts).isEmpty()) {
            return lts;
        }
        // A state that may end but can also go on is no END in FSP, so more states can be merged.
        return Minimisation.of(Termination.withOneEnd(Determinisation.keepingStops(lts, limits)), limits);
    }
}
