package org.choreogate.checker.fsp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Expr;
import org.choreogate.checker.fsp.syntax.Formula;
import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.checker.fsp.syntax.Place;
import org.choreogate.checker.fsp.syntax.Specification;
import org.choreogate.checker.ltl.Assertion;
import org.choreogate.checker.ltl.Fluent;
import org.choreogate.checker.ltl.Ltl;

/** Expands the assertions of a specification into formulas over fluents. */
final class Assertions {
    private final Evaluator evaluator;
    private final Map<String, Definition.Assertion> definitions = new LinkedHashMap<>();
    private final Map<String, Fluent> fluents = new HashMap<>();
    private final Set<String> used = new HashSet<>();

    Assertions(Specification specification, Evaluator evaluator) {
        this.evaluator = evaluator;
        for (Definition definition : specification.definitions()) {
            if (definition instanceof Definition.Fluent fluent) {
                define(fluent);
            } else if (definition instanceof Definition.Assertion assertion
                    && definitions.put(assertion.name(), assertion) != null) {
                throw Evaluator.definedTwice(assertion.name(), assertion.at());
            }
        }
    }

    /** All but those that only name a condition for others: they are used there, and say nothing about time. */
    List<Assertion> toCheck() {
        List<Assertion> assertions = new ArrayList<>();
        for (Definition.Assertion definition : definitions.values()) {
            Expander expander = new Expander();
            Ltl formula = expander.call(definition, List.of(), definition.at());
            Place at = definition.at();
            assertions.add(new Assertion(
                    definition.name(),
                    at.line(),
                    at.column(),
                    formula.conjuncts(),
                    List.copyOf(expander.atoms.keySet()),
                    expander.extension));
        }
        assertions.removeIf(assertion ->
                used.contains(assertion.name()) && assertion.parts().stream().noneMatch(Ltl::isTemporal));
        return assertions;
    }

    private void define(Definition.Fluent fluent) {
        for (Evaluator.Expansion each : evaluator.expand(fluent.indices(), Scope.EMPTY, fluent.at())) {
            String name = each.name(fluent.name());
            Set<String> initiating = evaluator.labels(fluent.initiating(), each.scope());
            Set<String> terminating = evaluator.labels(fluent.terminating(), each.scope());
            for (String label : initiating) {
                if (terminating.contains(label)) {
                    throw new FspException(fluent.at(), label + " both initiates and terminates " + name);
                }
            }
            Expr initially = fluent.initially();
            boolean holds = initially != null && evaluator.holds(initially, each.scope());
            if (fluents.put(name, new Fluent(name, initiating, terminating, holds, false)) != null) {
                throw Evaluator.definedTwice(name, fluent.at());
            }
        }
    }

    private final class Expander {
        final Ltl.Factory make = new Ltl.Factory();
        final Map<Fluent, Integer> atoms = new LinkedHashMap<>();
        final Set<String> extension = new LinkedHashSet<>();

        Ltl call(Definition.Assertion assertion, List<Value> arguments, Place at) {
            Scope scope = evaluator.bind(assertion.name(), assertion.parameters(), arguments, at);
            Optional.ofNullable(assertion.extension())
                    .ifPresent(more -> extension.addAll(evaluator.labels(more, scope)));
            return expand(assertion.formula(), scope, assertion.at());
        }

        private Ltl expand(Formula formula, Scope scope, Place at) {
            int outer = evaluator.budget.enter(1, at);
            evaluator.budget.spend(10, at);
            Ltl result;
            if (formula instanceof Formula.Named named) {
                result = named(named, scope);
            } else if (formula instanceof Formula.Actions actions) {
                result = atom(Fluent.ofActions(evaluator.labels(actions.labels(), scope)));
            } else if (formula instanceof Formula.Rigid rigid) {
                result = make.constant(evaluator.holds(rigid.condition(), scope));
            } else if (formula instanceof Formula.Unary unary) {
                result = apply(unary.operator(), expand(unary.operand(), scope, at));
            } else if (formula instanceof Formula.Binary binary) {
                result = apply(binary.operator(), expand(binary.left(), scope, at), expand(binary.right(), scope, at));
            } else {
                Formula.Quantified quantified = (Formula.Quantified) formula;
                List<Ltl> cases = new ArrayList<>();
                for (Evaluator.Expansion each : evaluator.expand(quantified.ranges(), scope, at)) {
                    cases.add(expand(quantified.body(), each.scope(), at));
                }
                result = quantified.universal() ? make.and(cases) : make.or(cases);
            }
            evaluator.budget.leave(outer);
            return result;
        }

        private Ltl named(Formula.Named named, Scope scope) {
            Definition.Assertion assertion = definitions.get(named.name());
            if (assertion != null && named.indices().isEmpty() && !fluents.containsKey(named.name())) {
                used.add(named.name());
                return call(assertion, evaluator.arguments(named.arguments(), scope), named.at());
            }
            List<Ltl> cases = new ArrayList<>();
            for (Evaluator.Expansion each : evaluator.expand(named.indices(), scope, named.at())) {
                String name = each.name(named.name());
                Fluent fluent = fluents.get(name);
                if (fluent == null) {
                    throw new FspException(named.at(), "there is no fluent or assertion " + name);
                } else if (!named.arguments().isEmpty()) {
                    throw new FspException(named.at(), "the fluent " + name + " takes no arguments");
                }
                cases.add(atom(fluent));
            }
            return make.or(cases);
        }

        private Ltl atom(Fluent fluent) {
            return make.fluent(atoms.computeIfAbsent(fluent, key -> atoms.size()));
        }

        private Ltl apply(Formula.Prefix operator, Ltl operand) {
            return switch (operator) {
                case NOT -> operand.not();
                case NEXT -> make.next(operand);
                case ALWAYS -> make.always(operand);
                case EVENTUALLY -> make.eventually(operand);
            };
        }

        private Ltl apply(Formula.Infix operator, Ltl left, Ltl right) {
            return switch (operator) {
                case AND -> make.and(List.of(left, right));
                case OR -> make.or(List.of(left, right));
                case IMPLIES -> make.or(List.of(left.not(), right));
                case EQUIVALENT ->
                    make.and(List.of(make.or(List.of(left.not(), right)), make.or(List.of(left, right.not()))));
                case UNTIL -> make.until(left, right);
                case WEAK_UNTIL -> make.weakUntil(left, right);
            };
        }
    }
}
