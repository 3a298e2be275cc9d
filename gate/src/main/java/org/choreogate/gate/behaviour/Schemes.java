package org.choreogate.gate.behaviour;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Product;
import org.choreogate.checker.grammar.Grammar;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.Translator;
import org.choreogate.translator.control.Boundary;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.SourceMap;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.ModelTooLarge;
import org.choreogate.translator.plan.Outline;

/** The grammar of a conversation with recursive calls: one scheme for each way in which a process is called. */
final class Schemes {
    /** Stands, among the problems of a place, for being unable to complete. */
    static final Object STUCK = "stuck";

    private static final int MOST_SCHEMES = 2_000;
    private static final long MOST_STATES = 100_000;

    private final Grammar<Terminal> grammar = new Grammar<>();
    private final Map<Optional<Boundary.Signature>, Integer> entries = new HashMap<>();
    private final Deque<Optional<Boundary.Signature>> untranslated = new ArrayDeque<>();
    private final Map<Integer, Set<Object>> problems = new HashMap<>();
    private final Set<String> observed;
    private long states;

    /** A step of a scheme: its public names, and what it means. */
    record Terminal(List<String> names, List<Meaning> meanings) {}

    private Schemes(Set<String> observed) {
        this.observed = observed;
    }

    /**
     * The grammar, whose start symbol is 0. There is none if something that a property observes can happen beside a
     * recursive call, if other messages cross such a call, or if the schemes are too large.
     */
    static Optional<Schemes> of(
            Translator translator,
            Entries conversation,
            Set<Outline> recursive,
            Bounds bounds,
            Set<String> observed,
            Limits limits) {
        Schemes schemes = new Schemes(observed);
        schemes.entry(Optional.empty());
        try {
            while (!schemes.untranslated.isEmpty()) {
                Optional<Boundary.Signature> served = schemes.untranslated.remove();
                Boundary boundary = new Boundary(recursive, served);
                Entries entries = served.map(signature -> new Entries(List.of(signature.outline()), false))
                        .orElse(conversation);
                Composed model = new Composed(translator.translate(entries, bounds, boundary));
                if (!boundary.isClosed()
                        || schemes.entries.size() > MOST_SCHEMES
                        || !schemes.add(
                                schemes.entry(served),
                                Product.of("", model.network(), limits.withStates(MOST_STATES)),
                                model.map(),
                                boundary)) {
                    return Optional.empty();
                }
            }
        } catch (LimitReached | ModelTooLarge e) {
            return Optional.empty();
        }
        return Optional.of(schemes);
    }

    Grammar<Terminal> grammar() {
        return grammar;
    }

    long states() {
        return states;
    }

    /** What a step's problem is called in any model. A scheme does not know which party has called it. */
    static Object problem(Meaning meaning) {
        return meaning instanceof Meaning.Alert alert ? List.of(alert.problem(), alert.position()) : meaning;
    }

    /** The errors and warnings that can come next at a place, and perhaps {@link #STUCK}. */
    Set<Object> problems(int place) {
        return problems.getOrDefault(place, Set.of());
    }

    private int entry(Optional<Boundary.Signature> served) {
        return entries.computeIfAbsent(served, key -> {
            untranslated.add(key);
            return grammar.addNonterminals(1);
        });
    }

    /** Returns false if the scheme's calls do not nest. */
    private boolean add(int entry, Lts lts, SourceMap map, Boundary boundary) {
        states += lts.states();
        int first = grammar.addNonterminals(lts.states());
        grammar.addStep(entry, new Terminal(List.of(), List.of()), 0, first);
        Predicate<String> tells = label -> boundary.calls().containsKey(label)
                || !Collections.disjoint(map.publicNames().getOrDefault(label, List.of()), observed);
        BitSet telling = leadingTo(lts, (label, target) -> tells.test(label), label -> !boundary.answers()
                .containsKey(label));
        BitSet ending = leadingTo(
                lts, (label, target) -> target == Lts.ERROR || label.equals(Conversation.FINISHED), label -> true);
        for (int state = 0; state < lts.states(); state++) {
            if (!ending.get(state)) {
                problems.computeIfAbsent(first + state, key -> new HashSet<>()).add(STUCK);
            }
            for (int transition = lts.first(state); transition < lts.first(state + 1); transition++) {
                String label = lts.alphabet().get(lts.action(transition));
                int target = lts.target(transition);
                Boundary.Signature callee = boundary.calls().get(label);
                Object answer = boundary.returns().get(label);
                if ((callee != null || answer != null) && telling.get(target)) {
                    return false;
                }
                List<Meaning> meanings = map.meanings(label);
                for (Meaning meaning : meanings) {
                    if (target == Lts.ERROR || Alerts.isWatched(meaning)) {
                        problems.computeIfAbsent(first + state, key -> new HashSet<>())
                                .add(problem(meaning));
                    }
                }
                if (answer != null) {
                    grammar.addReturn(first + state, answer);
                }
                if (callee != null) {
                    grammar.addCall(first + state, entry(Optional.of(callee)), answersAt(lts, target, first, boundary));
                } else if (target != Lts.ERROR && !boundary.answers().containsKey(label)) {
                    int weight = meanings.stream().anyMatch(Meaning.Sent.class::isInstance) ? 1 : 0;
                    grammar.addStep(
                            first + state,
                            new Terminal(map.publicNames().getOrDefault(label, List.of()), meanings),
                            weight,
                            first + target);
                }
            }
        }
        return true;
    }

    private static Map<Object, Integer> answersAt(Lts lts, int state, int first, Boundary boundary) {
        Map<Object, Integer> places = new LinkedHashMap<>();
        for (int transition = lts.first(state); transition < lts.first(state + 1); transition++) {
            Object answer = boundary.answers().get(lts.alphabet().get(lts.action(transition)));
            if (answer != null) {
                places.put(answer, first + lts.target(transition));
            }
        }
        return places;
    }

    /** The states from which a wanted transition can be reached along passable ones. */
    private static BitSet leadingTo(Lts lts, BiPredicate<String, Integer> wanted, Predicate<String> passable) {
        List<List<Integer>> sources = Stream.<List<Integer>>generate(ArrayList::new)
                .limit(lts.states())
                .toList();
        Deque<Integer> work = new ArrayDeque<>();
        for (int state = 0; state < lts.states(); state++) {
            for (int transition = lts.first(state); transition < lts.first(state + 1); transition++) {
                String label = lts.alphabet().get(lts.action(transition));
                if (wanted.test(label, lts.target(transition))) {
                    work.add(state);
                } else if (lts.target(transition) != Lts.ERROR && passable.test(label)) {
                    sources.get(lts.target(transition)).add(state);
                }
            }
        }
        BitSet reached = new BitSet();
        while (!work.isEmpty()) {
            int state = work.remove();
            if (!reached.get(state)) {
                reached.set(state);
                work.addAll(sources.get(state));
            }
        }
        return reached;
    }
}
