package org.choreogate.integration.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.choreogate.integration.builder.Act;

/** Runs compensation handlers, one at a time, in any order that the control dependencies allow. */
final class CompensateNode extends Node {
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
    void offer(Moves moves) {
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
        }
    }

    @Override
    void childEnded(Node child) {
        next();
    }

    @Override
    void describe(Snapshot snapshot) {
        snapshot.add(pending).add(current);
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
                .filter(i -> pending.stream().skip(i + 1).noneMatch(later -> later.dependsOn(pending.get(i))))
                .toArray();
        current = pending.remove(free[instance.world.choose(free.length)]);
        run(current.handler());
    }
}
