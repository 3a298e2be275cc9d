package org.choreogate.bpel.schema.compare;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.ElementDeclaration;
import org.choreogate.bpel.schema.Schemas;
import org.choreogate.bpel.schema.Space;
import org.choreogate.bpel.schema.Term;
import org.choreogate.bpel.schema.Wildcard;
import org.choreogate.bpel.schema.regular.Cursor;
import org.choreogate.bpel.schema.regular.Regular;
import org.jspecify.annotations.Nullable;

/** Runs two content models side by side, breadth first, over every list of children that the sender's allows. */
final class ContentComparison {
    /** With more items than this, only some orders and subsets of an {@code all} group are tried. */
    private static final int WIDEST_EXACT_ALL = 6;

    /** A state is kept, so it costs more than a step. */
    private static final int STEPS_A_STATE = 10;

    private final Samples samples;
    private final Schemas sender;
    private final Schemas receiver;
    private final Budget budget;
    private final Map<Cursor<Sent>, Set<QName>> stillPossible = new HashMap<>();

    /** A child that the sender may write. */
    private static final class Sent {
        final ElementDeclaration element;
        final Optional<Wildcard> through;
        final Sample sample;

        Sent(ElementDeclaration element, Optional<Wildcard> through, Sample sample) {
            this.element = element;
            this.through = through;
            this.sample = sample;
        }
    }

    /** Children that the receiver rejects, and the one among them, or missing from them, that is at fault. */
    record Rejection(List<Sample> children, QName child, String reason) {}

    /** Told of each child that both models allow, to compare it in turn. */
    interface Pairs {
        /** @param siblings puts a sample of the child among valid siblings */
        void add(ElementDeclaration sent, ElementDeclaration expected, Function<Sample, List<Sample>> siblings);
    }

    private record State(Cursor<Sent> sent, Cursor<Term> expected) {}

    /** The children so far, last first. */
    private record Trail(Sample last, @Nullable Trail before) {}

    private record Visit(State state, @Nullable Trail trail) {}

    ContentComparison(Samples samples, Schemas sender, Schemas receiver, Budget budget) {
        this.samples = samples;
        this.sender = sender;
        this.receiver = receiver;
        this.budget = budget;
    }

    Optional<Rejection> compare(Regular<Term> sent, Regular<Term> expected, Pairs pairs) {
        Optional<Regular<Sent>> sendable = sendable(sent, expected.leaves());
        if (sendable.isEmpty()) {
            return Optional.empty();
        }
        State start = new State(Cursor.atStartOf(sendable.get()), Cursor.atStartOf(expected));
        Set<State> seen = new HashSet<>(Set.of(start));
        Deque<Visit> open = new ArrayDeque<>(List.of(new Visit(start, null)));
        while (!open.isEmpty()) {
            Visit visit = skipRun(open.remove());
            if (visit.state.sent.canEnd() && !visit.state.expected.canEnd()) {
                return Optional.of(missing(visit, children(visit.trail)));
            }
            Map<Term, Cursor<Term>> options = visit.state.expected.moves();
            Map<Optional<QName>, List<Term>> byName = options.keySet().stream()
                    .collect(Collectors.groupingBy(term -> term instanceof ElementDeclaration element
                            ? Optional.of(element.name())
                            : Optional.empty()));
            budget.spend(options.size()
                    + STEPS_A_STATE * (visit.state.sent.ambiguity() + (long) visit.state.expected.ambiguity()));
            for (Map.Entry<Sent, Cursor<Sent>> move : visit.state.sent.moves().entrySet()) {
                budget.spend(1);
                Sent child = move.getKey();
                Function<Sample, List<Sample>> siblings =
                        sample -> completed(new Trail(sample, visit.trail), move.getValue());
                List<Term> matching =
                        new ArrayList<>(byName.getOrDefault(Optional.of(child.element.name()), List.of()));
                byName.getOrDefault(Optional.empty(), List.of()).stream()
                        .filter(term -> admits((Wildcard) term, child))
                        .forEach(matching::add);
                if (matching.isEmpty()) {
                    return Optional.of(unexpected(visit, child, siblings.apply(child.sample)));
                }
                declaration(matching.get(0), child).ifPresent(other -> pairs.add(child.element, other, siblings));
                State next = state(
                        move.getValue(),
                        matching.stream().map(options::get).reduce(Cursor::or).orElseThrow());
                if (seen.add(next)) {
                    open.add(new Visit(next, new Trail(child.sample, visit.trail)));
                }
            }
        }
        return Optional.empty();
    }

    /** Forgets which items of the receiver's {@code all} group were seen, where the sender cannot repeat them. */
    private State state(Cursor<Sent> sent, Cursor<Term> expected) {
        if (!expected.isInAnyOrder()) {
            return new State(sent, expected);
        }
        Set<QName> names = stillPossible.computeIfAbsent(sent, cursor -> cursor.remainder().leaves().stream()
                .map(child -> child.element.name())
                .collect(Collectors.toSet()));
        budget.spend(1 + names.size() / 64);
        return new State(
                sent,
                expected.limitedTo(term -> !(term instanceof ElementDeclaration item) || names.contains(item.name())));
    }

    /** Goes to the next bound at once while both sides count the same element. */
    private static Visit skipRun(Visit visit) {
        Optional<Cursor.Run<Sent>> sent = visit.state.sent.run();
        Optional<Cursor.Run<Term>> expected = visit.state.expected.run();
        if (sent.isEmpty()
                || expected.isEmpty()
                || !expected.get().leaf().matches(sent.get().leaf().element.name())) {
            return visit;
        }
        int rounds = Math.min(sent.get().alike(), expected.get().alike());
        if (rounds <= 0 || rounds == Regular.UNBOUNDED) {
            return visit;
        }
        return new Visit(
                new State(visit.state.sent.skip(rounds), visit.state.expected.skip(rounds)),
                new Trail(sent.get().leaf().sample.repeated(rounds), visit.trail));
    }

    private boolean admits(Wildcard wildcard, Sent child) {
        return wildcard.matches(child.element.name())
                && (wildcard.processing() != Wildcard.Processing.STRICT
                        || child.through.map(Wildcard::processing).equals(Optional.of(Wildcard.Processing.STRICT))
                        || receiver.defines(Space.ELEMENT, child.element.name()));
    }

    /** What a child is validated against. What passes from wildcard to wildcard is no part of the interface. */
    private Optional<ElementDeclaration> declaration(Term term, Sent child) {
        if (term instanceof Wildcard wildcard) {
            return wildcard.processing() == Wildcard.Processing.SKIP || child.through.isPresent()
                    ? Optional.empty()
                    : Optional.of(receiver.element(child.element.name()));
        }
        return Optional.of((ElementDeclaration) term);
    }

    private Rejection unexpected(Visit visit, Sent child, List<Sample> children) {
        QName name = child.element.name();
        List<Term> later = visit.state.expected.remainder().leaves();
        if (!visit.state.expected.canEnd()
                && later.stream().anyMatch(term -> term instanceof ElementDeclaration && term.matches(name))) {
            return missing(visit, children);
        }
        for (Term term : later) {
            if (term instanceof ElementDeclaration other
                    && !other.matches(name)
                    && other.name().getLocalPart().equals(name.getLocalPart())) {
                String namespace = other.name().getNamespaceURI();
                return new Rejection(
                        children, name, namespace.isEmpty() ? "must have no namespace" : "must be in " + namespace);
            }
        }
        boolean again = visit.trail != null && visit.trail.last.name().equals(name);
        return new Rejection(children, name, again ? "is not allowed that often" : "is not allowed there");
    }

    private Rejection missing(Visit visit, List<Sample> children) {
        QName name = samples.shortest(
                        visit.state.expected.remainder(),
                        term -> Optional.of(Sample.named(
                                term instanceof ElementDeclaration element ? element.name() : new QName("*"))))
                .flatMap(needed -> needed.stream().findFirst())
                .map(Sample::name)
                .orElse(new QName("*"));
        boolean present = children.stream().anyMatch(child -> child.name().equals(name));
        return new Rejection(children, name, present ? "is required earlier or more often" : "is required");
    }

    private List<Sample> completed(Trail trail, Cursor<Sent> cursor) {
        List<Sample> children = children(trail);
        children.addAll(samples.shortest(cursor.remainder(), child -> Optional.of(child.sample))
                .orElseThrow());
        return children;
    }

    private static List<Sample> children(@Nullable Trail last) {
        List<Sample> children = new ArrayList<>();
        for (Trail trail = last; trail != null; trail = trail.before) {
            children.add(trail.last);
        }
        Collections.reverse(children);
        return children;
    }

    /** The model with its wildcards spelled out and without what cannot be sent, so that every state can end. */
    private Optional<Regular<Sent>> sendable(Regular<Term> model, List<Term> expected) {
        if (model instanceof Regular.Leaf<Term> leaf) {
            if (leaf.symbol() instanceof Wildcard wildcard) {
                return choice(StandIns.elements(wildcard, sender, expected).stream()
                        .flatMap(element -> leaf(element, Optional.of(wildcard)).stream())
                        .toList());
            }
            return leaf((ElementDeclaration) leaf.symbol(), Optional.empty());
        }
        List<Regular<Sent>> items = new ArrayList<>();
        model.items().forEach(item -> sendable(item, expected).ifPresent(items::add));
        if (model instanceof Regular.Choice<Term>) {
            return choice(items);
        }
        if (model instanceof Regular.Repeat<Term> repeat) {
            return items.isEmpty()
                    ? Optional.of(Regular.<Sent>empty()).filter(nothing -> repeat.min() == 0)
                    : Optional.of(Regular.repeat(items.get(0), repeat.min(), repeat.max()));
        }
        if (items.size() < model.items().size()) {
            return Optional.empty();
        }
        return Optional.of(model instanceof Regular.All<Term> ? anyOrder(items) : new Regular.Sequence<>(items));
    }

    private static Regular<Sent> anyOrder(List<Regular<Sent>> items) {
        if (items.size() <= WIDEST_EXACT_ALL) {
            return new Regular.All<>(items);
        }
        List<Regular<Sent>> reversed = new ArrayList<>(items);
        Collections.reverse(reversed);
        return new Regular.Choice<>(List.of(new Regular.Sequence<>(items), new Regular.Sequence<>(reversed)));
    }

    private Optional<Regular<Sent>> leaf(ElementDeclaration element, Optional<Wildcard> through) {
        return samples.of(element).map(sample -> new Regular.Leaf<>(new Sent(element, through, sample)));
    }

    private static Optional<Regular<Sent>> choice(List<Regular<Sent>> items) {
        return items.size() <= 1 ? items.stream().findFirst() : Optional.of(new Regular.Choice<>(items));
    }
}
