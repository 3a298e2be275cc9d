package org.choreogate.gate.behaviour;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.choreogate.bpel.model.Position;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.analysis.Question;
import org.choreogate.checker.analysis.Search;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.fsp.ProgressSet;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.connector.Assembly;
import org.choreogate.connector.Machine;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.Conversation;

/** A user's {@code progress} set. A conversation must not end, or loop for good, with none of its actions. */
record ProgressRule(ProgressSet set, Position position) implements UserRules.Rule {
    @Override
    public String name() {
        return set.name();
    }

    @Override
    public Set<String> labels() {
        Set<String> labels = new TreeSet<>(set.actions());
        set.condition().ifPresent(labels::addAll);
        return labels;
    }

    /** Makes it an error to complete while an action of the set is due. */
    @Override
    public List<Definition.Primitive> observers(Conversation conversation, Assembly assembly) {
        Machine machine = assembly.machine("PROGRESS_" + name(), "The progress set " + name() + " in " + position);
        int first = machine.addState(set.condition().isPresent() ? "NOT_DUE" : "DUE", "");
        int due = set.condition().isPresent() ? machine.addState("DUE", "") : first;
        int met = machine.addState("MET", "");
        for (int state = first; state <= met; state++) {
            int from = state;
            machine.add(from, Conversation.COMPLETE, from == due ? Machine.ERROR : from);
            conversation
                    .labelsFor(labels())
                    .forEach((label, names) -> machine.add(
                            from, label, from == met || !Collections.disjoint(names, set.actions()) ? met : due));
        }
        return assembly.finish().toFsp();
    }

    @Override
    public List<Finding> check(Composed model, UserRules.Searcher searcher) {
        Conversation conversation = model.conversation();
        Composed watched = model.with(observers(conversation, new Assembly("")));
        Set<String> progress = new HashSet<>(conversation.settling());
        progress.addAll(conversation.labelsFor(set.actions()).keySet());
        Outcome outcome = searcher.search(
                limits -> Search.reduced(watched.network(), new Question(Set.of(), Map.of(name(), progress)), limits));
        for (Witness witness : outcome.witnesses()) {
            boolean ends = witness instanceof Witness.Failure failure
                    && failure.component() >= model.network().components().size();
            boolean loops = witness instanceof Witness.Starvation starvation
                    && set.condition()
                            .map(names -> !Collections.disjoint(
                                    conversation.labelsFor(names).keySet(), starvation.recurring()))
                            .orElse(true);
            if (ends || loops) {
                String entries = conversation.entries().name();
                String message = "the conversation of " + entries + (ends ? " can end" : " can loop for good")
                        + " without " + Phrases.or(List.copyOf(new TreeSet<>(set.actions())))
                        + ", against the progress set " + name();
                List<String> parties = conversation.entries().parties();
                return List.of(watched.story(witness.run())
                        .whole()
                        .finding("progress-violation", message, position, name() + " " + entries, parties));
            }
        }
        return List.of();
    }
}
