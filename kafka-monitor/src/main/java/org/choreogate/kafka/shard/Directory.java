package org.choreogate.kafka.shard;

import java.util.List;
import java.util.function.BiConsumer;
import org.choreogate.conformance.Key;
import org.choreogate.conformance.track.Sighting;
import org.jspecify.annotations.Nullable;

/**
 * Brings the events of a conversation together, whichever of its keys they carry. It is a union-find across shards: an
 * address is unknown, the root of a {@link Group}, or a pointer to an earlier one. Every step takes a round, so nothing
 * overtakes what went the same way before it.
 */
final class Directory {
    private final Store store;
    private final Groups groups;
    private final Post post;
    private final BiConsumer<Group, List<World>> join;

    record Pointer(long parent) {}

    /** @param join puts the worlds of another group beside a group's own */
    Directory(Store store, Groups groups, Post post, BiConsumer<Group, List<World>> join) {
        this.store = store;
        this.groups = groups;
        this.post = post;
        this.join = join;
    }

    private @Nullable Pointer pointer(long address) {
        return groups.agenda.has(address) ? null : store.get(Store.Shelf.POINTERS, address, Pointer.class);
    }

    void place(long to, Sighting sighting) {
        Pointer pointer = pointer(to);
        if (pointer != null) {
            post.send(new Parcel.Forward(pointer.parent(), sighting));
            return;
        }
        Group group = groups.reach(to, sighting.time());
        group.waiting.add(sighting);
        adopt(group, sighting.anchor(), sighting.time());
        for (Key key : sighting.keys()) {
            adopt(group, Sighting.address(key), sighting.time());
        }
        if (sighting.id() != null) {
            adopt(group, Sighting.address(sighting.id()), sighting.time());
        }
    }

    /** An address that was released while something came through it is so linked again. */
    private void adopt(Group group, long address, long time) {
        if (address != group.root) {
            if (!group.members.containsKey(address)) {
                post.send(new Parcel.Link(address, address, group.root, group.rank, time));
            }
            group.members.merge(address, time, Math::max);
        }
    }

    void link(Parcel.Link link) {
        Pointer pointer = pointer(link.to());
        if (pointer != null) {
            if (pointer.parent() != link.other()) {
                post.send(new Parcel.Link(pointer.parent(), link.key(), link.other(), link.otherRank(), link.time()));
            }
            return;
        }
        if (link.to() == link.key() && groups.find(link.to()) == null) {
            store.put(Store.Shelf.POINTERS, link.to(), new Pointer(link.other()));
            return;
        }
        Group group = groups.reach(link.to(), link.time());
        adopt(group, link.key(), link.time());
        int order = group.rank == link.otherRank()
                ? Long.compare(group.root, link.other())
                : Long.compare(group.rank, link.otherRank());
        if (group.root == link.other()) {
            return;
        }
        if (order < 0) {
            post.send(new Parcel.Link(link.other(), link.other(), group.root, group.rank, link.time()));
        } else {
            post.send(new Parcel.Move(link.other(), List.of(group.root), link.time(), group.save()));
            groups.delete(group.root);
            store.put(Store.Shelf.POINTERS, group.root, new Pointer(link.other()));
        }
    }

    void move(Parcel.Move move) {
        Pointer pointer = pointer(move.to());
        if (pointer != null) {
            post.send(new Parcel.Move(
                    pointer.parent(), World.both(move.via(), List.of(move.to())), move.time(), move.group()));
            return;
        }
        long time = Math.max(move.time(), move.group().held());
        Group group = groups.reach(move.to(), time);
        group.waiting.addAll(move.group().waiting());
        join.accept(group, move.group().worlds());
        List<Long> members =
                move.group().members().stream().map(Group.Member::address).toList();
        for (long address : World.both(members, move.via())) {
            if (address != group.root) {
                group.members.merge(address, time, Math::max);
                post.send(new Parcel.Redirect(address, move.via(), group.root));
            }
        }
    }

    void redirect(Parcel.Redirect redirect) {
        Pointer pointer = pointer(redirect.key());
        if (redirect.parent() == null) {
            store.delete(Store.Shelf.POINTERS, redirect.key());
        } else if (pointer != null && redirect.via().contains(pointer.parent())) {
            store.put(Store.Shelf.POINTERS, redirect.key(), new Pointer(redirect.parent()));
        }
    }

    /** @return whether the group is gone */
    boolean release(Group group, long horizon) {
        for (long address : group.unused(horizon)) {
            group.members.remove(address);
            group.changed = true;
            post.send(new Parcel.Redirect(address, List.of(), null));
        }
        return group.held < horizon && group.waiting.isEmpty() && group.members.isEmpty() && !group.hasConversations();
    }
}
