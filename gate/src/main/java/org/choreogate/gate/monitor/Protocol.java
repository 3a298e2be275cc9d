package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Determinisation;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.choreogate.conformance.model.Automaton;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.Translator;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.ModelTooLarge;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;

/**
 * What one process sends and takes, from its FSP with every partner open.
 *
 * @param traces deterministic, over the names of the alphabet; empty if nothing can be said of the process
 */
record Protocol(Alphabet alphabet, Optional<Lts> traces) {
    private static final int MOST_STATES = 10_000;

    /** The automaton of more branches at once than this would not fit, so it is not tried. */
    private static final int MOST_BRANCHES = 8;

    /**
     * The whole process or, if that is too large, its views.
     *
     * @throws LimitReached if time or memory runs out
     */
    static List<Protocol> of(Deployment deployment, BpelProcess process, Limits limits) {
        Translator translator = Translator.forMonitor(deployment, process);
        Outline outline = translator.outlines().iterator().next();
        boolean isUnderstood = deployment.origins().parties().stream()
                .noneMatch(party ->
                        party.process().equals(process) && !party.unchecked().isEmpty());
        List<Model> models = isUnderstood ? models(translator, outline) : List.of();
        List<Set<Port>> views = Views.of(outline);
        Set<Port> all = views.stream().flatMap(Set::stream).collect(Collectors.toSet());
        if (Math.min(views.size(), Views.width(process.root())) <= MOST_BRANCHES) {
            Protocol whole = whole(models, new Alphabet(outline, Optional.empty()), limits);
            if (whole.traces.isPresent() || views.size() < 2) {
                return List.of(whole);
            }
            // Without its outages, one view of everything may still fit.
            whole = whole(models, new Alphabet(outline, Optional.of(all)), limits);
            if (whole.traces.isPresent()) {
                return List.of(whole);
            }
        }
        Alphabet everything = new Alphabet(outline, Optional.of(all));
        List<Surroundings> surroundings = models.stream()
                .map(model -> new Surroundings(model.conversation(), model.network(), everything))
                .toList();
        List<Protocol> protocols = new ArrayList<>();
        for (Set<Port> view : views) {
            Alphabet alphabet = new Alphabet(outline, Optional.of(view));
            protocols.add(largest(surroundings, around -> around.of(view, alphabet), alphabet, limits));
        }
        return protocols;
    }

    /**
     * @param names under which labels show
     * @param networks those to try, the most exact first
     */
    record Subject(Map<String, String> names, List<Network> networks) {}

    private record Model(Conversation conversation, Network network) {}

    /** The FSP of the process with ever more room for handlers and rounds. Each is right as far as it goes. */
    private static List<Model> models(Translator translator, Outline outline) {
        List<Model> models = new ArrayList<>();
        try {
            Bounds last = null;
            for (Bounds bounds = Bounds.SMALLEST; !bounds.equals(last); ) {
                Conversation conversation = translator.translate(new Entries(List.of(outline), true), bounds);
                models.add(new Model(conversation, conversation.network()));
                last = bounds;
                bounds = bounds.grow(conversation.scarce());
            }
            return models;
        } catch (ModelTooLarge e) {
            return models;
        }
    }

    private static Protocol whole(List<Model> models, Alphabet alphabet, Limits limits) {
        return largest(
                models,
                model -> new Subject(alphabet.names(model.conversation()), List.of(model.network())),
                alphabet,
                limits);
    }

    /** Of the largest model that fits. */
    private static <M> Protocol largest(
            List<M> models, Function<M, Subject> subjects, Alphabet alphabet, Limits limits) {
        Optional<Lts> traces = Optional.empty();
        for (M model : models) {
            Limits budget = traces.isEmpty() ? limits : limits.withStates(3L * MOST_STATES);
            Subject subject = subjects.apply(model);
            Optional<Lts> larger = Optional.empty();
            for (Network network : subject.networks()) {
                larger = larger.or(() -> LimitReached.unlessTooLarge(() -> Determinisation.of(
                        settle(new Reduction(subject.names(), budget).of(network)), limits.withStates(MOST_STATES))));
            }
            if (larger.isEmpty()) {
                break;
            }
            traces = larger;
        }
        return new Protocol(alphabet, traces);
    }

    /**
     * Hides the outages. An end counts only if a message has come since the last of them, for otherwise any instance
     * might always have ended. Each state has a twin for the time after an outage, and one more state knows nothing.
     */
    private static Lts settle(Lts all) {
        Lts.Builder settled = new Lts.Builder("");
        int twin = all.states();
        int unknown = 2 * twin;
        IntStream.rangeClosed(0, unknown + 1).forEach(state -> settled.addState(""));
        settled.addTransition(unknown, settled.action(Alphabet.OVERFLOW), unknown);
        for (int state = 0; state < unknown; state++) {
            for (int edge = all.first(state % twin); edge < all.first(state % twin + 1); edge++) {
                String name = all.alphabet().get(all.action(edge));
                int symbol = Alphabet.symbol(name);
                if (symbol >= 0) {
                    settled.addTransition(
                            state,
                            settled.action(Integer.toString(symbol)),
                            Alphabet.isExcess(name) ? unknown : all.target(edge));
                } else if (name.equals(Alphabet.OUTAGE)) {
                    settled.addTransition(state, Lts.TAU, twin + all.target(edge));
                } else if (name.equals(Alphabet.OVERFLOW) || state < twin) {
                    settled.addTransition(state, settled.action(name), unknown + 1);
                }
            }
        }
        return settled.build();
    }

    Automaton automaton(String name, List<Integer> entries, boolean joined, List<Automaton> views) {
        List<List<Integer>> edges = new ArrayList<>();
        List<Integer> ends = new ArrayList<>();
        List<Integer> overflows = new ArrayList<>();
        Lts lts = traces.orElse(null);
        for (int state = 0; state < (lts == null ? 1 : lts.states()); state++) {
            List<Integer> own = new ArrayList<>();
            boolean isUnknown = lts == null;
            for (int edge = lts == null ? 0 : lts.first(state); lts != null && edge < lts.first(state + 1); edge++) {
                String action = lts.alphabet().get(lts.action(edge));
                switch (action) {
                    case Alphabet.END -> ends.add(state);
                    case Alphabet.OVERFLOW -> isUnknown = true;
                    default -> own.addAll(List.of(Integer.parseInt(action), lts.target(edge)));
                }
            }
            edges.add(isUnknown ? List.of() : own);
            if (isUnknown) {
                overflows.add(state);
            }
        }
        return new Automaton(name, alphabet.symbols, alphabet.starts, entries, joined, edges, ends, overflows, views);
    }
}
