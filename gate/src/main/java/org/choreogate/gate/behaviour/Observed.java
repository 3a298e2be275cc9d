package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Minimisation;
import org.choreogate.checker.analysis.TraceProjection;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.synthesis.Alphabet;
import org.choreogate.translator.chart.synthesis.Automata;

/**
 * The orders in which a conversation can send some messages, as a deterministic automaton. After the messages, it has
 * an action for completing, and one that shows where the model is too small to say what follows.
 */
record Observed(Lts automaton, Alphabet alphabet) {
    /** @param messages the message that each of the conversation's labels sends, if it is one of those */
    static Observed of(Composed model, Map<String, Message> messages, Alphabet alphabet, Limits limits) {
        Map<String, Integer> actions = new HashMap<>();
        messages.forEach((label, message) -> actions.put(label, alphabet.numberOf(message)));
        actions.put(Conversation.COMPLETE, alphabet.size());
        model.conversation().overflows().forEach(label -> actions.put(label, alphabet.size() + 1));
        List<String> labels = new ArrayList<>(alphabet.labels());
        labels.addAll(List.of(Conversation.COMPLETE, "overflow"));
        return new Observed(TraceProjection.of(model.network(), actions, labels, limits), alphabet);
    }

    boolean canComplete(int state) {
        return Automata.next(automaton, state, alphabet.size()) != Automata.NOWHERE;
    }

    boolean overflows(int state) {
        return Automata.next(automaton, state, alphabet.size() + 1) != Automata.NOWHERE;
    }

    /** Over the messages alone, with an end wherever it can complete. */
    Lts runs(Limits limits) {
        Digraph<Integer> graph = Digraph.of(
                List.of(0),
                (state, edge) -> Automata.forEachEdge(automaton, state, (target, action) -> {
                    if (action < alphabet.size()) {
                        edge.accept(target, action);
                    }
                }),
                limits);
        return Minimisation.of(Automata.of(alphabet.builder(""), graph, this::canComplete), limits);
    }
}
