package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Spelling;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.checker.fsp.syntax.Place;
import org.choreogate.checker.fsp.text.FspParser;
import org.choreogate.checker.ltl.Assertion;
import org.choreogate.connector.Assembly;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.Translator;

/** The properties that users write in {@code *.lts} files, over the public names of actions, and their charts. */
final class UserRules {
    private final List<Rule> rules = new ArrayList<>();
    private final Map<String, Position> labels = new LinkedHashMap<>();

    private Optional<ChartRules> charts = Optional.empty();

    /** One property. */
    interface Rule {
        String name();

        Set<String> labels();

        /** The FSP processes that run beside the conversation while the rule is checked. */
        List<Definition.Primitive> observers(Conversation conversation, Assembly assembly);

        List<Finding> check(Composed model, Searcher searcher);
    }

    /** Runs a search within the check's limits, and accounts for it. */
    interface Searcher {
        Outcome search(Function<Limits, Outcome> search);
    }

    private UserRules() {}

    static UserRules none() {
        return new UserRules();
    }

    static UserRules read(Deployment deployment, Limits limits) throws UnusableInputException {
        UserRules all = new UserRules();
        for (Deployment.TextFile file : deployment.propertyFiles()) {
            try {
                all.add(file.file(), new FspCompiler(FspParser.parse(file.text()), limits));
            } catch (FspException e) {
                throw new UnusableInputException(e.describe(file.file()));
            }
        }
        if (!deployment.chartFiles().isEmpty()) {
            all.charts = Optional.of(new ChartRules(deployment, limits));
        }
        return all;
    }

    Optional<ChartRules> charts() {
        return charts;
    }

    private void add(String file, FspCompiler compiler) {
        Function<Place, Position> at = place -> new Position(file, place.line(), place.column());
        BiConsumer<Rule, Place> add = (rule, place) -> {
            rules.add(rule);
            rule.labels()
                    .forEach(label -> labels.putIfAbsent(
                            label, at.apply(compiler.placeOf(label).orElse(place))));
        };
        compiler.properties()
                .forEach(
                        property -> add.accept(new SafetyRule(property.lts(), at.apply(property.at())), property.at()));
        compiler.progress().forEach(set -> add.accept(new ProgressRule(set, at.apply(set.at())), set.at()));
        for (Assertion assertion : compiler.assertions()) {
            Place place = new Place(assertion.line(), assertion.column());
            add.accept(new AssertionRule(assertion, at.apply(place)), place);
        }
    }

    Set<String> labels() {
        Set<String> all = new LinkedHashSet<>(labels.keySet());
        if (charts.isPresent()) {
            all.addAll(charts.get().labels());
        }
        return all;
    }

    /** The rules that name an action of a conversation's processes, and no action that does not exist. */
    List<Rule> about(Conversation conversation, Translator translator) {
        List<Rule> charted = charts.isPresent() ? charts.get().about(conversation) : List.of();
        if (rules.isEmpty()) {
            return charted;
        }
        Map<String, BpelProcess> actions = translator.actions();
        Set<String> own = conversation.map().publicNames().values().stream()
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        Set<BpelProcess> cast = conversation.entries().alone()
                ? Set.of()
                : Set.copyOf(conversation.map().instances().values());
        Stream<Rule> written = rules.stream()
                .filter(rule -> actions.keySet().containsAll(rule.labels()))
                .filter(rule -> rule.labels().stream()
                        .anyMatch(label -> own.contains(label) || cast.contains(actions.get(label))));
        return Stream.concat(written, charted.stream()).toList();
    }

    List<Finding> unknownLabels(Translator translator) {
        List<Finding> findings = new ArrayList<>();
        labels.forEach((label, position) -> {
            Set<String> actions = translator.actions().keySet();
            if (!actions.contains(label)) {

                findings.add(new Finding(
                        "unknown-label",
                        "the deployment has no action " + label + Spelling.hint(label, actions),
                        position,
                        label,
                        List.of()));
            }
        });
        return findings;
    }
}
