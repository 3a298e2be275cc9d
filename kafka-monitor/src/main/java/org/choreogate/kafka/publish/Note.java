package org.choreogate.kafka.publish;

import java.util.List;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.kafka.wire.Finding;
import org.jspecify.annotations.Nullable;

/** What waits to be published. */
sealed interface Note {
    /** About how many bytes of heap it holds, which is more than it takes in a record. */
    int weight();

    record Seen(MonitorModel model, int route, Event event, long call, long anchor, @Nullable String payload)
            implements Note {
        @Override
        public int weight() {
            int weight = 160 + (payload == null ? 0 : 3 * payload.length());
            for (int key = 0; key < event.keys().size(); key++) {
                weight += 80 + event.keys().get(key).value().length();
            }
            return event.id() == null
                    ? weight
                    : weight + 80 + event.id().value().length();
        }
    }

    record Missed(List<String> routes) implements Note {
        @Override
        public int weight() {
            return 80 + 200 * routes.size();
        }
    }

    record Found(Finding finding) implements Note {
        @Override
        public int weight() {
            return 200 + 3 * finding.line().length();
        }
    }

    record Stamped(long number, long tick, Note note) {}
}
