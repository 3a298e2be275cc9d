package org.choreogate.bpel.lower;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.bpel.xpath.XPath;
import org.choreogate.bpel.xpath.XPathParser;

/**
 * Brings every spelling of a place in a variable to one path.
 *
 * @param holder the element in which the spelling stands, for its prefixes
 */
record Places(Definitions definitions, Context context, XmlElement holder) {
    private static final Set<String> DOWNWARD =
            Set.of("child", "attribute", "self", "descendant", "descendant-or-self");

    /** The place, if the expression selects nodes of one variable. */
    Optional<Place> of(XPath expression) {
        if (expression instanceof XPath.Reference reference) {
            return Optional.of(
                    context.variable(reference.name()).isPresent()
                            ? part(reference.name(), Optional.empty())
                            : part(reference.variable(), reference.part()));
        }
        if (expression instanceof XPath.Filter filter) {
            return of(filter.subject()).map(Place::within);
        }
        if (expression instanceof XPath.LocationPath path) {
            return path.start().flatMap(this::of).map(start -> follow(start, path.steps()));
        }
        return expression instanceof XPath.Call call ? accessor(call) : Optional.empty();
    }

    Place part(String variable, Optional<String> part) {
        Place whole = Place.of(context.modelName(variable));
        return part.map(whole::child).orElse(whole);
    }

    /** The first step of an absolute query names the element that the part or variable is. */
    Place query(String variable, Optional<String> part, String query) {
        Place start = part(variable, part);
        if (query.isBlank()) {
            return start;
        }
        if (!(XPathParser.tryParse(query).orElse(null) instanceof XPath.LocationPath path)
                || path.start().isPresent()) {
            return start.within();
        }
        List<XPath.Step> steps = path.steps();
        if (!path.absolute() || steps.isEmpty()) {
            return follow(start, steps);
        }
        XPath.Step first = steps.get(0);
        boolean root = first.axis().equals("child") && first.predicates().isEmpty() && !isChild(variable, part, first);
        return follow(root ? start : start.within(), steps.subList(1, steps.size()));
    }

    Place property(String variable, String property) {
        Optional<DataType> type = context.typeOf(variable);
        for (Wsdl.PropertyAlias alias : definitions.aliases(holder.qualify(property))) {
            if (type.isPresent() && subject(alias, type.get().kind()).equals(type.map(DataType::name))) {
                return query(variable, alias.part(), alias.query().orElse(""));
            }
        }
        return part(variable, Optional.empty()).within();
    }

    private static Optional<QName> subject(Wsdl.PropertyAlias alias, DataType.Kind kind) {
        return switch (kind) {
            case MESSAGE -> alias.messageType();
            case ELEMENT -> alias.element();
            case TYPE -> alias.type();
        };
    }

    /** A part with a type has no element of its own. Engines wrap it in one with the part's name, or in none. */
    private boolean isChild(String variable, Optional<String> part, XPath.Step first) {
        return context.typeOf(variable)
                .flatMap(type -> definitions.message(type.name()))
                .flatMap(message -> part.flatMap(message::part))
                .filter(found -> found.type().isPresent() && !found.name().equals(localName(first)))
                .isPresent();
    }

    private Optional<Place> accessor(XPath.Call call) {
        boolean constant = call.arguments().stream().allMatch(XPath.Literal.class::isInstance);
        return call.literal(0).flatMap(variable -> {
            Optional<String> second = call.literal(1).map(String::strip).filter(text -> !text.isEmpty());
            boolean property =
                    call.name().equals("getVariableProperty") || call.name().equals("getContainerProperty");
            if (!property
                    && !call.name().equals("getVariableData")
                    && !call.name().equals("getContainerData")) {
                return Optional.empty();
            }
            if (!constant) {
                return Optional.of(part(variable, Optional.empty()).within());
            }
            if (property) {
                return Optional.of(property(variable, second.orElse("")));
            }
            // For a variable without parts, Oracle takes the query as the second argument.
            return Optional.of(
                    second.filter(text -> text.contains("/")).isPresent()
                            ? query(variable, Optional.empty(), second.get())
                            : query(variable, second, call.literal(2).orElse("")));
        });
    }

    private Place follow(Place start, List<XPath.Step> steps) {
        boolean wholeMessage = start.path().steps().isEmpty()
                && context.typeOf(start.path().variable())
                        .filter(type -> type.kind() == DataType.Kind.MESSAGE)
                        .isPresent();
        Place place = wholeMessage && !steps.isEmpty() ? start.within() : start;
        for (XPath.Step step : steps) {
            boolean named = !step.test().endsWith(")") && !step.test().endsWith("*");
            boolean stays = step.axis().equals("self")
                    ? !named
                    : step.test().equals("text()") && step.axis().equals("child");
            if (!DOWNWARD.contains(step.axis()) || step.predicates().stream().anyMatch(Places::climbs)) {
                place = place.anywhere();
            } else if (named && step.axis().equals("child")) {
                place = place.child(localName(step));
            } else if (named && step.axis().equals("attribute")) {
                place = place.child("@" + localName(step));
            } else if (!stays) {
                place = place.within();
            }
            place = step.predicates().isEmpty() ? place : place.within();
        }
        return place;
    }

    private static boolean climbs(XPath predicate) {
        return predicate.all(XPath.LocationPath.class).stream()
                .anyMatch(path ->
                        path.absolute() || path.steps().stream().anyMatch(step -> !DOWNWARD.contains(step.axis())));
    }

    private static String localName(XPath.Step step) {
        return step.test().substring(step.test().indexOf(':') + 1);
    }
}
