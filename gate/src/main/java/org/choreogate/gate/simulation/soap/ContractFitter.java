package org.choreogate.gate.simulation.soap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.Rule;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.model.Contract;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.gate.result.Step;

/**
 * Changes the free values of a conversation until it keeps the deployment's contracts. It tries values
 * from the contracts' own literals and the conversation's values, and keeps a change that puts the first breach off.
 */
public final class ContractFitter {
    private static final Set<Rule> BREACHES = Set.of(
            Rule.PRECONDITION_VIOLATION,
            Rule.POSTCONDITION_VIOLATION,
            Rule.INVARIANT_VIOLATION,
            Rule.CONTRACT_UNDEFINED);
    private static final Pattern LITERAL = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(?<![\\w.])(\\d{1,15})");
    private static final int MOST_MESSAGES_TRIED = 50_000;

    private final List<Violation> violations = new ArrayList<>();
    private final Set<String> literals = new LinkedHashSet<>();
    private final Monitor monitor;
    private int budget;

    /** @param place that of the first message that breaks a contract, or the number of messages */
    private record Trial(int place, List<String> breaches) {
        boolean beats(Trial other) {
            return place > other.place || (place == other.place && breaches.size() < other.breaches.size());
        }
    }

    public ContractFitter(MonitorModel model) {
        monitor = Monitor.of(model, Options.DEFAULT.withExactOrder(true), violations::add);
        IntStream.rangeClosed(1, 10).forEach(number -> literals.add(Integer.toString(number)));
        literals.addAll(List.of("0", "true", "false"));
        model.contracts().stream()
                .flatMap(ContractFitter::expressions)
                .flatMap(expression -> LITERAL.matcher(expression.text()).results())
                .forEach(found -> {
                    if (found.group(3) == null) {
                        literals.add(Objects.requireNonNullElse(found.group(1), found.group(2)));
                    } else {
                        IntStream.of(0, 1, -1)
                                .forEach(step -> literals.add(Long.toString(Long.parseLong(found.group(3)) + step)));
                    }
                });
    }

    private static Stream<Contract.Expression> expressions(Contract contract) {
        return Stream.of(
                        contract.invariants().stream(),
                        contract.states().stream().map(Contract.State::value),
                        contract.operations().stream()
                                .flatMap(operation -> operation.cases().stream())
                                .flatMap(one -> Stream.of(
                                                one.requires().stream(),
                                                one.ensures().stream(),
                                                one.signals().stream().map(Contract.Signal::condition))
                                        .flatMap(Function.identity())))
                .flatMap(Function.identity());
    }

    /** Gives the breach that is left, if one is. */
    public Optional<String> fit(Script script) {
        Transcript transcript = new Transcript(script);
        budget = MOST_MESSAGES_TRIED;
        Trial best = trial(transcript);
        while (!best.breaches().isEmpty()) {
            Optional<Trial> better = improve(transcript, best);
            if (better.isEmpty()) {
                return Optional.of(best.breaches().get(0));
            }
            best = better.get();
        }
        return Optional.empty();
    }

    /** Where no change of the message or its request helps, tries one of each together. */
    private Optional<Trial> improve(Transcript transcript, Trial best) {
        Letter culprit = transcript.letters().get(best.place());
        Set<String> candidates = new LinkedHashSet<>(literals);
        transcript.letters().subList(0, best.place() + 1).forEach(letter -> leaves(letter)
                .forEach(node -> candidates.add(node.text)));
        Supplier<Optional<Trial>> test = () -> Optional.of(trial(transcript)).filter(trial -> trial.beats(best));
        return vary(culprit, candidates, test)
                .or(() -> vary(culprit.request, candidates, test))
                .or(() -> vary(culprit.request, candidates, () -> vary(culprit, candidates, test)));
    }

    /** Leaves the first change in place for which the test gives a result. */
    private Optional<Trial> vary(Letter letter, Set<String> candidates, Supplier<Optional<Trial>> test) {
        for (Node node : leaves(letter).filter(leaf -> !leaf.isPinned).toList()) {
            String old = node.text;
            for (String candidate :
                    Objects.requireNonNull(node.type).enumeration().orElse(List.copyOf(candidates))) {
                if (budget > 0 && node.accepts(candidate)) {
                    node.text = candidate;
                    Optional<Trial> better = test.get();
                    if (better.isPresent()) {
                        return better;
                    }
                }
            }
            node.text = old;
        }
        return Optional.empty();
    }

    private static Stream<Node> leaves(Letter letter) {
        return Objects.requireNonNull(letter.envelope).all().stream().filter(node -> node.type != null);
    }

    private Trial trial(Transcript transcript) {
        monitor.finish(0);
        Map<Letter, Exchange> exchanges = new HashMap<>();
        List<Letter> letters = transcript.letters();
        for (int place = 0; place < letters.size(); place++, budget--) {
            Letter letter = letters.get(place);
            SoapOperation operation = letter.operation.orElseThrow();
            Payload payload = Payload.of(transcript.body(letter), operation.action);
            violations.clear();
            if (letter.kind == Step.Kind.REQUEST) {
                exchanges.put(letter, monitor.request(operation.serviceName(), payload, 0));
            } else {
                Objects.requireNonNull(exchanges.get(letter.request))
                        .response(letter.kind == Step.Kind.FAULT ? 500 : 200, payload, 0);
            }
            List<String> breaches = violations.stream()
                    .filter(violation -> BREACHES.contains(violation.rule()))
                    .map(Violation::message)
                    .toList();
            if (!breaches.isEmpty()) {
                return new Trial(place, breaches);
            }
        }
        return new Trial(letters.size(), List.of());
    }
}
