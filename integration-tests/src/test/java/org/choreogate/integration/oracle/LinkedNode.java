package org.choreogate.integration.oracle;

import java.util.ArrayList;
import java.util.List;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Condition;

/** An activity with links: it waits for the incoming ones, and sets the outgoing ones as it ends. */
final class LinkedNode extends Node {
    private final Act.Linked linked;

    /** The outcomes of the transition conditions so far; null until the activity has ended. */
    private List<Boolean> outgoing;

    LinkedNode(Site site, Node parent) {
        super(site, parent);
        linked = (Act.Linked) site.act();
    }

    @Override
    void begin() {
        if (linked.targets().isEmpty()) {
            run(site.children().get(0));
        }
    }

    @Override
    void offer(Moves moves) {
        if (outgoing != null) {
            moves.step(this::evaluate);
            return;
        }
        List<Boolean> incoming = linked.targets().stream()
                .map(link -> declarer(link).orElseThrow().status.get(link))
                .toList();
        if (children.isEmpty() && !incoming.contains(null)) {
            moves.step(() -> join(linked.needsAll() ? !incoming.contains(false) : incoming.contains(true)));
        }
    }

    @Override
    void childEnded(Node child) {
        outgoing = new ArrayList<>();
        if (linked.sources().stream().noneMatch(source -> source.condition() instanceof Condition.Flag)) {
            evaluate();
        }
    }

    @Override
    void terminate() {
        if (outgoing != null) {
            throw new Postponed();
        }
        super.terminate();
    }

    @Override
    void describe(Snapshot snapshot) {
        snapshot.add(outgoing);
    }

    /** Other branches may change a flag between two conditions that read it, but no target starts before the last. */
    private void evaluate() {
        List<Act.Source> sources = linked.sources();
        while (outgoing.size() < sources.size()) {
            outgoing.add(instance.holds(sources.get(outgoing.size()).condition()));
            if (outgoing.size() < sources.size()
                    && sources.get(outgoing.size()).condition() instanceof Condition.Flag) {
                return;
            }
        }
        for (int i = 0; i < sources.size(); i++) {
            declarer(sources.get(i).link())
                    .orElseThrow()
                    .status
                    .put(sources.get(i).link(), outgoing.get(i));
        }
        end();
    }

    private void join(boolean holds) {
        if (holds) {
            run(site.children().get(0));
        } else if (linked.strict()) {
            raise(Fault.JOIN_FAILURE);
        } else {
            skip(site);
            end();
        }
    }
}
