package org.choreogate.integration.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Acts;
import org.choreogate.integration.builder.Terms;

/** A scope whose default handlers are spelled out, by chapter 12 of the standard. */
final class ScopeNode extends Node {
    private enum Phase {
        BODY,
        /** The body is done and no more events are taken, but handlers may still run. */
        DRAINING,
        /** A fault was raised, and the body is being terminated. */
        FAULTED,
        CATCHING,
        /** The catch has faulted, and what it started is being terminated. */
        ESCAPING,
        /** An enclosing scope has faulted, and the body is being terminated. */
        TERMINATING,
        LAST_WILL,
        UNANSWERED
    }

    final boolean hasExchange;
    final Map<String, Message> open = new TreeMap<>();
    final List<Completed> completed = new ArrayList<>();
    Fault fault;

    private final Act.Scope scope;
    private Phase phase = Phase.BODY;
    private boolean alarmFired;

    ScopeNode(Site site, Node parent, boolean hasExchange) {
        super(site, parent);
        this.hasExchange = hasExchange;
        scope = (Act.Scope) site.act();
    }

    /** The term with every default handler written out, and with a scope round each event handler. */
    static Act withDefaults(Act act) {
        Act inside = Terms.map(act, ScopeNode::withDefaults);
        return inside instanceof Act.Scope scope ? fill(scope) : inside;
    }

    private static Act.Scope fill(Act.Scope scope) {
        return new Act.Scope(
                scope.name(),
                scope.body(),
                scope.catchingAll(Acts.sequence(Acts.COMPENSATE, Act.Basic.RETHROW))
                        .catches(),
                scope.compensation().or(() -> Optional.of(Acts.COMPENSATE)),
                scope.termination().or(() -> Optional.of(Acts.COMPENSATE)),
                scope.events().stream()
                        .map(on -> new Act.On(on.message(), fill(Acts.scope(on.body()))))
                        .toList(),
                scope.alarm().map(alarm -> fill(Acts.scope(alarm))));
    }

    @Override
    void begin() {
        run(part(0));
    }

    @Override
    void offer(Moves moves) {
        if (phase == Phase.UNANSWERED) {
            moves.errors.add("missing-reply");
        } else if (phase == Phase.DRAINING && children.isEmpty()) {
            moves.step(this::succeed);
        } else if (phase == Phase.BODY) {
            if (children.stream().noneMatch(child -> child.site == part(0))) {
                moves.step(() -> phase = Phase.DRAINING);
            }
            for (int i = 0; i < scope.events().size(); i++) {
                ScopeNode handler = new ScopeNode(part(scope.catches().size() + 4 + 2 * i), this, true);
                instance.await(scope.events().get(i).message(), handler.open, moves, () -> adopt(handler));
            }
            if (scope.alarm().isPresent() && !alarmFired) {
                moves.step(() -> {
                    alarmFired = true;
                    run(part(site.children().size() - 1));
                });
            }
        }
    }

    @Override
    void describe(Snapshot snapshot) {
        snapshot.add(phase).add(fault).add(alarmFired).add(open).add(completed);
    }

    boolean isCatching() {
        return phase == Phase.CATCHING;
    }

    boolean isHandling() {
        return phase == Phase.CATCHING || phase == Phase.LAST_WILL;
    }

    /** A fault from inside has reached this scope. One from a termination handler goes no further. */
    void struck(Fault raised) {
        fault = raised;
        phase = switch (phase) {
            case BODY, DRAINING -> Phase.FAULTED;
            case CATCHING -> Phase.ESCAPING;
            case LAST_WILL -> Phase.LAST_WILL;
            default -> throw new AssertionError("Nothing that is not doomed runs in phase " + phase);
        };
        terminateChildren();
    }

    @Override
    void terminate() {
        doomed = true;
        if (phase == Phase.BODY || phase == Phase.DRAINING) {
            phase = Phase.TERMINATING;
            terminateChildren();
        } else if (children.isEmpty()) {
            abandon();
            end();
        }
    }

    @Override
    void lost(Node child) {
        boolean listens = !scope.events().isEmpty() || scope.alarm().isPresent();
        if (!children.isEmpty() || (listens && (phase == Phase.BODY || phase == Phase.DRAINING))) {
            return;
        }
        switch (phase) {
            case BODY -> succeed();
            case FAULTED -> startCatch();
            case TERMINATING -> {
                phase = Phase.LAST_WILL;
                run(part(scope.catches().size() + 2));
            }
            default -> {
                abandon();
                if (phase == Phase.ESCAPING && !doomed) {
                    escape();
                } else {
                    end();
                }
            }
        }
    }

    private void terminateChildren() {
        if (children.isEmpty()) {
            lost(this);
        } else {
            List.copyOf(children).forEach(Node::terminate);
        }
    }

    private void succeed() {
        if (!open.isEmpty()) {
            phase = Phase.UNANSWERED;
            return;
        }
        site.children().stream().skip(1).forEach(this::skip);
        Site handler = part(scope.catches().size() + 1);
        if (!handler.act().equals(Acts.COMPENSATE) || !completed.isEmpty()) {
            CompensateNode.install(this, new Completed(site, handler, completed));
        }
        end();
    }

    private void startCatch() {
        phase = Phase.CATCHING;
        int chosen = 1 + fault.select(scope.catches());
        Site handler = part(chosen);
        // The default handler passes the fault on, and leaves the links to whoever catches it.
        if (chosen < scope.catches().size()) {
            for (Site source : part(0).subtree()) {
                source.sources()
                        .forEach(link -> declarer(link).ifPresent(flow -> flow.status.putIfAbsent(link, false)));
            }
            site.children().stream().skip(1).filter(other -> other != handler).forEach(this::skip);
        }
        run(handler);
    }

    private void escape() {
        if (parent == instance) {
            instance.fail(fault);
        } else {
            raise(fault);
        }
    }

    private void abandon() {
        instance.abandoned.addAll(open.values());
        open.clear();
    }

    private Site part(int index) {
        return site.children().get(index);
    }
}
