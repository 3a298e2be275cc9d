package org.choreogate.translator.chart.synthesis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.chart.Message;

/**
 * An implied scenario, carried on until it fits into the charts as a positive one.
 *
 * @param hook the state of a high-level chart at which every party can go on afterwards, if there is one
 */
public record Acceptance(List<Message> messages, Optional<Scenarios.Hook> hook) {
    /** Adds the fewest messages that bring all parties to a hook or to their ends, against no negative scenario. */
    public static Acceptance of(Scenarios scenarios, List<Message> implied, Limits limits) {
        Alphabet alphabet = scenarios.alphabet();
        Set<Message> drawn = Alphabet.messagesOf(scenarios.charts().positives());
        List<String> parties = new Alphabet(drawn).parties();
        List<Lts> automata = Stream.concat(
                        parties.stream().map(scenarios::party), scenarios.constraints().values().stream())
                .toList();
        BiFunction<List<Integer>, Message, List<Integer>> step = (states, message) -> IntStream.range(0, states.size())
                .mapToObj(i -> i >= parties.size() || message.involves(parties.get(i))
                        ? Automata.next(automata.get(i), states.get(i), alphabet.numberOf(message))
                        : states.get(i))
                .toList();
        Function<List<Message>, List<Integer>> after = run -> {
            List<Integer> states = Collections.nCopies(automata.size(), 0);
            for (Message message : run) {
                states = step.apply(states, message);
            }
            return states;
        };
        Map<List<Integer>, Scenarios.Hook> hooks = new HashMap<>();
        scenarios
                .hooks()
                .forEach((hook, run) -> hooks.putIfAbsent(after.apply(run).subList(0, parties.size()), hook));
        List<Message> messages = new ArrayList<>(implied);
        Automata.shortest(
                        after.apply(implied),
                        (states, edge) -> drawn.forEach(message -> {
                            List<Integer> next = step.apply(states, message);
                            if (!next.contains(Automata.NOWHERE)) {
                                edge.accept(next, alphabet.numberOf(message));
                            }
                        }),
                        states -> hooks.containsKey(states.subList(0, parties.size()))
                                || IntStream.range(0, parties.size())
                                        .allMatch(i -> automata.get(i).isEnd(states.get(i))),
                        alphabet.labels(),
                        limits)
                .ifPresent(rest -> messages.addAll(alphabet.read(rest)));
        return new Acceptance(
                messages, Optional.ofNullable(hooks.get(after.apply(messages).subList(0, parties.size()))));
    }
}
