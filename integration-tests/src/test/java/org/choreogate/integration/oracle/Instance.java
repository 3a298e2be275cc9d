package org.choreogate.integration.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Condition;

/** One run of a process. Its only child is the process's own scope. */
final class Instance extends Node {
    final World world;
    final String process;

    /** Requests whose scope faulted or was terminated before it replied. */
    final List<Message> abandoned = new ArrayList<>();

    /** Whether any link was ever found dead. Until then there is nothing to settle. */
    boolean hasDeadLinks;

    private final Set<String> trueFlags = new TreeSet<>();
    private final String startPort;
    private Message startMessage;
    private String error;

    Instance(World world, String process, Site root, String startPort, Message startMessage) {
        super(root, null);
        this.world = world;
        this.process = process;
        this.startPort = startPort;
        this.startMessage = startMessage;
    }

    @Override
    void begin() {
        adopt(new ScopeNode(site, this, true));
    }

    @Override
    void offer(Moves moves) {
        if (error != null) {
            moves.errors.add(error);
        }
    }

    @Override
    void childEnded(Node child) {
        if (abandoned.isEmpty()) {
            vanish();
        } else {
            error = "missing-reply";
        }
    }

    @Override
    void describe(Snapshot snapshot) {
        snapshot.add(process).add(trueFlags).add(abandoned).add(error);
        snapshot.add(startMessage == null ? "" : List.of(startPort, startMessage));
    }

    void fail(Fault uncaught) {
        children.clear();
        if (uncaught.equals(Fault.JOIN_FAILURE)) {
            error = "join-failure";
            return;
        }
        world.warnings.add("unhandled-fault");
        abandoned.forEach(request -> request.answer(Fault.UNDECLARED));
        vanish();
    }

    void vanish() {
        world.instances.remove(this);
    }

    List<Message> openRequests() {
        List<Message> requests = new ArrayList<>(abandoned);
        visit(node -> requests.addAll(node instanceof ScopeNode scope ? scope.open.values() : List.of()));
        return requests;
    }

    /** Offers to take the message, if it is there, and to note it among the open requests if it is one. */
    void await(Act.Receive receive, Map<String, Message> open, Moves moves, Runnable then) {
        moves.await(this, receive);
        String port = World.port(receive.partner(), process, receive.operation());
        if (receive.starts() ? !port.equals(startPort) : !world.hasMessage(receive.partner(), port)) {
            return;
        }
        if (open.containsKey(port)) {
            moves.errors.add("conflicting-request");
            return;
        }
        moves.step(() -> {
            Message message = receive.starts() ? startMessage : world.take(receive.partner(), port);
            startMessage = null;
            if (message.wantsReply) {
                open.put(port, message);
            }
            then.run();
        });
    }

    void set(String flag, boolean value) {
        if (value) {
            trueFlags.add(flag);
        } else {
            trueFlags.remove(flag);
        }
    }

    boolean holds(Condition condition) {
        if (condition instanceof Condition.Flag flag) {
            return trueFlags.contains(flag.name()) == flag.expected();
        }
        return condition instanceof Condition.Fixed ? condition == Condition.Fixed.TRUE : world.choose(2) == 0;
    }

    void settleLinks() {
        boolean[] changed = {hasDeadLinks};
        while (changed[0]) {
            changed[0] = false;
            visit(node -> changed[0] |= node instanceof FlowNode flow && flow.settle());
        }
    }
}
