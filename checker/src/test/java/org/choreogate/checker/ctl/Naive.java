package org.choreogate.checker.ctl;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.choreogate.checker.lts.Lts;

/** CTL by the book, on the whole product. It shares no code with the check, and has its own formulas. */
final class Naive {
    /** By node. An edge without a label is part of a step, or silent. */
    final List<List<Edge>> edges = new ArrayList<>();

    private final Subject subject;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Node, Integer> numbers = new HashMap<>();

    record Edge(Optional<String> label, int target) {}

    /** @param moments those of the step that are not over, the present one first */
    private record Node(List<Integer> states, int watcher, List<Set<String>> moments, boolean ends) {}

    record Formula(String operator, List<Formula> operands) {
        @Override
        public String toString() {
            return switch (operator) {
                case "&", "|", "->", "<->", "-->" ->
                    "((" + operands.get(0) + ") " + operator + " " + operands.get(1) + ")";
                case "AU", "EU", "AW", "EW" ->
                    operator.charAt(0) + "[" + operands.get(0) + " " + operator.charAt(1) + " " + operands.get(1) + "]";
                default -> operands.isEmpty() ? operator : operator + " (" + operands.get(0) + ")";
            };
        }
    }

    /** @param subject has one watcher, and no unknown step */
    Naive(Subject subject) {
        this.subject = subject;
        number(new Node(Collections.nCopies(subject.network().components().size(), 0), 0, List.of(), false));
        for (int number = 0; number < nodes.size(); number++) {
            Node node = nodes.get(number);
            List<Edge> own = new ArrayList<>();
            edges.add(own);
            if (node.moments().isEmpty()) {
                leave(node, own);
            } else if (node.ends() && node.moments().size() == 1) {
                own.add(new Edge(Optional.empty(), number));
            } else {
                own.add(new Edge(
                        Optional.empty(),
                        enter(
                                node,
                                node.states(),
                                node.moments().subList(1, node.moments().size()),
                                node.ends())));
            }
        }
    }

    private void leave(Node node, List<Edge> own) {
        List<Lts> components = subject.network().components();
        for (int mover = 0; mover < components.size(); mover++) {
            for (int target : targets(mover, node.states(), Lts.TAU)) {
                own.add(step(node, Optional.empty(), with(node.states(), mover, target)));
            }
        }
        for (String label : components.stream()
                .flatMap(lts -> lts.alphabet().stream())
                .distinct()
                .toList()) {
            List<List<Integer>> outcomes = List.of(node.states());
            for (int i = 0; i < components.size(); i++) {
                int mover = i;
                int action = components.get(mover).alphabet().indexOf(label);
                outcomes = action < 0
                        ? outcomes
                        : outcomes.stream()
                                .flatMap(states -> targets(mover, node.states(), action).stream()
                                        .map(target -> with(states, mover, target)))
                                .toList();
            }
            outcomes.forEach(states -> own.add(step(node, Optional.of(label), states)));
        }
        if (own.isEmpty()) {
            own.add(new Edge(
                    Optional.empty(), enter(node, node.states(), List.of(Set.of(Ctl.DEADLOCK, Ctl.STEP)), true)));
        }
    }

    private List<Integer> targets(int component, List<Integer> states, int action) {
        Lts lts = subject.network().components().get(component);
        return IntStream.range(lts.first(states.get(component)), lts.first(states.get(component) + 1))
                .filter(edge -> lts.action(edge) == action)
                .mapToObj(lts::target)
                .toList();
    }

    private static List<Integer> with(List<Integer> states, int component, int state) {
        List<Integer> changed = new ArrayList<>(states);
        changed.set(component, state);
        return changed;
    }

    private Edge step(Node from, Optional<String> label, List<Integer> states) {
        Optional<Subject.Effect> effect = states.contains(Lts.ERROR)
                ? Optional.of(Subject.Effect.ending(Ctl.ERROR))
                : label.map(subject.effects()::get);
        return new Edge(
                label,
                enter(
                        from,
                        states,
                        effect.map(Subject.Effect::moments).orElse(List.of()),
                        effect.filter(known -> known.fate() == Subject.Fate.ENDS)
                                .isPresent()));
    }

    /** The watcher counts the atom a, up to two, and is lost at a third. Its atom w holds after exactly one. */
    private int enter(Node from, List<Integer> states, List<Set<String>> moments, boolean ends) {
        boolean counts = !moments.isEmpty() && moments.get(0).contains("a");
        return number(new Node(states, Math.min(3, from.watcher() + (counts ? 1 : 0)), moments, ends));
    }

    private int number(Node node) {
        return numbers.computeIfAbsent(node, added -> {
            nodes.add(added);
            return nodes.size() - 1;
        });
    }

    BitSet where(Formula formula) {
        BitSet first = formula.operands().isEmpty()
                ? new BitSet()
                : where(formula.operands().get(0));
        BitSet last =
                formula.operands().size() < 2 ? first : where(formula.operands().get(1));
        boolean all = formula.operator().startsWith("A");
        return switch (formula.operator()) {
            case "true" -> nodes(node -> true);
            case "w" -> nodes(node -> nodes.get(node).watcher() == 1);
            case "!" -> nodes(node -> !first.get(node));
            case "&" -> nodes(node -> first.get(node) && last.get(node));
            case "|" -> nodes(node -> first.get(node) || last.get(node));
            case "->" -> nodes(node -> !first.get(node) || last.get(node));
            case "<->" -> nodes(node -> first.get(node) == last.get(node));
            case "AF", "EF" -> fix(false, (known, node) -> first.get(node) || next(all, node, known));
            case "AG", "EG" -> fix(true, (known, node) -> first.get(node) && next(all, node, known));
            case "AU", "EU", "AW", "EW" ->
                fix(
                        formula.operator().endsWith("W"),
                        (known, node) -> last.get(node) || (first.get(node) && next(all, node, known)));
            case "AX", "EX" -> {
                BitSet ahead =
                        fix(all, (known, node) -> has(node, Ctl.STEP) ? first.get(node) : next(all, node, known));
                yield nodes(node -> next(all, node, ahead));
            }
            case "-->" -> {
                BitSet sure = fix(false, (known, node) -> last.get(node) || next(true, node, known));
                yield fix(true, (known, node) -> (!first.get(node) || sure.get(node)) && next(true, node, known));
            }
            default -> nodes(node -> has(node, formula.operator()));
        };
    }

    boolean has(int node, String atom) {
        return !nodes.get(node).moments().isEmpty()
                && nodes.get(node).moments().get(0).contains(atom);
    }

    private boolean next(boolean all, int node, BitSet known) {
        IntStream targets = edges.get(node).stream().mapToInt(Edge::target);
        return all ? targets.allMatch(known::get) : targets.anyMatch(known::get);
    }

    private BitSet fix(boolean greatest, BiPredicate<BitSet, Integer> holds) {
        BitSet known = nodes(node -> greatest);
        while (true) {
            BitSet before = known;
            known = nodes(node -> holds.test(before, node));
            if (known.equals(before)) {
                return known;
            }
        }
    }

    BitSet nodes(IntPredicate test) {
        BitSet found = new BitSet();
        IntStream.range(0, nodes.size()).filter(test).forEach(found::set);
        return found;
    }

    /** Where runs with these labels lead that go on only from allowed nodes. */
    BitSet after(BitSet from, List<String> labels, BitSet allowed) {
        BitSet reached = closure(from, allowed);
        for (String label : labels) {
            reached = closure(along(reached, Optional.of(label), allowed), allowed);
        }
        return reached;
    }

    private BitSet closure(BitSet from, BitSet allowed) {
        BitSet reached = (BitSet) from.clone();
        for (int size = -1; size < reached.cardinality(); ) {
            size = reached.cardinality();
            reached.or(along(reached, Optional.empty(), allowed));
        }
        return reached;
    }

    private BitSet along(BitSet from, Optional<String> label, BitSet allowed) {
        BitSet reached = new BitSet();
        from.stream().filter(allowed::get).forEach(node -> edges.get(node).stream()
                .filter(edge -> edge.label().equals(label))
                .forEach(edge -> reached.set(edge.target())));
        return reached;
    }
}
