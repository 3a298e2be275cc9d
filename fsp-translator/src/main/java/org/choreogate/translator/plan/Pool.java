package org.choreogate.translator.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.translator.map.Resource;
import org.jspecify.annotations.Nullable;

/** The instances of one process that one partner link of one instance starts, or that an open client does. */
public final class Pool {
    private final Outline outline;
    private final @Nullable Slot starter;
    private final String starterLink;
    private final Count starts;
    private final Resource resource;
    final List<Slot> slots = new ArrayList<>(1);
    final Set<String> startLinks = new HashSet<>(2);

    /** Room for one instance at a time. */
    public record Slot(int number, Pool pool) {
        public Outline outline() {
            return pool.outline;
        }
    }

    Pool(Outline outline, @Nullable Slot starter, String starterLink, Count starts) {
        this.outline = outline;
        this.starter = starter;
        this.starterLink = starterLink;
        boolean shareable = outline.ports().stream().anyMatch(port -> outline.creates(port) && outline.continues(port));
        this.starts = shareable ? new Count(starts.times(), false) : starts;
        BpelProcess process = outline.process();
        String name = starter == null ? "" : starter.outline().process() + " " + starterLink;
        resource = Sizes.resource(Resource.Kind.INSTANCES, process, name, process.position(), this.starts);
    }

    public Outline outline() {
        return outline;
    }

    /** The instance that starts these, or none for an entry. */
    public Optional<Slot> starter() {
        return Optional.ofNullable(starter);
    }

    String starterLink() {
        return starterLink;
    }

    /** How many instances the conversation can start here. */
    public Count starts() {
        return starts;
    }

    public Resource resource() {
        return resource;
    }

    public List<Slot> slots() {
        return Collections.unmodifiableList(slots);
    }
}
