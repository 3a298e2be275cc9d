package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Determinisation;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.conformance.model.Automaton;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.Translator;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.ModelTooLarge;
import org.choreogate.translator.plan.Outline;

/**
 * What one process sends and takes, from its FSP with every partner open.
 *
 * @param traces deterministic, over the names of the alphabet; empty if nothing can be said of the process
 */
record Protocol(Alphabet alphabet, Optional<Lts> traces) {
    private static final int MOST_STATES = 40_000;

    /** @throws LimitReached if time or memory runs out */
    static Protocol of(Deployment deployment, BpelProcess process, Limits limits) {
        Translator translator = Translator.forMonitor(deployment, process);
        Outline outline = translator.outlines().iterator().next();
        Alphabet alphabet = new Alphabet(outline);
        Lts traces = null;
        boolean isUnderstood = deployment.origins().parties().stream()
                .noneMatch(party ->
                        party.process().equals(process) && !party.unchecked().isEmpty());
        try {
            for (Bounds bounds = Bounds.SMALLEST; isUnderstood; ) {
                Conversation conversation = translator.translate(new Entries(List.of(outline), true), bounds);
                Limits bounded = limits.withStates(traces == null ? MOST_STATES : MOST_STATES / 8);
                Lts all = new Reduction(alphabet.names(conversation), bounded).of(conversation.network());
                traces = Determinisation.of(settle(all), bounded);
                Bounds larger = bounds.grow(tooSmall(conversation));
                if (larger.equals(bounds)) {
                    break;
                }
                bounds = larger;
            }
        } catch (LimitReached e) {
            if (e.limit() != Limit.STATES) {
                throw e;
            }
        } catch (ModelTooLarge e) {
            // The last model that fitted is still right as far as it goes.
        }
        return new Protocol(alphabet, Optional.ofNullable(traces));
    }

    private static List<Resource> tooSmall(Conversation conversation) {
        return conversation.labels(Meaning.Overflow.class::isInstance).stream()
                .flatMap(label -> conversation.map().meanings(label).stream())
                .filter(Meaning.Overflow.class::isInstance)
                .map(meaning -> ((Meaning.Overflow) meaning).resource())
                .toList();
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

    Automaton automaton(String name, List<Integer> entries, boolean joined) {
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
        return new Automaton(name, alphabet.symbols, alphabet.starts, entries, joined, edges, ends, overflows);
    }
}
