package org.choreogate.conformance.track;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.Trail;
import org.choreogate.conformance.automata.Move;

/** The trail of a call that this tracker has admitted. */
public record CallTrail(Tracker tracker, String route, Call call) implements Trail {
    @Override
    public List<String> earlier() {
        Version version = call.conversation.version;
        return Arrays.stream(call.earlier)
                .filter(move -> Move.kind(move) == Move.REQUEST)
                .mapToObj(move -> Event.nameOf(version.model, version.route(Move.route(move))))
                .toList();
    }

    @Override
    public Map<String, Integer> mark(UnaryOperator<Map<String, Integer>> change) {
        if (tracker instanceof Reporter) {
            return Map.of();
        }
        synchronized (tracker) {
            Conversation conversation = tracker.registry.table.current(call.conversation);
            conversation.marks = change.apply(conversation.marks);
            return conversation.marks;
        }
    }
}
