package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.Expression;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Recall;
import org.choreogate.bpel.model.Term;
import org.choreogate.bpel.model.Variable;
import org.choreogate.connector.adaptation.Advice;
import org.choreogate.connector.adaptation.History;

/**
 * The activities by which a join point tests and steps the conversation's histories. The live side of this is {@code
 * routes.adapt.Recollection}.
 *
 * @param memories all histories of the deployment
 */
record Reminders(JoinPoint point, List<History> memories, Position position) {
    private static final Term YES = new Term.Text("yes");
    private static final Recall NEVER = new Recall(-1, List.of(Recall.BLOCKED));

    /** A way in which the cues can turn out, and the names of the adaptations that it rules out. */
    private record Outcome(List<Recall> recalls, Set<String> failed) {}

    /** They hold whether each adaptation's cues held when the request came. */
    List<Variable> flags(List<Aspect> aspects) {
        return aspects.stream()
                .filter(point::isCued)
                .map(aspect -> new Variable(flag(aspect), Optional.empty(), Optional.empty(), position))
                .toList();
    }

    private String flag(Aspect aspect) {
        return Guards.variable(aspect.name() + " " + point.operation().endpoint());
    }

    Activity ifCued(Aspect aspect, Activity then) {
        if (!point.isCued(aspect)) {
            return then;
        }
        Expression test = new Expression(
                "\"" + point.operation().signature().operation() + " came"
                        + aspect.adaptation().pointcut().moment() + "\"",
                new Term.Binary(Term.Operator.EQUAL, new Term.Read(Blocks.whole(flag(aspect))), YES),
                aspect.position());
        return new Activity.If(then.header(), List.of(new Activity.If.Branch(test, then)), Optional.empty());
    }

    /** Reads all histories in one step, and sets the flags. */
    List<Activity> test() {
        List<Outcome> outcomes = List.of(new Outcome(List.of(), Set.of()));
        for (History history : point.tested()) {
            Map<Set<String>, List<Integer>> alike = IntStream.range(0, history.states())
                    .boxed()
                    .collect(Collectors.groupingBy(
                            state -> failed(history, state), LinkedHashMap::new, Collectors.toList()));
            List<Outcome> finer = new ArrayList<>();
            for (Outcome outcome : outcomes) {
                alike.forEach((failed, states) -> {
                    Outcome both = new Outcome(new ArrayList<>(outcome.recalls()), new HashSet<>(outcome.failed()));
                    both.recalls().add(only(history, states::contains));
                    both.failed().addAll(failed);
                    finer.add(both);
                });
            }
            outcomes = finer;
        }
        return point.cues().isEmpty()
                ? List.of()
                : List.of(choice(
                        outcomes.stream()
                                .map(outcome -> branch(outcome.recalls(), setting(outcome.failed()), position))
                                .toList(),
                        position));
    }

    private Set<String> failed(History history, int state) {
        return point.cues().entrySet().stream()
                .filter(cues -> cues.getValue().stream()
                        .anyMatch(cue ->
                                cue.history().equals(history) && !cue.holds().get(state)))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    private Activity setting(Collection<String> failed) {
        return Blocks.assign(
                Header.at(position),
                point.aspects().stream()
                        .filter(point::isCued)
                        .map(aspect -> new Copy(
                                new Copy.Computed(new Expression(
                                        "", failed.contains(aspect.name()) ? new Term.Text("no") : YES, position)),
                                new Copy.At(Blocks.whole(flag(aspect)))))
                        .toList());
    }

    /** Counts the request in all histories in one step. */
    List<Activity> step() {
        List<Recall> recalls = point.moved().stream()
                .map(history -> new Recall(
                        memories.indexOf(history),
                        history.targets()
                                .get(history.heeded().indexOf(point.operation().endpoint()))))
                .toList();
        return change(recalls, position);
    }

    static List<Activity> change(List<Recall> recalls, Position position) {
        return recalls.isEmpty()
                ? List.of()
                : List.of(
                        choice(List.of(branch(recalls, new Activity.Empty(Header.at(position)), position)), position));
    }

    /**
     * The adaptations that are sure to keep an open client's request away, always or where one cue holds, while the client
     * can go on. There, the provider cannot take the request at all.
     *
     * @param isAwaited whether the provider needs a message, so that a client must know of the loss to send another
     */
    List<Aspect> barring(boolean isAwaited) {
        List<Aspect> barring = new ArrayList<>();
        for (Aspect aspect : point.onRequest()) {
            List<Advice> advice = aspect.adaptation().advice();
            Advice last = advice.get(advice.size() - 1);
            boolean isHarmless = last instanceof Advice.Refuse || (!isAwaited && last.diverts());
            if (last.diverts() && !isHarmless) {
                break;
            }
            if (isHarmless
                    && aspect.condition().isEmpty()
                    && point.cues().getOrDefault(aspect.name(), List.of()).size() <= 1) {
                barring.add(aspect);
            }
        }
        return barring;
    }

    List<Recall> admission(boolean isAwaited) {
        return barring(isAwaited).stream()
                .map(aspect -> point.cues().getOrDefault(aspect.name(), List.of()).stream()
                        .map(cue -> only(cue.history(), state -> !cue.holds().get(state)))
                        .findFirst()
                        .orElse(NEVER))
                .toList();
    }

    private Recall only(History history, IntPredicate allowed) {
        return new Recall(
                memories.indexOf(history),
                IntStream.range(0, history.states())
                        .mapToObj(state -> allowed.test(state) ? state : Recall.BLOCKED)
                        .toList());
    }

    private static Activity.If.Branch branch(List<Recall> recalls, Activity then, Position position) {
        Expression opaque = Guards.opaque("the conversation so far", position);
        return new Activity.If.Branch(new Expression(opaque.text(), opaque.term(), position, recalls), then);
    }

    private static Activity choice(List<Activity.If.Branch> branches, Position position) {
        return new Activity.If(Header.at(position), branches, Optional.empty());
    }
}
