package org.choreogate.integration.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.choreogate.integration.builder.Act;

/** Runs compensation handlers, one at a time, in any order that the control dependencies allow. */
final class CompensateNode extends Node {
    /** Whether a termination is on its way to the handlers. They go on until it reaches them. */
    boolean cancelling;

    private List<Completed> pending;
    private Completed current;

    CompensateNode(Site site, Node parent) {
        super(site, parent);
    }

    /** A scope at the root of a handler is never compensated. */
    static void install(Node scope, Completed completed) {
        scope.enclosing(Node.class, node -> node instanceof ScopeNode || node instanceof CompensateNode)
                .ifPresent(owner -> {
                    if (owner instanceof ScopeNode outer && !outer.isHandling()) {
                        outer.completed.add(completed);
                    }
                });
    }

    @Override
    void terminate() {
        if (pending == null) {
            super.terminate();
        } else {
            cancelling = true;
        }
    }

    @Override
    void offer(Moves moves) {
        if (doomed) {
            return;
        }
        if (cancelling) {
            moves.step(super::terminate);
        }
        if (pending == null) {
            moves.step(() -> {
                Optional<String> target = ((Act.Compensate) site.act()).target();
                List<Completed> installed = installed();
                pending = new ArrayList<>(installed);
                pending.removeIf(one -> target.isPresent()
                        && !target.equals(((Act.Scope) one.scope().act()).name()));
                installed.removeAll(pending);
                next();
            });
        } else if (children.isEmpty()) {
            moves.step(this::next);
        }
    }

    /** The activity waits for its handlers, so termination can still strike when the last has ended. */
    @Override
    void childEnded(Node child) {}

    @Override
    void describe(Snapshot snapshot) {
        snapshot.add(pending).add(current).add(cancelling);
    }

    /** The completed scopes inside the scope whose handler this activity is in. */
    private List<Completed> installed() {
        Node owner = enclosing(
                        Node.class,
                        node -> node instanceof CompensateNode
                                || (node instanceof ScopeNode scope && scope.isHandling()))
                .orElseThrow();
        return owner instanceof CompensateNode outer ? outer.current.inner() : ((ScopeNode) owner).completed;
    }

    private void next() {
        if (pending.isEmpty()) {
            end();
            return;
        }
        int[] free = IntStream.range(0, pending.size())
                .filter(i -> IntStream.range(0, pending.size())
                        .noneMatch(j -> pending.get(j).dependsOn(pending.get(i), j > i)))
                .toArray();
        current = pending.remove(free[instance.world.choose(free.length)]);
        run(current.handler());
    }
}
