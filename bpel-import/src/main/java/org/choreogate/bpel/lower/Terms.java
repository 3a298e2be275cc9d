package org.choreogate.bpel.lower;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.DataPath;
import org.choreogate.bpel.model.Term;
import org.choreogate.bpel.xpath.XPath;

/** Says what a check can know about a parsed expression. */
record Terms(Places places) {
    private static final String FUNCTIONS = "http://www.w3.org/2005/xpath-functions";

    /** Other functions that give the same result for the same arguments, those of XPath 2.0 and Oracle among them. */
    private static final Set<String> REPEATABLE = Set.of(
            "count",
            "sum",
            "name",
            "local-name",
            "namespace-uri",
            "position",
            "last",
            "lang",
            "exists",
            "empty",
            "upper-case",
            "lower-case",
            "ends-with",
            "matches",
            "compare",
            "abs",
            "min",
            "max",
            "avg",
            "countNodes");

    Term of(XPath expression) {
        Optional<Place> place = places.of(expression);
        if (place.isPresent() && place.get().exact()) {
            return new Term.Read(place.get().path());
        }
        if (expression instanceof XPath.Literal literal) {
            return new Term.Text(literal.value());
        }
        if (expression instanceof XPath.Numeral numeral) {
            return new Term.Numeral(numeral.value());
        }
        if (expression instanceof XPath.Binary binary) {
            return new Term.Binary(binary.operator(), of(binary.left()), of(binary.right()));
        }
        if (expression instanceof XPath.Call call && isOfValues(call)) {
            return new Term.Call(
                    call.name(), call.arguments().stream().map(this::of).toList());
        }
        Set<DataPath> reads = new LinkedHashSet<>();
        addReads(expression, false, reads);
        boolean repeatable = expression.all(XPath.Call.class).stream()
                .allMatch(call -> isOfValues(call)
                        || REPEATABLE.contains(call.name())
                        || (call.arguments().stream().allMatch(XPath.Literal.class::isInstance)
                                && places.of(call).isPresent()));
        return new Term.Other(expression.text(), List.copyOf(reads), repeatable);
    }

    /** A join condition, in which variables and {@code getLinkStatus} stand for links. */
    Term overLinks(XPath expression) {
        if (expression instanceof XPath.Reference link) {
            return new Term.Read(new DataPath(link.name(), List.of()));
        }
        if (expression instanceof XPath.Binary binary) {
            return new Term.Binary(binary.operator(), overLinks(binary.left()), overLinks(binary.right()));
        }
        if (expression instanceof XPath.Call call) {
            if (call.name().equals("getLinkStatus") && call.literal(0).isPresent()) {
                return new Term.Read(new DataPath(call.literal(0).get(), List.of()));
            }
            return isOfValues(call)
                    ? new Term.Call(
                            call.name(),
                            call.arguments().stream().map(this::overLinks).toList())
                    : new Term.Other(call.text(), List.of(), false);
        }
        return of(expression);
    }

    private boolean isOfValues(XPath.Call call) {
        boolean library = call.prefix().isEmpty()
                || FUNCTIONS.equals(places.holder().namespaces().get(call.prefix()));
        boolean constant = call.name().equals("true") || call.name().equals("false");
        return library
                && Term.Call.FUNCTIONS.contains(call.name())
                && constant == call.arguments().isEmpty();
    }

    /** @param covered whether the place that the expression selects is already accounted for */
    private void addReads(XPath expression, boolean covered, Set<DataPath> reads) {
        Optional<Place> place = places.of(expression);
        if (place.isPresent() && !covered) {
            reads.add(place.get().path());
        }
        if (expression instanceof XPath.Call call && place.isEmpty()) {
            // Vendors' functions, such as Oracle's countNodes, take a variable's name as text.
            call.literal(0)
                    .flatMap(places.context()::variable)
                    .ifPresent(variable -> reads.add(new DataPath(variable.name(), List.of())));
        }
        boolean subjectFirst = place.isPresent() && !(expression instanceof XPath.Call);
        for (XPath child : expression.children()) {
            addReads(child, subjectFirst, reads);
            subjectFirst = false;
        }
    }
}
