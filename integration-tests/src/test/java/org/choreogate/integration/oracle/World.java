package org.choreogate.integration.oracle;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Contracts;

/** The running instances and the ports between them. A world is changed in place, and steered by a script. */
final class World {
    /** The open partner whose messages make up the traces that are compared. */
    static final String LOG = "log";

    private static final int MAX_PILE = 5;

    final List<Instance> instances = new ArrayList<>();
    final Set<String> started = new TreeSet<>();
    final Set<String> warnings = new TreeSet<>();

    /** What the last step sent to the log, as an action's name. */
    String mark;

    /** For each choice of the last step that the script did not settle, how many ways there were. */
    final List<Integer> unscripted = new ArrayList<>();

    private final Program program;
    private final Map<String, Deque<Message>> queues = new TreeMap<>();
    private Iterator<Integer> script;

    World(Program program) {
        this.program = program;
        String first = program.roots().keySet().iterator().next();
        start(
                first,
                "client",
                "run",
                new Message(program.contracts()
                        .operations("client", first)
                        .get("run")
                        .answered()));
    }

    static String port(String caller, String provider, String operation) {
        return caller + "_" + provider + "_" + operation;
    }

    Moves moves() {
        Moves moves = new Moves();
        instances.forEach(instance -> instance.visit(node -> node.offer(moves)));
        return moves;
    }

    /** Takes one step. The script's first number picks it, and the others settle the choices within it. */
    void step(List<Integer> choices) {
        script = choices.iterator();
        unscripted.clear();
        mark = null;
        List<Runnable> steps = moves().steps;
        steps.get(choose(steps.size())).run();
        instances.forEach(Instance::settleLinks);
    }

    int choose(int ways) {
        if (script.hasNext()) {
            return script.next();
        }
        unscripted.add(ways);
        return 0;
    }

    Message send(String caller, Act.Invoke invoke) {
        String provider = invoke.partner();
        String port = port(caller, provider, invoke.operation());
        Contracts.Offer offer = program.contracts().operations(caller, provider).get(invoke.operation());
        Message message = new Message(offer.answered());
        if (program.startPorts().contains(port)) {
            start(provider, caller, invoke.operation(), message);
        } else if (program.roots().containsKey(provider)) {
            Deque<Message> queue = queues.computeIfAbsent(port, key -> new ArrayDeque<>());
            queue.add(message);
            limit(queue.size());
        } else {
            int outcome = choose(1 + offer.faults().size());
            message.answer(
                    outcome == 0
                            ? null
                            : new Fault(provider + ":" + offer.faults().get(outcome - 1), Act.Payload.PROBLEM));
            mark = provider.equals(LOG) ? "invoke_" + port : null;
        }
        return message;
    }

    /** An open client sends, one way, whatever is awaited. */
    boolean hasMessage(String sender, String port) {
        return !program.roots().containsKey(sender) || queues.containsKey(port);
    }

    Message take(String sender, String port) {
        if (!program.roots().containsKey(sender)) {
            return new Message(false);
        }
        Message message = queues.get(port).remove();
        queues.values().removeIf(Deque::isEmpty);
        return message;
    }

    boolean hasOrphan() {
        return queues.values().stream().flatMap(Deque::stream).anyMatch(message -> !message.wantsReply);
    }

    String snapshot() {
        List<Instance> sorted = new ArrayList<>(instances);
        sorted.sort(Comparator.comparing(instance -> instance.process));
        return new Snapshot().add(sorted).add(queues).add(started).toString();
    }

    private void start(String process, String caller, String operation, Message message) {
        if (!started.add(process) && !program.services().contains(process)) {
            throw new OutOfReach("a process with a conversation starts twice");
        }
        Instance instance =
                new Instance(this, process, program.roots().get(process), port(caller, process, operation), message);
        instances.add(instance);
        limit(instances.size());
        instance.begin();
    }

    private static void limit(int pile) {
        if (pile > MAX_PILE) {
            throw new OutOfReach("messages or instances pile up");
        }
    }
}
