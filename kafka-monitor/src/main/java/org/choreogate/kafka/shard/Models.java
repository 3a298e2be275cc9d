package org.choreogate.kafka.shard;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import org.choreogate.conformance.model.MonitorFile;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.track.Stage;
import org.choreogate.kafka.wire.Piece;

/** The models that publishers have sent, for as long as a conversation may follow them. */
final class Models {
    private final Store store;
    private final Map<Long, Long> lastUse;

    Models(Store store, Map<Long, Long> lastUse) {
        this.store = store;
        this.lastUse = new TreeMap<>(lastUse);
    }

    void add(Piece piece, long time) {
        store.put(Store.Shelf.MODELS, piece);
        use(piece.whole(), time);
    }

    void use(long model, long time) {
        lastUse.merge(model, time, Math::max);
    }

    /** @throws IllegalStateException with a message for the user, if a later release wrote it */
    Optional<MonitorModel> read(long model) {
        byte[] file = store.bytes(Store.Shelf.MODELS, model);
        try {
            return file == null ? Optional.empty() : Optional.of(MonitorFile.read(new ByteArrayInputStream(file)));
        } catch (IOException e) {
            throw new IllegalStateException("a publisher has sent " + e.getMessage(), e);
        }
    }

    void expire(long time, LongConsumer forgotten) {
        for (long model : List.copyOf(lastUse.keySet())) {
            if (lastUse.getOrDefault(model, time) < time - 2 * Stage.IDLE_MILLIS) {
                lastUse.remove(model);
                store.delete(Store.Shelf.MODELS, model);
                forgotten.accept(model);
            }
        }
    }

    Map<Long, Long> save() {
        return lastUse;
    }
}
