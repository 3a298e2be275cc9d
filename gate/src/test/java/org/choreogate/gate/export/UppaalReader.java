package org.choreogate.gate.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.chart.synthesis.Automata;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Reads UPPAAL's XML, and gives it the meaning that UPPAAL's manual does. Nothing keeps time from passing, so a lower
 * bound on a clock can always be met, and is taken as true.
 */
final class UppaalReader {
    private static final String TOKEN = "\\w+|&&|\\|\\||[<>=]=|[-+<=?:(),;\\[\\]]";

    final Document document;

    private final List<String> variables = new ArrayList<>();
    private final List<Integer> ranges = new ArrayList<>();
    private final Set<String> others = new HashSet<>();
    private final Set<String> clocks = new HashSet<>();
    private final List<List<Edge>> templates = new ArrayList<>();
    private final Set<List<Integer>> committed = new HashSet<>();

    record State(List<Integer> locations, List<Integer> values) {}

    /** @param edges the template and the edge of the sender, and then of each receiver */
    record Step(String comment, List<Integer> edges, State target) {}

    private record Edge(
            int from,
            int to,
            ToIntFunction<List<Integer>> guard,
            String channel,
            Consumer<List<Integer>> update,
            String comment) {}

    UppaalReader(String xml) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
        factory.setValidating(true);
        DocumentBuilder builder = factory.newDocumentBuilder();
        builder.setEntityResolver((name, address) -> new InputSource(getClass().getResourceAsStream("uppaal.dtd")));
        builder.setErrorHandler(new DefaultHandler() {
            @Override
            public void error(SAXParseException e) throws SAXException {
                throw e;
            }
        });
        document = builder.parse(new InputSource(new StringReader(xml)));
        Element root = document.getDocumentElement();
        declare(new Scanner(all(root, "declaration").get(0).getTextContent().replaceAll("//.*", ""), TOKEN));
        List<String> names = new ArrayList<>();
        for (Element template : all(root, "template")) {
            names.add(all(template, "name").get(0).getTextContent());
            assertThat(others.add(names.get(names.size() - 1))).isTrue();
            template(template);
        }
        assertThat(all(root, "system").get(0).getTextContent())
                .isEqualToIgnoringWhitespace("system " + String.join(",", names) + ";");
    }

    static List<Element> all(Element parent, String name) {
        NodeList nodes = parent.getElementsByTagName(name);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }

    static String label(Element parent, String kind) {
        return all(parent, "label").stream()
                .filter(label -> label.getAttribute("kind").equals(kind))
                .map(Element::getTextContent)
                .collect(Collectors.joining());
    }

    private void declare(Scanner text) {
        while (!text.isOver()) {
            String type = text.take("int|clock|broadcast");
            if (type.equals("int")) {
                Stream.of("\\[", "0", ",").forEach(text::take);
                ranges.add(Integer.valueOf(text.take("\\d+")));
                text.take("]");
            } else if (type.equals("broadcast")) {
                text.take("chan");
            }
            String name = text.take("[A-Za-z]\\w*");
            assertThat(others.add(name)).as(name).isTrue();
            if (type.equals("int")) {
                variables.add(name);
                Stream.of("=", "0").forEach(text::take);
            } else if (type.equals("clock")) {
                clocks.add(name);
            }
            text.take(";");
        }
    }

    private void template(Element template) {
        List<String> ids = new ArrayList<>();
        for (Element location : all(template, "location")) {
            if (!all(location, "committed").isEmpty()) {
                committed.add(List.of(templates.size(), ids.size()));
            }
            ids.add(location.getAttribute("id"));
        }
        BiFunction<Element, String, Integer> place =
                (parent, name) -> ids.indexOf(all(parent, name).get(0).getAttribute("ref"));
        assertThat(place.apply(template, "init")).isZero();
        List<Edge> edges = new ArrayList<>();
        for (Element edge : all(template, "transition")) {
            Scanner guard = new Scanner(label(edge, "guard"), TOKEN);
            String channel = label(edge, "synchronisation");
            assertThat(channel.isEmpty() || others.contains(channel.replaceFirst("[!?]$", "")))
                    .isTrue();
            edges.add(new Edge(
                    place.apply(edge, "source"),
                    place.apply(edge, "target"),
                    guard.isOver() ? values -> 1 : choice(guard),
                    channel,
                    update(new Scanner(label(edge, "assignment"), TOKEN)),
                    label(edge, "comments")));
            assertThat(guard.isOver()).isTrue();
        }
        templates.add(edges);
    }

    private Consumer<List<Integer>> update(Scanner text) {
        if (text.isOver()) {
            return values -> {};
        }
        String name = text.take("\\w+");
        text.take("=");
        ToIntFunction<List<Integer>> value = choice(text);
        assertThat(text.isOver() || text.skip(",")).isTrue();
        Consumer<List<Integer>> rest = update(text);
        int variable = variables.indexOf(name);
        return clocks.contains(name)
                ? rest
                : values -> {
                    values.set(variable, value.applyAsInt(values));
                    assertThat(values.get(variable)).isBetween(0, ranges.get(variable));
                    rest.accept(values);
                };
    }

    private ToIntFunction<List<Integer>> choice(Scanner text) {
        ToIntFunction<List<Integer>> condition = binary(text, 0);
        if (!text.skip("?")) {
            return condition;
        }
        ToIntFunction<List<Integer>> yes = choice(text);
        text.take(":");
        ToIntFunction<List<Integer>> no = choice(text);
        return values -> (condition.applyAsInt(values) != 0 ? yes : no).applyAsInt(values);
    }

    private ToIntFunction<List<Integer>> binary(Scanner text, int level) {
        List<String> levels = List.of("\\|\\|", "&&", "[<>=]=|<", "[-+]");
        if (level == levels.size()) {
            return operand(text);
        }
        ToIntFunction<List<Integer>> result = binary(text, level + 1);
        while (text.isAt(levels.get(level))) {
            String operator = text.take(levels.get(level));
            ToIntFunction<List<Integer>> left = result;
            ToIntFunction<List<Integer>> right = binary(text, level + 1);
            result = values -> apply(operator, left.applyAsInt(values), right.applyAsInt(values));
        }
        return result;
    }

    private static int apply(String operator, int left, int right) {
        return switch (operator) {
            case "+" -> left + right;
            case "-" -> left - right;
            case "||" -> left | right;
            case "&&" -> left & right;
            case "==" -> left == right ? 1 : 0;
            case "<" -> left < right ? 1 : 0;
            case "<=" -> left <= right ? 1 : 0;
            default -> left >= right ? 1 : 0;
        };
    }

    private ToIntFunction<List<Integer>> operand(Scanner text) {
        if (text.skip("(")) {
            ToIntFunction<List<Integer>> inner = choice(text);
            text.take("\\)");
            return inner;
        }
        String word = text.take("\\w+");
        int variable = variables.indexOf(word);
        int constant = variable >= 0 || clocks.contains(word) ? Integer.MAX_VALUE : Integer.parseInt(word);
        return values -> variable < 0 ? constant : values.get(variable);
    }

    State start() {
        return new State(Collections.nCopies(templates.size(), 0), Collections.nCopies(variables.size(), 0));
    }

    List<Step> steps(State state) {
        List<Integer> urgent = IntStream.range(0, templates.size())
                .filter(template ->
                        committed.contains(List.of(template, state.locations().get(template))))
                .boxed()
                .toList();
        List<Step> steps = new ArrayList<>();
        for (int sender = 0; sender < templates.size(); sender++) {
            for (int number : enabled(state, sender, channel -> !channel.endsWith("?"))) {
                Edge edge = templates.get(sender).get(number);
                Step step = take(new Step(edge.comment(), List.of(), state), sender, number);
                boolean isAllowed = urgent.isEmpty() || urgent.contains(sender);
                for (int hearer = 0;
                        hearer < templates.size() && !edge.channel().isEmpty();
                        hearer++) {
                    List<Integer> ways = hearer == sender
                            ? List.of()
                            : enabled(state, hearer, edge.channel().replace('!', '?')::equals);
                    assertThat(ways).hasSizeLessThan(2);
                    step = ways.isEmpty() ? step : take(step, hearer, ways.get(0));
                    isAllowed |= !ways.isEmpty() && urgent.contains(hearer);
                }
                steps.addAll(isAllowed ? List.of(step) : List.of());
            }
        }
        return steps;
    }

    private List<Integer> enabled(State state, int template, Predicate<String> channel) {
        List<Edge> edges = templates.get(template);
        return IntStream.range(0, edges.size())
                .filter(number -> edges.get(number).from() == state.locations().get(template)
                        && channel.test(edges.get(number).channel())
                        && edges.get(number).guard().applyAsInt(state.values()) != 0)
                .boxed()
                .toList();
    }

    private Step take(Step step, int template, int number) {
        Edge edge = templates.get(template).get(number);
        List<Integer> values = new ArrayList<>(step.target().values());
        edge.update().accept(values);
        return new Step(
                step.comment(),
                Stream.concat(step.edges().stream(), Stream.of(template, number))
                        .toList(),
                new State(Automata.with(step.target().locations(), template, edge.to()), values));
    }

    /** From a state on, over the labels that the comments of the edges begin with. */
    Lts system(State start) {
        return Systems.of(start, (state, next) -> steps(state)
                .forEach(step -> next.accept(
                        step.comment().isEmpty() ? "error" : step.comment().split(":", 2)[0], step.target())));
    }

    /** The comments of the steps of a trace in the XTR format, each of which the system must have. */
    List<String> follow(String trace) {
        Scanner text = new Scanner(trace, "\\d+|[.;]");
        State state = state(text);
        assertThat(state).isEqualTo(start());
        List<String> comments = new ArrayList<>();
        while (!text.skip(".")) {
            State target = state(text);
            List<Integer> edges = new ArrayList<>();
            while (!text.skip(".")) {
                edges.addAll(numbers(text, ";"));
            }
            List<Step> taken = steps(state).stream()
                    .filter(step -> step.edges().equals(edges))
                    .toList();
            assertThat(taken).extracting(Step::target).containsExactly(target);
            comments.add(taken.get(0).comment());
            state = target;
        }
        assertThat(text.isOver()).isTrue();
        return comments;
    }

    private static State state(Scanner text) {
        List<Integer> locations = numbers(text, ".");
        assertThat(numbers(text, ".")).as("bounds on clocks").isEmpty();
        return new State(locations, numbers(text, "."));
    }

    private static List<Integer> numbers(Scanner text, String end) {
        List<Integer> numbers = new ArrayList<>();
        while (!text.skip(end)) {
            numbers.add(Integer.valueOf(text.take("\\d+")));
        }
        return numbers;
    }
}
