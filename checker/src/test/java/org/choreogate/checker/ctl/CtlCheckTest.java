package org.choreogate.checker.ctl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.RandomNetworks;
import org.choreogate.checker.ctl.Naive.Formula;
import org.choreogate.checker.ctl.Subject.Effect;
import org.choreogate.checker.ctl.Subject.Fate;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.text.FspParser;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.junit.jupiter.api.Test;

class CtlCheckTest {
    private static final int SEEDS = Integer.getInteger("ctl.seeds", 150);
    private static final List<String> ATOMS = List.of("a", "a", "b", "b", "w", "over", "deadlock", "error", "true");
    private static final List<String> UNARY = List.of("!", "AG", "AF", "EG", "EF", "AX", "EX");
    private static final List<String> BINARY = List.of("&", "|", "->", "<->", "-->", "AU", "EU", "AW", "EW");
    private static final List<Effect> EFFECTS = List.of(
            new Effect(List.of(Set.of("a", Ctl.STEP)), Fate.GOES_ON),
            new Effect(List.of(Set.of("b")), Fate.GOES_ON),
            new Effect(List.of(Set.of(Ctl.STEP), Set.of("b", Ctl.STEP)), Fate.GOES_ON),
            new Effect(List.of(Set.of("a", "b"), Set.of("a")), Fate.GOES_ON),
            Effect.ending("over"));

    private static Formula formula(Random random, int depth) {
        if (depth == 0 || random.nextInt(6) == 0) {
            return new Formula(ATOMS.get(random.nextInt(ATOMS.size())), List.of());
        }
        return random.nextBoolean()
                ? new Formula(UNARY.get(random.nextInt(UNARY.size())), List.of(formula(random, depth - 1)))
                : new Formula(
                        BINARY.get(random.nextInt(BINARY.size())),
                        List.of(formula(random, depth - 1), formula(random, depth - 1)));
    }

    private static Subject subject(Network network, Random random) {
        Map<String, Effect> effects = new HashMap<>();
        for (String label : labels(network)) {
            int choice = random.nextInt(3 * EFFECTS.size());
            if (choice < EFFECTS.size()) {
                effects.put(label, EFFECTS.get(choice));
            }
        }
        Lts.Builder counter = new Lts.Builder("counter");
        IntStream.range(0, 3).forEach(state -> counter.addState(""));
        counter.addTransition(0, counter.action("a"), 1);
        counter.addTransition(1, counter.action("a"), 2);
        counter.addTransition(1, counter.action("w"), 1);
        return new Subject(network, effects, List.of(new Subject.Watcher(counter.build(), Set.of("a"), Set.of("w"))));
    }

    private static List<String> labels(Network network) {
        return network.components().stream()
                .flatMap(lts -> lts.alphabet().stream())
                .distinct()
                .toList();
    }

    /** With little work for the first round, partly merged and partly explored products are used too. */
    private static CtlCheck.Answer answer(Subject subject, Formula formula, Random random) {
        return new CtlCheck(List.of(subject), true, Limits.none(), random.nextBoolean() ? 16 : 40_000)
                .answer(CtlParser.parse(formula.toString(), name -> name));
    }

    private static void forEachSubject(BiConsumer<Subject, Random> test) {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            test.accept(subject(new RandomNetworks(seed).network(), random), random);
        }
    }

    @Test
    void everyAnswerIsThatOfTheNaiveEvaluator() {
        Set<Truth> seen = new HashSet<>();
        forEachSubject((subject, random) -> {
            Naive naive = new Naive(subject);
            for (int i = 0; i < 8; i++) {
                Formula formula = formula(random, 3);
                Truth truth = answer(subject, formula, random).truth();
                assertThat(truth)
                        .as("%s", formula)
                        .isEqualTo(Truth.of(naive.where(formula).get(0)));
                seen.add(truth);
            }
        });
        assertThat(seen).containsExactlyInAnyOrder(Truth.TRUE, Truth.FALSE);
    }

    @Test
    void aWitnessIsARunOfTheNetworkAlongWhichTheFormulaHolds() {
        Set<Boolean> loops = new HashSet<>();
        forEachSubject((subject, random) -> {
            Naive naive = new Naive(subject);
            BitSet start = naive.nodes(node -> node == 0);
            for (int i = 0; i < 4; i++) {
                Formula kept = formula(random, 2);
                Formula goal = formula(random, 2);
                BitSet allowed = naive.where(kept);
                answer(subject, new Formula("EU", List.of(kept, goal)), random)
                        .evidence()
                        .ifPresent(evidence -> {
                            List<String> stem = evidence.run().stem();
                            BitSet goals = naive.where(goal);
                            assertThat(naive.after(start, stem, naive.nodes(node -> true))
                                            .isEmpty())
                                    .isFalse();
                            assertThat(IntStream.rangeClosed(0, stem.size()))
                                    .as("%s until %s", kept, goal)
                                    .anyMatch(length -> naive.after(start, stem.subList(0, length), allowed)
                                            .intersects(goals));
                        });
                answer(subject, new Formula("EG", List.of(kept)), random)
                        .evidence()
                        .ifPresent(evidence -> {
                            Optional<List<String>> loop = evidence.run().loop();
                            // The naive product also has a watcher that the formula may not need, which settles in
                            // three rounds.
                            List<String> stem = new ArrayList<>(evidence.run().stem());
                            loop.ifPresent(
                                    round -> Collections.nCopies(3, round).forEach(stem::addAll));
                            assertThat(naive.after(start, stem, allowed).stream()
                                            .filter(allowed::get))
                                    .as("always %s", kept)
                                    .anyMatch(last -> loop.isEmpty()
                                            ? naive.has(last, evidence.end().orElseThrow())
                                            : naive.after(naive.nodes(last::equals), loop.get(), allowed)
                                                    .get(last));
                            loops.add(loop.isPresent());
                        });
            }
        });
        assertThat(loops).containsExactlyInAnyOrder(true, false);
    }

    @Test
    void anAnswerInSpiteOfAnUnknownStepHoldsWhateverThatStepDoes() {
        Set<Truth> seen = new HashSet<>();
        forEachSubject((subject, random) -> {
            List<Lts> components = subject.network().components();
            List<String> safe = labels(subject.network()).stream()
                    .filter(label -> components.stream().allMatch(lts -> neverFails(lts, label)))
                    .toList();
            String label = safe.isEmpty() ? "none" : safe.get(random.nextInt(safe.size()));
            Map<String, Effect> effects = new HashMap<>(subject.effects());
            effects.put(label, Effect.UNKNOWN);
            Network without = new Network(Stream.concat(components.stream(), Stream.of(Lts.blocking(Set.of(label))))
                    .toList());
            List<Naive> worlds =
                    List.of(new Naive(subject), new Naive(new Subject(without, subject.effects(), subject.watchers())));
            for (int i = 0; i < 4; i++) {
                Formula formula = formula(random, 3);
                Truth truth = answer(new Subject(subject.network(), effects, subject.watchers()), formula, random)
                        .truth();
                for (Naive world : worlds) {
                    assertThat(truth)
                            .as("%s", formula)
                            .isIn(Truth.UNKNOWN, Truth.of(world.where(formula).get(0)));
                }
                seen.add(truth);
            }
        });
        assertThat(seen).containsExactlyInAnyOrder(Truth.values());
    }

    private static boolean neverFails(Lts lts, String label) {
        int action = lts.alphabet().indexOf(label);
        return action < 0
                || IntStream.range(0, lts.transitions())
                        .noneMatch(edge -> lts.action(edge) == action && lts.target(edge) == Lts.ERROR);
    }

    private static Subject fsp(String text) {
        Map<String, Effect> effects = new HashMap<>();
        Stream.of("a", "b", "c")
                .forEach(name -> effects.put(name, new Effect(List.of(Set.of(name, Ctl.STEP)), Fate.GOES_ON)));
        return new Subject(new FspCompiler(FspParser.parse(text)).compile("S").network(), effects, List.of());
    }

    private static Truth truth(String query, boolean areAll, Limits limits, Subject... subjects) {
        return new CtlCheck(List.of(subjects), areAll, limits)
                .answer(CtlParser.parse(query, name -> name))
                .truth();
    }

    /** The two ways after a and b are weakly bisimilar, and only one passes a state that can still do c. */
    @Test
    void aMergeKeepsWhatWeakBisimulationWouldLose() {
        Subject subject = fsp(
                """
                P = (x -> a -> Q | y -> (a -> Q | a -> R)), Q = (h -> R | c -> STOP), R = (b -> STOP).
                H = (h -> H | x -> H | y -> H).
                ||S = (P || H).""");

        assertThat(truth("EF (a & !EF c)", true, Limits.none(), subject)).isEqualTo(Truth.TRUE);
        assertThat(truth("EF (EF a & AG (a -> EF c))", true, Limits.none(), subject))
                .isEqualTo(Truth.TRUE);
    }

    @Test
    void someRunMayBeOfAnySubjectAndEveryRunIsOfAll() {
        Subject one = fsp("S = (a -> STOP).");
        Subject other = fsp("S = (b -> STOP).");

        assertThat(truth("EF a & EF b & AF (a | b) & !AF (a)", true, Limits.none(), one, other))
                .isEqualTo(Truth.TRUE);
        assertThat(truth("EF a", false, Limits.none(), one)).isEqualTo(Truth.TRUE);
        assertThat(truth("AF a", false, Limits.none(), one)).isEqualTo(Truth.UNKNOWN);
    }

    @Test
    void aLimitLeavesTheAnswerOpen() {
        CtlCheck check = new CtlCheck(
                List.of(fsp("S = (a -> b -> c -> STOP).")), true, Limits.none().withStates(2));

        assertThat(check.answer(CtlParser.parse("AG !c", name -> name)).truth()).isEqualTo(Truth.UNKNOWN);
        assertThat(check.stoppedBy()).containsExactly(Limit.STATES);
    }
}
