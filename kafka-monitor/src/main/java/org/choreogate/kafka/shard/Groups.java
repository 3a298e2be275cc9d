package org.choreogate.kafka.shard;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A shard's groups. They rest in the store as bytes, and each is read and written at most once in a round. */
final class Groups {
    final Agenda agenda;

    private final Store store;
    private final Map<Long, Group> touched = new LinkedHashMap<>();

    Groups(Store store, long skew) {
        this.store = store;
        agenda = new Agenda(skew);
        store.numbers(Store.Shelf.GROUPS).forEach(root -> agenda.put(read(root)));
    }

    private Group read(long root) {
        return new Group(root, Objects.requireNonNull(store.get(Store.Shelf.GROUPS, root, Group.Saved.class)));
    }

    @Nullable
    Group find(long root) {
        Group group = touched.get(root);
        if (group == null && agenda.has(root)) {
            group = read(root);
            touched.put(root, group);
        }
        return group;
    }

    /** The group with this root, which is made if there is none, held until the time. */
    Group reach(long root, long time) {
        Group group = find(root);
        if (group == null) {
            group = new Group(root, time);
            touched.put(root, group);
        }
        group.hold(time);
        return group;
    }

    void delete(long root) {
        touched.remove(root);
        agenda.remove(root);
        store.delete(Store.Shelf.GROUPS, root);
    }

    /** Brings the agenda up to date. */
    void index() {
        touched.values().stream().filter(group -> group.changed).forEach(agenda::put);
    }

    void flush() {
        for (Group group : touched.values()) {
            if (group.changed) {
                store.put(Store.Shelf.GROUPS, group.root, group.save());
            }
        }
        touched.clear();
    }
}
