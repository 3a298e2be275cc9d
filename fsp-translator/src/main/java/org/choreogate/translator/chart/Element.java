package org.choreogate.translator.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.choreogate.bpel.model.Position;

/** A part of a chart. Those of a list follow each other on each lifeline, and no lifeline waits for another. */
public sealed interface Element {
    /** How deeply fragments, and references to other charts, may nest. */
    int DEEPEST = 100;

    Position position();

    record Arrow(Message message, Position position) implements Element {
        public Arrow {
            if (message.from().equals(message.to())) {
                throw new ChartException(position, "a message from " + message.from() + " to itself is not supported");
            }
        }
    }

    /** Names the state of one party. Wherever it has the same name, the party can go on in the same ways. */
    record StateLabel(String party, String state, Position position) implements Element {}

    /** One of the branches. An optional part has an empty one. */
    record Choice(List<List<Element>> branches, Position position) implements Element {}

    record Parallel(List<List<Element>> branches, Position position) implements Element {}

    /** @param most empty for no limit */
    record Loop(int least, OptionalInt most, List<Element> body, Position position) implements Element {
        public Loop {
            if (most.orElse(least) < least) {
                throw new ChartException(position, "the loop's upper bound is below its lower one");
            }
        }
    }

    record Reference(String chart, Position position) implements Element {}

    /** The elements of one kind, at any depth, in the order of the text. References are not followed. */
    static <E extends Element> List<E> all(List<Element> body, Class<E> kind) {
        List<E> found = new ArrayList<>();
        for (Element element : body) {
            if (kind.isInstance(element)) {
                found.add(kind.cast(element));
            } else if (element instanceof Choice choice) {
                choice.branches().forEach(branch -> found.addAll(all(branch, kind)));
            } else if (element instanceof Parallel parallel) {
                parallel.branches().forEach(branch -> found.addAll(all(branch, kind)));
            } else if (element instanceof Loop loop) {
                found.addAll(all(loop.body(), kind));
            }
        }
        return found;
    }

    /** The same fragments around other arrows, state labels and references. */
    static List<Element> map(List<Element> body, UnaryOperator<Element> change) {
        return flatMap(body, element -> List.of(change.apply(element)));
    }

    static List<Element> flatMap(List<Element> body, Function<Element, List<Element>> change) {
        List<Element> changed = new ArrayList<>();
        for (Element element : body) {
            if (element instanceof Choice choice) {
                changed.add(new Choice(mapEach(choice.branches(), change), choice.position()));
            } else if (element instanceof Parallel parallel) {
                changed.add(new Parallel(mapEach(parallel.branches(), change), parallel.position()));
            } else if (element instanceof Loop loop) {
                changed.add(new Loop(loop.least(), loop.most(), flatMap(loop.body(), change), loop.position()));
            } else {
                changed.addAll(change.apply(element));
            }
        }
        return List.copyOf(changed);
    }

    private static List<List<Element>> mapEach(List<List<Element>> branches, Function<Element, List<Element>> change) {
        return branches.stream().map(branch -> flatMap(branch, change)).toList();
    }
}
