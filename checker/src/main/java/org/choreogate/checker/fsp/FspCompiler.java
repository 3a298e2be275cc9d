package org.choreogate.checker.fsp;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.fsp.syntax.Composition;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Place;
import org.choreogate.checker.fsp.syntax.Specification;
import org.choreogate.checker.ltl.Assertion;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/**
 * Compiles the definitions of a specification. Each method throws an {@link FspException} for one that has no meaning,
 * and {@code LimitReached} if a limit stops a composite that has to be built whole. It is not thread-safe.
 */
public final class FspCompiler {
    private final Specification specification;
    private final Map<String, Definition.Behaviour> processes = new LinkedHashMap<>();
    private final Evaluator evaluator = new Evaluator();
    private final Composer composer;

    /** A safety property, with its default parameters. Each state has a transition for every label. */
    public record Property(Lts lts, Place at) {}

    public FspCompiler(Specification specification) {
        this(specification, Limits.none());
    }

    public FspCompiler(Specification specification, Limits limits) {
        this.specification = specification;
        this.composer = new Composer(processes, evaluator, limits);
        for (Definition definition : specification.definitions()) {
            if (definition instanceof Definition.Behaviour process) {
                if (processes.put(process.name(), process) != null) {
                    throw Evaluator.definedTwice(process.name(), process.at());
                }
            } else if (definition instanceof Definition.Constant constant) {
                evaluator.define(constant);
            } else if (definition instanceof Definition.Values values) {
                evaluator.define(values);
            }
        }
    }

    /** The primitive and composite processes, in order. */
    public List<Definition.Behaviour> processes() {
        return List.copyOf(processes.values());
    }

    /** The primitive or composite process of this name. */
    public Model compile(String name) {
        evaluator.budget.reset();
        Composer.Instance instance = composer.instantiate(call(name), Scope.EMPTY);

        return new Model(
                name, new Network(Component.systems(instance.components())), instance.hidden(), instance.parts());
    }

    /** The process as one transition system, as LTSA composes it. */
    public Lts compose(String name) {
        evaluator.budget.reset();
        return composer.sequential(call(name), Scope.EMPTY);
    }

    private Composition.Call call(String name) {
        Definition.Behaviour process = processes.get(name);
        return new Composition.Call(name, List.of(), process == null ? Place.NONE : process.at());
    }

    /** Each process that is marked {@code property}. */
    public List<Property> properties() {
        List<Property> properties = new ArrayList<>();
        for (Definition.Behaviour process : processes.values()) {
            if (process.modifiers().contains(Definition.Modifier.PROPERTY)) {
                properties.add(new Property(compose(process.name()), process.at()));
            }
        }
        return properties;
    }

    /** Each progress property, and one for each index of an indexed one. */
    public List<ProgressSet> progress() {
        evaluator.budget.reset();
        Map<String, ProgressSet> sets = new LinkedHashMap<>();
        for (Definition definition : specification.definitions()) {
            if (definition instanceof Definition.Progress progress) {
                for (Evaluator.Expansion each : evaluator.expand(progress.indices(), Scope.EMPTY, progress.at())) {
                    String name = each.name(progress.name());
                    Optional<Set<String>> condition = Optional.ofNullable(progress.condition())
                            .map(labels -> evaluator.labels(labels, each.scope()));
                    Set<String> actions = evaluator.labels(progress.actions(), each.scope());
                    if (sets.put(name, new ProgressSet(name, actions, condition, progress.at())) != null) {
                        throw Evaluator.definedTwice(name, progress.at());
                    }
                }
            }
        }
        return List.copyOf(sets.values());
    }

    /** Each assertion with its default parameters, except those that only name a condition for other assertions. */
    public List<Assertion> assertions() {
        evaluator.budget.reset();
        return new Assertions(specification, evaluator).toCheck();
    }

    /** Where a label is first written in what was compiled so far. One that a prefix made is written nowhere. */
    public Optional<Place> placeOf(String label) {
        return evaluator.placeOf(label);
    }

    /** The first reference of a compiled primitive process to a local process that it does not have. */
    public Optional<Undefined> undefinedIn(String process) {
        return Optional.ofNullable(composer.undefined.get(process));
    }
}
