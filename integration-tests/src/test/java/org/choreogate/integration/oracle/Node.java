package org.choreogate.integration.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.choreogate.integration.builder.Act;

/**
 * An activity that has begun and not ended. Beginning an activity never ends it: every run rests at basic activities,
 * conditions and waits, and all that follows from ending one happens in the same move.
 */
abstract class Node {
    final Site site;
    final Node parent;
    final Instance instance;
    final List<Node> children = new ArrayList<>();

    /** Whether something around this activity is being terminated, so that nothing follows it. */
    boolean doomed;

    Node(Site site, Node parent) {
        this.site = site;
        this.parent = parent;
        instance = parent == null ? (Instance) this : parent.instance;
    }

    void begin() {}

    /** Adds what this activity itself can do now. */
    void offer(Moves moves) {}

    /** What tells this node apart from others at the same site, leaving out its children. */
    void describe(Snapshot snapshot) {}

    void childEnded(Node child) {
        end();
    }

    /** Termination can strike before a scope or a flow is entered, since the standard lets branches start late. */
    final void run(Site child) {
        if (child.act() instanceof Act.Scope || child.act() instanceof Act.Flow || child.act() instanceof Act.ForEach) {
            adopt(new Threshold(child, this, threshold -> threshold.enter(child)));
        } else {
            enter(child);
        }
    }

    private void enter(Site child) {
        Act act = child.act();
        if (act instanceof Act.Scope) {
            adopt(new ScopeNode(child, this, false));
        } else if (act instanceof Act.Flow) {
            adopt(new FlowNode(child, this));
        } else if (act instanceof Act.Linked) {
            adopt(new LinkedNode(child, this));
        } else if (act instanceof Act.Compensate) {
            adopt(new CompensateNode(child, this));
        } else if (act instanceof Act.Invoke) {
            adopt(new InvokeNode(child, this));
        } else if (act instanceof Act.Receive || act instanceof Act.Pick) {
            adopt(new WaitingNode(child, this));
        } else {
            adopt(child.children().isEmpty() ? new BasicNode(child, this) : new SteppingNode(child, this));
        }
    }

    final void adopt(Node child) {
        children.add(child);
        child.begin();
    }

    final void end() {
        parent.children.remove(this);
        parent.lost(this);
    }

    void lost(Node child) {
        if (!doomed) {
            childEnded(child);
        } else if (children.isEmpty()) {
            end();
        }
    }

    /** Stops the activity. It ends once the handlers inside it have. */
    void terminate() {
        doomed = true;
        if (children.isEmpty()) {
            end();
        } else {
            List.copyOf(children).forEach(Node::terminate);
        }
    }

    final void raise(Fault fault) {
        Node reached = enclosing(
                        Node.class,
                        node -> node instanceof ScopeNode || (node instanceof CompensateNode undo && undo.cancelling))
                .orElseThrow();
        if (!(reached instanceof ScopeNode scope)) {
            throw new Postponed();
        }
        scope.struck(fault);
    }

    final <T extends Node> Optional<T> enclosing(Class<T> kind, Predicate<T> test) {
        for (Node node = parent; node != null; node = node.parent) {
            if (kind.isInstance(node) && test.test(kind.cast(node))) {
                return Optional.of(kind.cast(node));
            }
        }
        return Optional.empty();
    }

    /** The scope whose default message exchange is in force here. */
    final ScopeNode exchange() {
        return enclosing(ScopeNode.class, scope -> scope.hasExchange).orElseThrow();
    }

    final Optional<FlowNode> declarer(String link) {
        return enclosing(FlowNode.class, flow -> flow.declares(link));
    }

    /** Dead-path elimination for an activity that will not run. */
    final void skip(Site dead) {
        for (Site source : dead.subtree()) {
            source.sources().forEach(link -> declarer(link).ifPresent(flow -> flow.condemn(link, source)));
        }
    }

    final void visit(Consumer<Node> visitor) {
        visitor.accept(this);
        for (int i = 0; i < children.size(); i++) {
            children.get(i).visit(visitor);
        }
    }
}
