package org.choreogate.connector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.choreogate.checker.analysis.Simulation;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Specification;
import org.junit.jupiter.api.Test;

class PortsTest {
    private final Assembly assembly = new Assembly("");

    private static Simulation simulate(Assembly assembly) {
        List<Definition> definitions = new ArrayList<>(assembly.finish().toFsp());
        definitions.add(Definition.Composite.of(
                "ALL", "", definitions.stream().map(Definition::name).toList()));
        return new Simulation(
                new FspCompiler(new Specification(definitions)).compile("ALL").network());
    }

    @Property(seed = "7", tries = 200)
    void aOneWayPortIsABoundedQueue(
            @ForAll @IntRange(min = 1, max = 4) int capacity,
            @ForAll @IntRange(min = 1, max = 3) int kinds,
            @ForAll @Size(max = 30) List<@IntRange(max = 5) Integer> moves) {
        Assembly own = new Assembly("");
        Set<Integer> messages = IntStream.range(0, kinds).boxed().collect(Collectors.toSet());
        OneWayPort<Integer> port = new OneWayPort<>(own, "p", "", capacity, messages);
        for (int message : messages) {
            port.put("put." + message, message);
            port.take("take." + message, message);
        }
        port.requireFull("full");
        port.requireEmpty("empty");
        Simulation simulation = simulate(own);
        Deque<Integer> queue = new ArrayDeque<>();
        for (int move : moves) {
            int message = move % kinds;
            boolean puts = move < 3;
            String label = (puts ? "put." : "take.") + message;
            boolean possible = puts ? queue.size() < capacity : Objects.equals(queue.peek(), message);
            assertThat(simulation.isEnabled(label)).isEqualTo(possible);
            if (possible) {
                simulation.step(label);
                if (puts) {
                    queue.add(message);
                } else {
                    queue.remove();
                }
            }
            settle(simulation);
            assertThat(simulation.isEnabled("full")).isEqualTo(queue.size() == capacity);
            assertThat(simulation.isEnabled("empty")).isEqualTo(queue.isEmpty());
        }
    }

    private static void settle(Simulation simulation) {
        simulation.enabled().stream()
                .filter(label -> label.startsWith("advance"))
                .findFirst()
                .ifPresent(label -> {
                    simulation.step(label);
                    settle(simulation);
                });
    }

    private Simulation call() {
        RequestReplyPort<String, String> port = new RequestReplyPort<>(assembly, "p", "");
        port.invoke("invoke", "q");
        port.receive("receive", "q");
        port.reply("reply", "a");
        port.output("output", "a");
        port.abandon("abandon");
        return simulate(assembly);
    }

    @Test
    void aCallGoesThroughItsFourStepsInOrder() {
        Simulation simulation = call();
        for (String step : List.of("invoke", "receive", "reply", "output", "invoke")) {
            assertThat(simulation.enabled()).containsExactlyInAnyOrder(step, "abandon");
            simulation.step(step);
        }
    }

    @Test
    void anAbandonedCallIsDeliveredAndItsReplyDropped() {
        Simulation simulation = call();
        List.of("invoke", "abandon", "receive", "reply").forEach(simulation::step);
        assertThat(simulation.enabled()).containsExactlyInAnyOrder("invoke", "abandon");
    }

    @Test
    void aLabelThatOneParticipantNeverReachesIsLeftOut() {
        Cell<Integer> one = assembly.cell("one", "", 0);
        Cell<Integer> other = assembly.cell("other", "", 0);
        one.move("first", 0, 1);
        other.move("first", 1, 2);
        one.move("second", 1, 2);
        one.move("third", 0, 3);
        Composite composite = assembly.finish();
        assertThat(Stream.of("first", "second", "third").filter(composite::mayHappen))
                .containsExactly("third");
        assertThat(composite.toFsp()).singleElement().satisfies(process -> assertThat(process.locals())
                .hasSize(2));
    }

    @Test
    void namesBecomeFspIdentifiers() {
        assertThat(Identifiers.party("Order-Prüfung 2")).isEqualTo("order_Pr_fung_2");
        assertThat(Identifiers.upper("3rd party")).isEqualTo("P3RD_PARTY");
    }
}
