package org.choreogate.connector;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The queue in which one-way messages wait, first in, first out. Equal messages need only a counter. Messages that
 * differ pass along a chain of one-place buffers, so that the FSP stays linear in the capacity.
 *
 * @param <M> what is known of a message's content
 */
public final class OneWayPort<M> {
    private final List<Cell<Stage<M>>> stages = new ArrayList<>();
    private final int stageCapacity;
    private final Stage<M> empty = new Stage<>(null, 0);

    private record Stage<M>(@Nullable M message, int count) {
        @Override
        public String toString() {
            return message == null ? "EMPTY" : count + "_" + message;
        }
    }

    public OneWayPort(Assembly assembly, String name, String comment, int capacity, Set<M> messages) {
        stageCapacity = messages.size() > 1 ? 1 : capacity;
        for (int i = 0; i < capacity / stageCapacity; i++) {
            stages.add(assembly.cell("PORT_" + name, comment, empty));
        }
        for (int i = 1; i < stages.size(); i++) {
            for (M message : messages) {
                String advance = assembly.label("advance_" + name);
                remove(stages.get(i - 1), advance, message);
                add(stages.get(i), advance, message);
            }
        }
    }

    /** Makes the label send the message. It waits while the queue is full. */
    public void put(String label, M message) {
        add(stages.get(0), label, message);
    }

    /** Makes the label take the oldest message, if it is this one. */
    public void take(String label, M message) {
        remove(head(), label, message);
    }

    public void requireWaiting(String label) {
        head().allowIf(label, stage -> stage.count() > 0);
    }

    public void requireEmpty(String label) {
        stages.forEach(cell -> cell.require(label, empty));
    }

    public void requireFull(String label) {
        stages.forEach(cell -> cell.allowIf(label, stage -> stage.count() == stageCapacity));
    }

    private Cell<Stage<M>> head() {
        return stages.get(stages.size() - 1);
    }

    private void add(Cell<Stage<M>> cell, String label, M message) {
        cell.update(label, stage -> stage.count() < stageCapacity ? new Stage<>(message, stage.count() + 1) : null);
    }

    private void remove(Cell<Stage<M>> cell, String label, M message) {
        cell.update(label, stage -> {
            if (!message.equals(stage.message())) {
                return null;
            }
            return stage.count() == 1 ? empty : new Stage<>(message, stage.count() - 1);
        });
    }
}
