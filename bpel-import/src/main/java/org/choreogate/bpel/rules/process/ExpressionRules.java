package org.choreogate.bpel.rules.process;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.model.Term;
import org.choreogate.bpel.schema.value.BuiltInTypes;
import org.choreogate.bpel.source.Dialect;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.bpel.xpath.XPath;
import org.choreogate.bpel.xpath.XPathParser;

/** What the standard asks of XPath 1.0 expressions. Text that is no such expression is left alone. */
final class ExpressionRules {
    private static final String XPATH_1 = "urn:oasis:names:tc:wsbpel:2.0:sublang:xpath1.0";
    private static final List<String> LANGUAGES = List.of("xpath", "xquery", "xslt", "java", "groovy");
    private static final Set<String> VOLATILE_FUNCTIONS =
            Set.of("current-date", "current-time", "current-dateTime", "generate-guid", "generateGUID", "random");
    private static final double GREATEST_COUNT = 4_294_967_295d;

    private final Inspection process;
    private final References references;
    private final Properties properties;
    private final Map<Node, XPath> parsed = new HashMap<>();

    ExpressionRules(Inspection process, References references, Properties properties) {
        this.process = process;
        this.references = references;
        this.properties = properties;
    }

    static List<XPath.Call> bpelCalls(XPath expression, XmlElement holder) {
        return expression.all(XPath.Call.class).stream()
                .filter(call -> !call.prefix().isEmpty()
                        && Dialect.of(holder.namespaces().getOrDefault(call.prefix(), ""))
                                .isPresent())
                .toList();
    }

    void check() {
        if (!process.isStandard()) {
            return;
        }
        checkLanguage(process.root, "expressionLanguage");
        checkLanguage(process.root, "queryLanguage");
        for (Node holder : process.all(
                "condition",
                "transitionCondition",
                "joinCondition",
                "for",
                "until",
                "repeatEvery",
                "startCounterValue",
                "finalCounterValue",
                "branches",
                "from",
                "to")) {
            checkLanguage(holder, "expressionLanguage");
            String language = holder.get("expressionLanguage")
                    .or(() -> process.root.get("expressionLanguage"))
                    .orElse(XPATH_1);
            if (language.equals(XPATH_1)
                    && !holder.xml.text().isBlank()
                    && !holder.has("variable")
                    && !holder.has("partnerLink")) {
                XPathParser.tryParse(holder.xml.text()).ifPresent(expression -> {
                    parsed.put(holder, expression);
                    checkExpression(holder, expression);
                });
            }
        }
        process.all("forEach").forEach(this::checkCounters);
    }

    private void checkLanguage(Node node, String attribute) {
        node.get(attribute)
                .filter(language -> LANGUAGES.stream().noneMatch(language.toLowerCase(Locale.ROOT)::contains))
                .ifPresent(language ->
                        references.once("SA00004", node, "No common engine knows the language " + language + "."));
    }

    private void checkExpression(Node holder, XPath expression) {
        if (holder.is("joinCondition")) {
            checkJoin(holder, expression);
            return;
        }
        for (XPath.Reference reference : expression.all(XPath.Reference.class)) {
            // Engines bind variables of their own under a prefix.
            if (!reference.name().contains(":")
                    && process.scoping
                            .find("variable", holder, reference.name())
                            .isEmpty()) {
                references
                        .variable(holder, reference.variable())
                        .ifPresent(type -> reference.part().ifPresent(part -> references.part(holder, type, part)));
            }
        }
        if (holder.is("to") && !startsWithVariable(expression)) {
            process.report("SA00033", holder, "The expression in <to> does not begin with a variable.");
        } else if (expression instanceof XPath.LocationPath
                && holder.xml.text().strip().matches("[\\w.-]+")) {
            process.report(
                    References.UNDECLARED,
                    holder,
                    "The expression " + quoted(holder) + " is a bare name. A $, quotes or brackets may be missing.",
                    true);
        } else if (needsContext(expression)) {
            process.report(
                    "SA00027", holder, "The expression " + quoted(holder) + " has a path that starts at no variable.");
        }
        bpelCalls(expression, holder.xml).forEach(call -> checkCall(holder, call));
        if (holder.parent().is("variable")) {
            expression.all(XPath.Call.class).stream()
                    .filter(call -> VOLATILE_FUNCTIONS.contains(call.name())
                            && encloses(holder.parent().parent()))
                    .forEach(call -> process.report(
                            "SA00026",
                            holder,
                            holder.parent().label() + " is set by " + call.name() + "() before the instance starts."));
        }
    }

    /** Whether these variables belong to a scope with a start activity inside. */
    private boolean encloses(Node variables) {
        return variables.parent != null && OrderRules.starts(process).stream().anyMatch(variables.parent::contains);
    }

    private void checkJoin(Node holder, XPath expression) {
        if (!bpelCalls(expression, holder.xml).isEmpty()) {
            process.report("SA00028", holder, "The join condition " + quoted(holder) + " calls a BPEL function.");
            return;
        }
        Set<String> links = new HashSet<>();
        holder.parent().children("target").forEach(target -> links.add(target.xml.token("linkName")));
        for (XPath.Reference reference : expression.all(XPath.Reference.class)) {
            if (!links.contains(reference.name()) && process.isComplete()) {
                process.report(
                        "SA00073",
                        holder,
                        "The join condition reads " + reference.text() + ", which is no incoming link.");
            }
        }
        if (needsContext(expression)) {
            process.report("SA00073", holder, "The join condition " + quoted(holder) + " has a name without its $.");
        }
    }

    private void checkCall(Node holder, XPath.Call call) {
        int count = call.arguments().size();
        if (call.name().equals("getVariableProperty")) {
            if (count != 2 || call.literal(0).isEmpty() || call.literal(1).isEmpty()) {
                process.report("SA00030", holder, "getVariableProperty takes two quoted strings.");
            } else if (!isQualifiedName(call.literal(1), holder)) {
                process.report(
                        "SA00031",
                        holder,
                        "The property " + call.arguments().get(1).text() + " is no qualified name.");
            } else {
                Optional<DataType> type =
                        references.variable(holder, call.literal(0).get());
                properties.use(holder, holder.xml.qualify(call.literal(1).get()), type);
            }
        } else if (call.name().equals("doXslTransform")) {
            if (call.literal(0).isEmpty()) {
                process.report("SA00039", holder, "The style sheet of doXslTransform must be a quoted string.");
            }
            if (count % 2 != 0) {
                process.report(
                        "SA00040", holder, "doXslTransform takes a style sheet, a node, and then pairs of arguments.");
            }
            for (int index = 2; count % 2 == 0 && index < count; index += 2) {
                if (!isQualifiedName(call.literal(index), holder)) {
                    process.report(
                            "SA00041", holder, "A parameter's name in doXslTransform must be a quoted qualified name.");
                }
            }
        }
    }

    private void checkCounters(Node loop) {
        List<Optional<Double>> values = new ArrayList<>();
        List<Node> completion = loop.children("completionCondition");
        for (List<Node> holders : List.of(
                loop.children("startCounterValue"),
                loop.children("finalCounterValue"),
                completion.isEmpty() ? completion : completion.get(0).children("branches"))) {
            Optional<Double> value =
                    holders.stream().findFirst().map(parsed::get).flatMap(ExpressionRules::constant);
            if (value.filter(count -> count < 0 || count > GREATEST_COUNT || count % 1 != 0)
                    .isPresent()) {
                CertainFaults.report(
                        process,
                        loop,
                        "invalidExpressionValue",
                        "SA00074",
                        quoted(holders.get(0)) + " in " + loop.label() + " is no unsigned integer");
                return;
            }
            values.add(value);
        }
        if (values.stream().allMatch(Optional::isPresent)
                && values.get(2).get()
                        > Math.max(0, values.get(1).get() - values.get(0).get() + 1)) {
            CertainFaults.report(
                    process,
                    loop,
                    "invalidBranchCondition",
                    "SA00075",
                    loop.label() + " waits for more branches than it has");
        }
    }

    private static Optional<Double> constant(XPath expression) {
        if (expression instanceof XPath.Binary binary && binary.operator() == Term.Operator.MINUS) {
            return constant(binary.left())
                    .flatMap(left -> constant(binary.right()).map(right -> left - right));
        }
        return expression instanceof XPath.Numeral numeral ? Optional.of(numeral.value()) : Optional.empty();
    }

    private static boolean startsWithVariable(XPath expression) {
        if (expression instanceof XPath.LocationPath path) {
            return path.start().filter(ExpressionRules::startsWithVariable).isPresent();
        }
        return expression instanceof XPath.Filter filter
                ? startsWithVariable(filter.subject())
                : expression instanceof XPath.Reference;
    }

    /** Inside a predicate there is a context node. Outside there is none. */
    private static boolean needsContext(XPath expression) {
        if (expression instanceof XPath.LocationPath path) {
            return path.start().map(ExpressionRules::needsContext).orElse(true);
        }
        return expression instanceof XPath.Filter filter
                ? needsContext(filter.subject())
                : expression.children().stream().anyMatch(ExpressionRules::needsContext);
    }

    private static boolean isQualifiedName(Optional<String> text, Node holder) {
        return text.filter(name -> BuiltInTypes.named("QName").orElseThrow().accepts(name))
                .map(holder.xml::qualify)
                .filter(name ->
                        name.getPrefix().isEmpty() || !name.getNamespaceURI().isEmpty())
                .isPresent();
    }

    private static String quoted(Node holder) {
        String text = holder.xml.text().strip().replaceAll("\\s+", " ");
        return "\"" + (text.length() > 60 ? text.substring(0, 57) + "..." : text) + "\"";
    }
}
