package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Position;
import org.choreogate.connector.Cell;
import org.jspecify.annotations.Nullable;

/** The faults that one handler takes, remembered only if it has a rethrow. */
final class Caught {
    private final Instance instance;
    private final Position position;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Rethrow> rethrows = new ArrayList<>();
    private @Nullable Cell<Integer> current;

    private record Entry(String label, Thrown thrown) {}

    private record Rethrow(Context context, int state) {}

    Caught(Instance instance, Position position) {
        this.instance = instance;
        this.position = position;
    }

    void catchOn(String label, Thrown thrown) {
        entries.add(new Entry(label, thrown));
        int number = entries.size();
        List.copyOf(rethrows).forEach(rethrow -> connect(rethrow, number));
    }

    void rethrowAt(Context context, int state) {
        Rethrow rethrow = new Rethrow(context, state);
        rethrows.add(rethrow);
        IntStream.rangeClosed(1, entries.size()).forEach(number -> connect(rethrow, number));
    }

    private void connect(Rethrow rethrow, int number) {
        if (current == null) {
            current = instance.lastingCell("CAUGHT", "Which fault the handler in " + position + " has taken.", 0);
        }
        Cell<Integer> cell = current;
        Entry entry = entries.get(number - 1);
        Context context = rethrow.context();
        cell.set(entry.label(), number);
        cell.require(
                context.strand()
                        .edge(rethrow.state(), "rethrow", context.frame().onFault(entry.thrown())),
                number);
    }
}
