package org.choreogate.translator.chart;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Position;

/** One diagram. */
public sealed interface Chart {
    String name();

    Position position();

    /** Every list of elements that it holds. */
    List<List<Element>> bodies();

    /** The same chart with other arrows, state labels and references. */
    Chart map(UnaryOperator<Element> change);

    Chart named(String other);

    default <E extends Element> List<E> all(Class<E> kind) {
        return bodies().stream()
                .flatMap(body -> Element.all(body, kind).stream())
                .toList();
    }

    /** @param open the parties that keep an open partner's behaviour if they have no process */
    record Basic(String name, List<Element> body, Set<String> open, Position position) implements Chart {
        @Override
        public List<List<Element>> bodies() {
            return List.of(body);
        }

        @Override
        public Basic named(String other) {
            return new Basic(other, body, open, position);
        }

        @Override
        public Basic map(UnaryOperator<Element> change) {
            return new Basic(name, Element.map(body, change), open, position);
        }
    }

    /** Says which charts may follow which. A node that no edge leaves is an end. */
    record HighLevel(String name, List<Node> nodes, List<Edge> edges, Position position) implements Chart {
        /** The start as an edge's source, and the end as its target. */
        public static final String BORDER = "[*]";

        /** @param isDeclared false if only edges mention it, so that it stands for the chart of its own name */
        public record Node(String id, List<Element> body, boolean isDeclared) {}

        public record Edge(String from, String to) {}

        @Override
        public List<List<Element>> bodies() {
            return nodes.stream().map(Node::body).toList();
        }

        /** A node with a title and an alias stands for the chart that either names. */
        public HighLevel among(Set<String> charts) {
            List<Node> resolved = nodes.stream()
                    .map(node -> node.body().size() == 1
                                    && node.body().get(0) instanceof Element.Reference title
                                    && !charts.contains(title.chart())
                                    && charts.contains(node.id())
                            ? new Node(node.id(), List.of(new Element.Reference(node.id(), title.position())), true)
                            : node)
                    .toList();
            return new HighLevel(name, resolved, edges, position);
        }

        @Override
        public HighLevel named(String other) {
            return new HighLevel(other, nodes, edges, position);
        }

        @Override
        public HighLevel map(UnaryOperator<Element> change) {
            List<Node> changed = nodes.stream()
                    .map(node -> new Node(node.id(), Element.map(node.body(), change), node.isDeclared()))
                    .toList();
            return new HighLevel(name, changed, edges, position);
        }
    }

    /** A message that must not be sent in some context. */
    sealed interface Negative extends Chart {
        Element.Arrow proscribed();
    }

    /** The message must not come next when a run has been just the precondition. */
    record FromStart(String name, List<Element> precondition, Element.Arrow proscribed, Position position)
            implements Negative {
        @Override
        public List<List<Element>> bodies() {
            return List.of(precondition, List.of(proscribed));
        }

        @Override
        public FromStart named(String other) {
            return new FromStart(other, precondition, proscribed, position);
        }

        @Override
        public FromStart map(UnaryOperator<Element> change) {
            return new FromStart(
                    name, Element.map(precondition, change), (Element.Arrow) change.apply(proscribed), position);
        }
    }

    /** The message must not come between the two sections. Without a body, they are the run's start and its end. */
    record AfterUntil(String name, Section after, Element.Arrow proscribed, Section until, Position position)
            implements Negative {
        @Override
        public List<List<Element>> bodies() {
            return List.of(after.body(), List.of(proscribed), until.body());
        }

        /** The names in both sections' extensions. */
        public List<String> extensions() {
            return Stream.concat(after.extension().stream(), until.extension().stream())
                    .toList();
        }

        @Override
        public AfterUntil named(String other) {
            return new AfterUntil(other, after, proscribed, until, position);
        }

        @Override
        public AfterUntil map(UnaryOperator<Element> change) {
            return new AfterUntil(
                    name, after.map(change), (Element.Arrow) change.apply(proscribed), until.map(change), position);
        }
    }

    /** @param extension the names of further messages that must not come between those of the body */
    record Section(List<Element> body, List<String> extension, Position position) {
        Section map(UnaryOperator<Element> change) {
            return new Section(Element.map(body, change), extension, position);
        }
    }
}
