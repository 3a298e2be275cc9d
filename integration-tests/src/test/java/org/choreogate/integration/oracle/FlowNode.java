package org.choreogate.integration.oracle;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.choreogate.integration.builder.Act;

/** A flow, with the status of its links. */
final class FlowNode extends Node {
    final Map<String, Boolean> status = new TreeMap<>();

    /** Dead links that still wait for links upstream of their source. */
    private final Map<String, Site> condemned = new TreeMap<>();

    FlowNode(Site site, Node parent) {
        super(site, parent);
    }

    @Override
    void begin() {
        site.children().forEach(this::run);
    }

    @Override
    void childEnded(Node child) {}

    /** A flow waits for its branches, so termination can still strike when the last has ended. */
    @Override
    void offer(Moves moves) {
        if (children.isEmpty()) {
            moves.step(this::end);
        }
    }

    @Override
    void describe(Snapshot snapshot) {
        snapshot.add(status).add(condemned.keySet());
    }

    boolean declares(String link) {
        return ((Act.Flow) site.act()).links().contains(link);
    }

    void condemn(String link, Site source) {
        condemned.put(link, source);
        instance.hasDeadLinks = true;
    }

    /** Sets the dead links that need wait no longer, and says whether there were any. */
    boolean settle() {
        return condemned.entrySet().removeIf(dead -> {
            boolean ripe = dead.getValue().linksUpstream().stream().allMatch(this::isKnown);
            if (ripe) {
                status.putIfAbsent(dead.getKey(), false);
            }
            return ripe;
        });
    }

    private boolean isKnown(String link) {
        return (declares(link) ? Optional.of(this) : declarer(link))
                .map(flow -> flow.status.containsKey(link))
                .orElse(true);
    }
}
