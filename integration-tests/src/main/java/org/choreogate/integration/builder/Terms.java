package org.choreogate.integration.builder;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.choreogate.integration.builder.Act.Catch;
import org.choreogate.integration.builder.Act.Flow;
import org.choreogate.integration.builder.Act.ForEach;
import org.choreogate.integration.builder.Act.If;
import org.choreogate.integration.builder.Act.Linked;
import org.choreogate.integration.builder.Act.On;
import org.choreogate.integration.builder.Act.Pick;
import org.choreogate.integration.builder.Act.Receive;
import org.choreogate.integration.builder.Act.RepeatUntil;
import org.choreogate.integration.builder.Act.Scope;
import org.choreogate.integration.builder.Act.Sequence;
import org.choreogate.integration.builder.Act.While;

/** Walks and rewrites terms. The message of a pick's branch or of an event handler counts as a child. */
public final class Terms {
    private Terms() {}

    /** The term and everything in it, parents first. */
    public static List<Act> all(Act act) {
        List<Act> all = new ArrayList<>(List.of(act));
        children(act).forEach(child -> all.addAll(all(child)));
        return all;
    }

    public static <T extends Act> List<T> all(Act act, Class<T> kind) {
        return all(act).stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    public static List<Act> children(Act act) {
        List<Act> children = new ArrayList<>();
        Act unused = map(act, child -> {
            children.add(child);
            return child;
        });
        return children;
    }

    /** Changes the term at this index of {@link #all(Act)}. */
    public static Act replace(Act act, int index, UnaryOperator<Act> change) {
        if (index == 0) {
            return change.apply(act);
        }
        int[] remaining = {index - 1};
        return map(act, child -> {
            int inside = remaining[0];
            remaining[0] -= all(child).size();
            return inside >= 0 && remaining[0] < 0 ? replace(child, inside, change) : child;
        });
    }

    /** Changes each child. A message must stay a receive, and a forEach's body is put in a scope if it is none. */
    public static Act map(Act act, UnaryOperator<Act> change) {
        if (act instanceof Sequence sequence) {
            return new Sequence(sequence.steps().stream().map(change).toList());
        } else if (act instanceof Flow flow) {
            return new Flow(flow.links(), flow.branches().stream().map(change).toList());
        } else if (act instanceof If choice) {
            return new If(choice.condition(), change.apply(choice.then()), change.apply(choice.otherwise()));
        } else if (act instanceof While loop) {
            return new While(loop.condition(), change.apply(loop.body()));
        } else if (act instanceof RepeatUntil loop) {
            return new RepeatUntil(change.apply(loop.body()), loop.condition());
        } else if (act instanceof ForEach loop) {
            Act body = change.apply(loop.body());
            return new ForEach(loop.rounds(), loop.parallel(), body instanceof Scope scope ? scope : Acts.scope(body));
        } else if (act instanceof Pick pick) {
            return new Pick(map(pick.messages(), change), pick.alarm().map(change));
        } else if (act instanceof Linked linked) {
            return new Linked(
                    change.apply(linked.body()),
                    linked.targets(),
                    linked.needsAll(),
                    linked.strict(),
                    linked.sources());
        } else if (act instanceof Scope scope) {
            return new Scope(
                    scope.name(),
                    change.apply(scope.body()),
                    scope.catches().stream()
                            .map(handler -> new Catch(handler.fault(), handler.payload(), change.apply(handler.body())))
                            .toList(),
                    scope.compensation().map(change),
                    scope.termination().map(change),
                    map(scope.events(), change),
                    scope.alarm().map(change));
        }
        return act;
    }

    private static List<On> map(List<On> branches, UnaryOperator<Act> change) {
        return branches.stream()
                .map(on -> new On(
                        change.apply(on.message()) instanceof Receive message ? message : on.message(),
                        change.apply(on.body())))
                .toList();
    }
}
