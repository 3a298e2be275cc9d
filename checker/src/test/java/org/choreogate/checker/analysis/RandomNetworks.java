package org.choreogate.checker.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/** Small seeded networks with choices, silent steps, errors, broadcasts, variables, queues and identical partners. */
public final class RandomNetworks {
    private final Random random;
    private final List<String> labels = new ArrayList<>();
    private final int errorOdds;
    private final int tauOdds;

    public RandomNetworks(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        errorOdds = random.nextBoolean() ? 12 : 1000;
        tauOdds = random.nextBoolean() ? 6 : 1000;
    }

    public Network network() {
        int kind = random.nextInt(12);
        List<Lts> components = new ArrayList<>(kind == 0 ? crowd() : kind < 5 ? star() : mesh());
        // Idle components spread the others over several words of a packed state.
        for (int idle = random.nextInt(40) == 0 ? 40 : 0; idle > 0; idle--) {
            Lts.Builder builder = new Lts.Builder("idle");
            IntStream.range(0, 33).forEach(state -> builder.markEnd(builder.addState("")));
            components.add(random.nextInt(components.size()), builder.build());
        }
        return new Network(components);
    }

    Question question() {
        return random.nextInt(8) == 0
                ? Question.DEADLOCKS
                : new Question(some(3), Map.of("few", some(5), "many", some(2)));
    }

    private Set<String> some(int odds) {
        return labels.stream().filter(label -> random.nextInt(odds) == 0).collect(Collectors.toSet());
    }

    private List<Lts> mesh() {
        int size = 2 + random.nextInt(5);
        List<List<String>> alphabets =
                Stream.<List<String>>generate(ArrayList::new).limit(size).toList();
        for (int count = size + random.nextInt(2 * size); count > 0; count--) {
            String label = "a" + count;
            labels.add(label);
            random.ints(random.nextInt(8) == 0 ? size : 1 + random.nextInt(2), 0, size)
                    .distinct()
                    .forEach(component -> alphabets.get(component).add(label));
        }
        return alphabets.stream()
                .map(alphabet -> component(alphabet, new Random(random.nextLong())))
                .toList();
    }

    /** Copies of a cluster of two, around a centre that treats all copies alike. */
    private List<Lts> star() {
        int copies = 2 + random.nextInt(2);
        long first = random.nextLong();
        long second = random.nextLong();
        List<Lts> components = new ArrayList<>();
        labels.add("all");
        for (int copy = 0; copy < copies; copy++) {
            labels.addAll(List.of("up" + copy, "in" + copy, "out" + copy));
            components.add(component(List.of("all", "up" + copy, "in" + copy, "out" + copy), new Random(first)));
            components.add(
                    component(List.of("in" + copy, "out" + copy), new Random(random.nextInt(5) == 0 ? first : second)));
        }
        Lts.Builder centre = new Lts.Builder("centre");
        int states = 1 + random.nextInt(3);
        for (int state = 0; state < states; state++) {
            centre.addState("");
            centre.addTransition(state, centre.action("all"), random.nextInt(states));
            int target = random.nextInt(errorOdds) == 0 ? Lts.ERROR : random.nextInt(states + 1);
            for (int copy = 0; copy < copies; copy++) {
                int action = centre.action("up" + copy);
                if (target < states) {
                    centre.addTransition(state, action, target);
                }
            }
        }
        components.add(random.nextInt(components.size()), centre.build());
        return components;
    }

    /** Many tiny components with two broadcasts, and a centre that offers dozens of their actions at once. */
    private List<Lts> crowd() {
        List<Lts> components = new ArrayList<>();
        for (int member = 0; member < 6; member++) {
            Lts.Builder builder = new Lts.Builder("member");
            builder.addState("");
            builder.addState("");
            for (String label : List.of("fork", "join")) {
                builder.addTransition(random.nextInt(8) == 0 ? 1 : 0, builder.action(label), random.nextInt(2));
            }
            for (int own = 0; own < 7; own++) {
                labels.add("m" + member + "." + own);
                builder.addTransition(
                        random.nextInt(4) == 0 ? 0 : 1,
                        builder.action(labels.get(labels.size() - 1)),
                        random.nextInt(2));
            }
            components.add(builder.build());
        }
        labels.addAll(List.of("fork", "join"));
        components.add(
                component(labels.stream().filter(label -> random.nextInt(8) > 0).toList(), random));
        return components;
    }

    private Lts component(List<String> alphabet, Random choices) {
        Lts.Builder builder = new Lts.Builder("c");
        alphabet.forEach(builder::action);
        int states = 1 + choices.nextInt(4);
        for (int state = 0; state < states; state++) {
            builder.addState("");
            if (choices.nextInt(3) > 0) {
                builder.markEnd(state);
            }
        }
        boolean counts = choices.nextInt(4) == 0;
        boolean forward = choices.nextInt(3) == 0;
        // A run does not show whether its error is silent, so each component has only one of the two kinds.
        boolean errsSilently = choices.nextInt(5) == 0;
        for (int action = Lts.TAU; action < alphabet.size(); action++) {
            int change = choices.nextInt(3) - 1;
            for (int state = 0; state < states; state++) {
                if (action != Lts.TAU && counts && choices.nextInt(errorOdds) > 0) {
                    if (state + change >= 0 && state + change < states) {
                        builder.addTransition(state, action, state + change);
                    }
                    continue;
                }
                for (int odds = action == Lts.TAU ? tauOdds : 2; choices.nextInt(odds) == 0; odds = 6) {
                    int target = forward ? Math.min(states - 1, state + choices.nextInt(3)) : choices.nextInt(states);
                    boolean errs = errsSilently == (action == Lts.TAU) && choices.nextInt(errorOdds) == 0;
                    builder.addTransition(state, action, errs ? Lts.ERROR : target);
                }
            }
        }
        return builder.build();
    }
}
