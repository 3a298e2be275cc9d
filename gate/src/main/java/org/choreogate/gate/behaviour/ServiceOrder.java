package org.choreogate.gate.behaviour;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import org.choreogate.checker.analysis.Simulation;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.map.Meaning;

/**
 * Looks for a process that takes a message while an earlier one waits. This is a note, so it gets a few seeded runs in
 * which messages are taken as late as possible, and no search of its own.
 */
final class ServiceOrder {
    private static final int RUNS = 6;
    private static final int MOST_STEPS = 1500;
    private static final int CHOICES = 24;

    private final Composed model;
    private final Map<Integer, Set<Integer>> queuesOfTaker = new HashMap<>();
    private final Map<String, Finding> byProcess = new LinkedHashMap<>();

    private record Waiting(int time, Meaning.Sent sent) {}

    private ServiceOrder(Composed model) {
        this.model = model;
    }

    static Collection<Finding> search(Composed model) {
        ServiceOrder order = new ServiceOrder(model);
        for (Meaning.Taken taken : model.meanings(model.map().labelsWithMeaning(), Meaning.Taken.class)) {
            order.queuesOfTaker
                    .computeIfAbsent(taken.taker(), key -> new HashSet<>())
                    .add(taken.queue());
        }
        if (order.queuesOfTaker.values().stream().anyMatch(queues -> queues.size() > 1)) {
            Simulation simulation = new Simulation(model.network());
            SplittableRandom random = new SplittableRandom(1);
            for (int run = 0; run < RUNS; run++) {
                order.walk(simulation, random);
                simulation.reset();
            }
        }
        return order.byProcess.values();
    }

    private void walk(Simulation simulation, SplittableRandom random) {
        List<String> labels = new ArrayList<>();
        Map<Integer, Deque<Waiting>> queues = new LinkedHashMap<>();
        while (labels.size() < MOST_STEPS) {
            List<String> enabled = simulation.enabled(CHOICES).stream()
                    .filter(label -> !has(label, Meaning.Alert.class) && !has(label, Meaning.Overflow.class))
                    .toList();
            List<String> eager = enabled.stream()
                    .filter(label -> !has(label, Meaning.Taken.class))
                    .toList();
            List<String> choices = eager.isEmpty() || random.nextInt(CHOICES) == 0 ? enabled : eager;
            String label = choices.isEmpty() ? Conversation.COMPLETE : choices.get(random.nextInt(choices.size()));
            if (label.equals(Conversation.COMPLETE) || !simulation.step(label)) {
                return;
            }
            labels.add(label);
            for (Meaning meaning : model.map().meanings(label)) {
                if (meaning instanceof Meaning.Sent sent && sent.queue().isPresent()) {
                    queues.computeIfAbsent(sent.queue().getAsInt(), key -> new ArrayDeque<>())
                            .add(new Waiting(labels.size(), sent));
                } else if (meaning instanceof Meaning.Taken taken) {
                    take(taken, queues, labels);
                }
            }
        }
    }

    private boolean has(String label, Class<? extends Meaning> kind) {
        return model.map().meanings(label).stream().anyMatch(kind::isInstance);
    }

    private void take(Meaning.Taken taken, Map<Integer, Deque<Waiting>> queues, List<String> labels) {
        Waiting served = Objects.requireNonNull(queues.get(taken.queue())).remove();
        Set<Integer> own = queuesOfTaker.getOrDefault(taken.taker(), Set.of());
        String process = taken.process();
        queues.forEach((queue, waiting) -> {
            Waiting first = waiting.peek();
            if (first != null
                    && first.time() < served.time()
                    && own.contains(queue)
                    && !byProcess.containsKey(process)) {
                String message = process + " can take " + taken.operation() + " from "
                        + served.sent().from() + " while an earlier "
                        + first.sent().operation() + " from " + first.sent().from() + " waits";
                Story story = new Story.Teller(model, labels).ofLastStep(first.sent()::equals);
                byProcess.put(
                        process,
                        story.finding(
                                "served-out-of-order",
                                message,
                                taken.position(),
                                process,
                                List.of(
                                        process,
                                        served.sent().from(),
                                        first.sent().from())));
            }
        });
    }
}
