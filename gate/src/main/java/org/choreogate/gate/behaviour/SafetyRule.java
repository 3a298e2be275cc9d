package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Position;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.analysis.Question;
import org.choreogate.checker.analysis.Search;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.lts.Lts;
import org.choreogate.connector.Assembly;
import org.choreogate.connector.Machine;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.map.Meaning;

/**
 * A user's {@code property}, or a negative scenario.
 *
 * @param wording tells a violation, if it is not that of a {@code property}
 */
record SafetyRule(Lts property, Position position, Optional<Function<Story, Finding>> wording)
        implements UserRules.Rule {
    SafetyRule(Lts property, Position position) {
        this(property, position, Optional.empty());
    }

    @Override
    public String name() {
        return property.name();
    }

    @Override
    public Set<String> labels() {
        return new LinkedHashSet<>(property.alphabet());
    }

    /** The property over the model's own labels, each of which stands for one or two public names. */
    @Override
    public List<Definition.Primitive> observers(Conversation conversation, Assembly assembly) {
        Machine machine = assembly.machine("PROPERTY_" + name(), "The property " + name() + " in " + position);
        IntStream.range(0, property.states()).forEach(state -> machine.addState("S", ""));
        conversation.labelsFor(labels()).forEach((label, names) -> {
            for (int state = 0; state < property.states(); state++) {
                int target = after(state, names);
                machine.add(state, label, target == Lts.ERROR ? Machine.ERROR : target);
            }
        });
        return assembly.finish().toFsp();
    }

    /** The property's state after these actions, or {@link Lts#ERROR}. */
    int after(int state, List<String> names) {
        int target = state;
        for (int i = 0; i < names.size() && target != Lts.ERROR; i++) {
            int action = property.alphabet().indexOf(names.get(i));
            target = action < 0 ? target : after(target, action);
        }
        return target;
    }

    private int after(int state, int action) {
        return IntStream.range(property.first(state), property.first(state + 1))
                .filter(transition -> property.action(transition) == action)
                .map(property::target)
                .findFirst()
                .orElse(Lts.ERROR);
    }

    @Override
    public List<Finding> check(Composed model, UserRules.Searcher searcher) {
        Composed watched = model.with(observers(model.conversation(), new Assembly("")));
        return shortestViolation(model, watched, searcher).map(run -> explain(watched, run)).stream()
                .toList();
    }

    /** @param watched the model beside some observers */
    static Optional<Witness.Run> shortestViolation(Composed model, Composed watched, UserRules.Searcher searcher) {
        Outcome outcome =
                searcher.search(limits -> Search.reduced(watched.network(), new Question(Set.of(), Map.of()), limits));
        return outcome.witnesses().stream()
                .filter(witness -> witness instanceof Witness.Failure failure
                        && failure.component() >= model.network().components().size())
                .min(Comparator.comparingInt(witness -> witness.run().labels().size()))
                .map(Witness::run);
    }

    private Finding explain(Composed model, Witness.Run run) {
        Map<String, List<String>> names = model.map().publicNames();
        return explain(
                run.labels().stream()
                        .flatMap(label -> names.getOrDefault(label, List.of()).stream())
                        .toList(),
                model.story(run).ofLastStep());
    }

    /** @param names the actions of a run that violates the property */
    Finding explain(List<String> names, Story story) {
        if (wording.isPresent()) {
            return wording.get().apply(story);
        }
        List<String> seen = new ArrayList<>();
        int state = 0;
        for (String name : names) {
            if (state != Lts.ERROR && property.alphabet().contains(name)) {
                seen.add(name);
                state = after(state, List.of(name));
            }
        }
        String last = seen.get(seen.size() - 1);
        String message = "the property " + name() + " does not allow " + last
                + (seen.size() == 1 ? " to come first" : " after " + seen.get(seen.size() - 2));
        List<Meaning.Sent> messages = story.all(Meaning.Sent.class);
        List<String> parties = messages.stream()
                .skip(Math.max(0, messages.size() - 1))
                .flatMap(sent -> Stream.of(sent.from(), sent.to()))
                .toList();
        return story.finding("property-violation", message, position, name(), parties);
    }
}
