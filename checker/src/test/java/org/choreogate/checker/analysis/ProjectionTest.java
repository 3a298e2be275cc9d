package org.choreogate.checker.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.junit.jupiter.api.Test;

class ProjectionTest {
    private static final long WORK = 50_000_000;

    @Test
    void eachViewIsWhatHidingInTheWholeProductGives() {
        Random random = new Random(8);
        for (int round = 0; round < 300; round++) {
            Network network = randomNetwork(random);
            Map<String, String> names = Map.of("l0", "a", "l1", "a", "l2", "b", "l3", "c", "l4", "d");
            List<Set<String>> views = List.of(Set.of("a"), Set.of("b"), Set.of("a", "c"), Set.of());
            List<Optional<Lts>> seen = Projection.of(network, names, Set.of("d"), views, WORK, Limits.none());
            Lts whole = Product.of("", network, Limits.none());
            for (int i = 0; i < views.size(); i++) {
                Set<String> view = views.get(i);
                Lts expected = Relabelling.of(whole, List.of(), label -> Optional.ofNullable(names.get(label))
                        .filter(name -> name.equals("d") || view.contains(name)));
                assertThat(Minimisation.areEquivalent(seen.get(i).orElseThrow(), expected, Limits.none()))
                        .as("round %d, view %s", round, view)
                        .isTrue();
            }
        }
    }

    @Test
    void theTracesAreThoseOfTheWholeProduct() {
        Random random = new Random(9);
        Map<String, Integer> actions = Map.of("l0", 0, "l1", 0, "l2", 1, "l3", 2);
        List<String> alphabet = List.of("a", "b", "c");
        for (int round = 0; round < 300; round++) {
            Network network = randomNetwork(random);
            Lts hidden = Relabelling.of(
                    Product.of("", network, Limits.none()), alphabet, label -> Optional.ofNullable(actions.get(label))
                            .map(alphabet::get));

            Lts traces = TraceProjection.of(network, actions, alphabet, Limits.none());

            assertThat(Minimisation.areEquivalent(traces, Determinisation.of(hidden, Limits.none()), Limits.none()))
                    .as("round %d", round)
                    .isTrue();
        }
    }

    @Test
    void theWorkForAHubGrowsAboutAsItsSpokesDo() {
        assertThat(views(hub(400), 400, 1_000_000))
                .allSatisfy(view -> assertThat(view.orElseThrow().states()).isEqualTo(3));
    }

    @Test
    void whatDoesNotFitTheWorkIsLeftOut() {
        assertThat(views(hub(400), 400, 10)).hasSize(400).allMatch(Optional::isEmpty);
    }

    @Test
    void aStepIntoErrorIsSeenByAll() {
        Lts.Builder failing = new Lts.Builder("P");
        failing.addTransition(failing.addState(""), failing.action("secret"), Lts.ERROR);

        Lts seen = views(new Network(List.of(failing.build())), 1, WORK).get(0).orElseThrow();

        assertThat(seen.alphabet()).containsExactly(Projection.ERROR);
        assertThat(seen.transitions()).isOne();
    }

    private static List<Optional<Lts>> views(Network network, int spokes, long work) {
        Map<String, String> names = new HashMap<>();
        List<Set<String>> views = new ArrayList<>();
        for (int i = 0; i < spokes; i++) {
            views.add(Set.of("ask" + i, "hear" + i));
            views.get(i).forEach(label -> names.put(label, label));
        }
        return Projection.of(network, names, Set.of(), views, work, Limits.none());
    }

    private static Network hub(int spokes) {
        List<Lts> components = new ArrayList<>();
        for (int i = 0; i < spokes; i++) {
            Lts.Builder spoke = new Lts.Builder("S" + i);
            for (String label : List.of("fork", "ask" + i, "hear" + i, "join")) {
                int state = spoke.addState("");
                spoke.addTransition(state, spoke.action(label), state + 1);
            }
            spoke.addState("");
            components.add(spoke.build());
        }
        return new Network(components);
    }

    private static Network randomNetwork(Random random) {
        List<Lts> components = new ArrayList<>();
        for (int i = 2 + random.nextInt(4); i > 0; i--) {
            Lts.Builder lts = new Lts.Builder("P" + i);
            int states = 2 + random.nextInt(3);
            for (int state = 0; state < states; state++) {
                lts.addState("");
                for (int edge = 1 + random.nextInt(2); edge > 0; edge--) {
                    int action = random.nextInt(8) == 0 ? Lts.TAU : lts.action("l" + random.nextInt(12));
                    lts.addTransition(state, action, random.nextInt(states));
                }
            }
            components.add(lts.build());
        }
        return new Network(components);
    }
}
