package org.choreogate.gate.behaviour;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Remark;
import org.choreogate.gate.result.Run;
import org.choreogate.gate.result.Step;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.plan.Entries;

/** The steps of a run that led to a fault, without those that merely happened beside them. */
record Story(List<Meaning> events, Optional<Run> run) {
    Story(List<Meaning> events) {
        this(events, Optional.empty());
    }

    /** Cuts a run down to the causes of something. */
    record Teller(Composed model, List<String> labels) {
        Story whole() {
            return telling(labels);
        }

        Story ofLastStep() {
            return ofLastStep(event -> false);
        }

        Story ofLastStep(Predicate<Meaning> alsoWanted) {
            return of(model.participants(labels.get(labels.size() - 1)), Set.of(), alsoWanted);
        }

        /**
         * @param focus the components whose every step counts
         * @param bystanders those whose steps count up to the last that a user would notice
         */
        Story of(Collection<Integer> focus, Set<Integer> bystanders, Predicate<Meaning> alsoWanted) {
            BitSet needed = new BitSet();
            focus.forEach(needed::set);
            Deque<String> kept = new ArrayDeque<>();
            for (int i = labels.size() - 1; i >= 0; i--) {
                String label = labels.get(i);
                List<Integer> participants =
                        label.equals(Conversation.COMPLETE) ? List.of() : model.participants(label);
                List<Meaning> meanings = model.map().meanings(label);
                if (participants.stream().anyMatch(needed::get)
                        || meanings.stream().anyMatch(alsoWanted)
                        || (!meanings.isEmpty() && participants.stream().anyMatch(bystanders::contains))) {
                    participants.forEach(needed::set);
                    kept.addFirst(label);
                }
            }
            return telling(kept);
        }

        private Story telling(Collection<String> told) {
            Entries entries = model.conversation().entries();
            List<Position> places = entries.outlines().stream()
                    .map(outline -> outline.process().position())
                    .toList();
            return new Story(
                    model.meanings(told, Meaning.class),
                    Optional.of(new Run(
                            places, entries.alone(), model.conversation().bounds(), List.copyOf(labels))));
        }
    }

    <M extends Meaning> List<M> all(Class<M> kind) {
        return events.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    Finding finding(String rule, String message, Position position, String subject, List<String> parties) {
        List<Step> trace = new ArrayList<>();
        Set<Remark> assumes = new LinkedHashSet<>();
        List<Remark> decisions = new ArrayList<>();
        List<Remark> course = new ArrayList<>();
        for (Meaning event : events) {
            if (event instanceof Meaning.Sent sent) {
                trace.add(new Step(
                        sent.from(),
                        sent.to(),
                        sent.operation(),
                        Step.Kind.valueOf(sent.kind().name())));
                course.add(new Remark(trace.get(trace.size() - 1).sentence(), position));
            } else if (event instanceof Meaning.Located located) {
                course.add(new Remark(course.remove(course.size() - 1).text(), located.position()));
            } else if (event instanceof Meaning.Decided decided) {
                decided.assumption().ifPresent(condition -> assumes.add(new Remark(condition, decided.position())));
                if (!decided.text().isEmpty()) {
                    Remark decision = new Remark(decided.process() + " " + decided.text(), decided.position());
                    addOnce(decisions, decision);
                    addOnce(course, decision);
                }
            }
        }
        return new Finding(
                        rule,
                        message,
                        position,
                        subject,
                        parties.stream().distinct().toList(),
                        List.copyOf(assumes),
                        decisions,
                        trace)
                .along(course)
                .in(run);
    }

    /** A loop takes the same decision again and again. */
    private static void addOnce(List<Remark> decisions, Remark decision) {
        if (decisions.isEmpty() || !decisions.get(decisions.size() - 1).equals(decision)) {
            decisions.add(decision);
        }
    }
}
