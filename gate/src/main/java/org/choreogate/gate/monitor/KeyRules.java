package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.bpel.xpath.XPath;
import org.choreogate.bpel.xpath.XPathParser;
import org.choreogate.conformance.model.Signature;

/** Where messages hold the values of correlation sets, by the deployment's property aliases. */
final class KeyRules {
    private static final Pattern PREFIXED = Pattern.compile("[^\\s/@:]+:[^\\s/:]+");
    private static final Pattern NUMERIC = Pattern.compile("decimal|(?i).*(integer|int|long|short|byte)");

    /** The aliases whose query is more than a path, and which therefore give no key. */
    final Set<Wsdl.PropertyAlias> unsupported = new LinkedHashSet<>();

    private final Definitions everything;
    private final Map<QName, Set<List<QName>>> setsByProperty = new HashMap<>();
    private final Map<QName, List<Wsdl.PropertyAlias>> byMessage = new HashMap<>();
    private final Map<QName, List<Wsdl.PropertyAlias>> byElement = new HashMap<>();

    /**
     * A part as it stands in an envelope.
     *
     * @param roots the paths at which its value may be
     */
    record Placed(QName message, Wsdl.Part part, List<List<String>> roots) {}

    KeyRules(List<Party> parties, Definitions everything) {
        this.everything = everything;
        for (Party party : parties) {
            for (XmlElement set : party.document().root().find("correlationSet")) {
                List<QName> properties = Arrays.stream(set.token("properties").split("\\s+"))
                        .map(set::qualify)
                        .sorted(Comparator.comparing(QName::toString))
                        .toList();
                properties.forEach(property -> setsByProperty
                        .computeIfAbsent(property, key -> new LinkedHashSet<>())
                        .add(properties));
            }
        }
        // Thousands of archives may each bring a copy of one file.
        Set<List<Object>> seen = new HashSet<>();
        for (Wsdl wsdl : everything.wsdls()) {
            for (Wsdl.PropertyAlias alias : wsdl.aliases().all()) {
                if (!seen.add(meaning(alias))) {
                    continue;
                }
                alias.messageType().ifPresent(name -> byMessage
                        .computeIfAbsent(name, key -> new ArrayList<>())
                        .add(alias));
                alias.element().ifPresent(name -> byElement
                        .computeIfAbsent(name, key -> new ArrayList<>())
                        .add(alias));
            }
        }
    }

    private static List<Object> meaning(Wsdl.PropertyAlias alias) {
        String query = alias.query().orElse("");
        List<QName> names = PREFIXED.matcher(query)
                .results()
                .map(name -> scope(alias).qualify(name.group()))
                .toList();
        return List.of(alias.name(), alias.messageType(), alias.part(), alias.element(), query, names);
    }

    private static XmlElement scope(Wsdl.PropertyAlias alias) {
        return alias.source().find("query").stream().findFirst().orElse(alias.source());
    }

    /** A key for each set whose properties the message all has. Without any, a property of no set is a key by itself. */
    List<Signature.KeyRule> of(List<Placed> parts) {
        Map<QName, Set<List<String>>> paths = new LinkedHashMap<>();
        for (Placed placed : parts) {
            Stream.concat(
                            byMessage.getOrDefault(placed.message(), List.of()).stream()
                                    .filter(alias -> alias.part()
                                            .orElse(placed.part().name())
                                            .equals(placed.part().name())),
                            placed.part().element().stream()
                                    .flatMap(name -> byElement.getOrDefault(name, List.of()).stream()))
                    .forEach(alias -> steps(alias, placed.part())
                            .ifPresentOrElse(
                                    steps -> placed.roots().forEach(root -> paths.computeIfAbsent(
                                                    alias.name(), key -> new LinkedHashSet<>())
                                            .add(Stream.concat(root.stream(), steps.stream())
                                                    .toList())),
                                    () -> unsupported.add(alias)));
        }
        List<List<QName>> sets = paths.keySet().stream()
                .flatMap(property -> setsByProperty.getOrDefault(property, Set.of()).stream())
                .filter(paths.keySet()::containsAll)
                .distinct()
                .toList();
        if (sets.isEmpty()) {
            sets = paths.keySet().stream()
                    .filter(property -> !setsByProperty.containsKey(property))
                    .map(List::of)
                    .toList();
        }
        return sets.stream()
                .map(set -> new Signature.KeyRule(
                        set.stream().map(QName::toString).collect(Collectors.joining(" ")),
                        set.stream()
                                .map(property -> new Signature.Alias(
                                        List.copyOf(paths.getOrDefault(property, Set.of())), isNumeric(property)))
                                .toList()))
                .toList();
    }

    private boolean isNumeric(QName property) {
        return everything
                .property(property)
                .flatMap(Wsdl.Property::type)
                .filter(type -> type.getNamespaceURI().equals(Namespaces.XSD)
                        && NUMERIC.matcher(type.getLocalPart()).matches())
                .isPresent();
    }

    /** The names from the part's own element down. An absolute query, as BPEL 1.1 has, starts with that element. */
    private static Optional<List<String>> steps(Wsdl.PropertyAlias alias, Wsdl.Part part) {
        String query = alias.query().orElse("");
        if (query.isEmpty()) {
            return Optional.of(List.of());
        }
        if (!(XPathParser.tryParse(query).orElse(null) instanceof XPath.LocationPath path)
                || path.start().isPresent()) {
            return Optional.empty();
        }
        XmlElement scope = scope(alias);
        List<String> names = new ArrayList<>();
        for (XPath.Step step : path.steps()) {
            if (!step.predicates().stream().allMatch(new XPath.Numeral(1)::equals)) {
                return Optional.empty();
            }
            if (step.axis().equals("attribute")
                    || (step.axis().equals("child") && !step.test().endsWith(")"))) {
                names.add((step.axis().equals("child") ? "" : "@") + pattern(step.test(), scope));
            } else if (!step.axis().equals("self") && !step.test().equals("text()")) {
                return Optional.empty();
            }
        }
        String own = part.element().map(QName::getLocalPart).orElse(part.name());
        boolean startsAbove = path.absolute()
                && !names.isEmpty()
                && (part.element().isPresent()
                        || names.size() > 1
                        || names.get(0).endsWith("}" + own));
        return Optional.of(startsAbove ? names.subList(1, names.size()) : names);
    }

    /** Engines disagree on the namespace of a name without a prefix, so it may have any. */
    private static String pattern(String test, XmlElement scope) {
        if (test.endsWith(Signature.ANY)) {
            return Signature.ANY;
        }
        QName name = scope.qualify(test);
        return test.contains(":") && !name.getNamespaceURI().isEmpty() ? name.toString() : "{*}" + name.getLocalPart();
    }
}
