package org.choreogate.integration.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.bpel.Importer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Simulation;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Rule;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.integration.cluster.PaperCluster;
import org.choreogate.integration.cluster.Script;
import org.choreogate.integration.monitor.Traffic;
import org.choreogate.kafka.wire.Finding;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.Translator;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.Outline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The monitor against the model that the gate checks, on random compositions. {@code -Dmonitor.cases} makes a long run. */
class MonitorPropertyTest {
    private static final int CASES = Integer.getInteger("monitor.cases", 24);
    private static final int CONVERSATIONS = 20;

    private record Seen(Meaning.Sent sent, boolean isDeclaredFault) {}

    @Test
    void runsOfTheGatesModelRaiseNoAlarmAndSpoiledOnesDo(@TempDir Path root)
            throws IOException, UnusableInputException {
        long unjudged = 0;
        int spoiled = 0;
        for (int seed = 0; seed < CASES; seed++) {
            Path folder = new Generator(seed).composition().writeTo(root.resolve("seed" + seed));
            Translator translator = new Translator(Importer.read(List.of(folder)), true, Set.of());
            Conversation model = translator.translate(translator.conversations().get(0), Bounds.SMALLEST);
            Simulation simulation = new Simulation(model.network());
            Random random = new Random(seed);
            List<List<Seen>> runs = Stream.generate(() -> run(model, simulation, random))
                    .limit(CONVERSATIONS)
                    .toList();

            Traffic traffic = new Traffic(folder, Options.DEFAULT.withExactOrder(true));
            interleave(traffic, runs, "valid", random);
            assertThat(traffic.findings).as("seed %d", seed).isEmpty();
            assertThat(traffic.monitor.count(Counter.CONVERSATIONS_STARTED))
                    .isEqualTo(runs.stream().filter(run -> !run.isEmpty()).count());
            unjudged += traffic.monitor.count(Counter.CONVERSATIONS_UNJUDGED);

            List<List<Seen>> wrong = runs.stream()
                    .flatMap(run -> spoil(run, translator, random).stream())
                    .toList();
            long before = traffic.monitor.count(Counter.CONVERSATIONS_UNJUDGED);
            interleave(traffic, wrong, "spoiled", random);
            long lenient = traffic.monitor.count(Counter.CONVERSATIONS_UNJUDGED) - before;
            assertThat(traffic.rules())
                    .as("seed %d", seed)
                    .allMatch(Rule.UNEXPECTED_MESSAGE::equals)
                    .hasSizeBetween((int) (wrong.size() - lenient), wrong.size());
            spoiled += traffic.findings.size();
        }
        System.out.println(CASES * CONVERSATIONS + " valid runs, " + unjudged + " not judged to the end; " + spoiled
                + " spoiled ones caught");
        assertThat(unjudged).isLessThan(CASES * CONVERSATIONS / 10);
        assertThat(spoiled).isGreaterThan(CASES * CONVERSATIONS / 2);
    }

    @Test
    void workersFindWhatOneNodeFindsUnderSkewAndWithLearnedKeys(@TempDir Path root)
            throws IOException, UnusableInputException {
        int expectedInAll = 0;
        int foundInAll = 0;
        for (int seed = 0; seed < CASES; seed++) {
            Path folder = new Generator(seed).composition().writeTo(root.resolve("seed" + seed));
            Translator translator = new Translator(Importer.read(List.of(folder)), true, Set.of());
            Conversation model = translator.translate(translator.conversations().get(0), Bounds.SMALLEST);
            Simulation simulation = new Simulation(model.network());
            Random random = new Random(seed);
            int proxies = 2 + random.nextInt(3);
            Script script = new Script(random, proxies).addressed(seed % 3 == 0);
            IntSupplier slow = () -> 2 * PaperCluster.SKEW + 1;
            IntSupplier racing = () -> 1 + random.nextInt(random.nextBoolean() ? 3 : PaperCluster.SKEW);
            for (int number = 0; number < CONVERSATIONS; number++) {
                List<Seen> run = run(model, simulation, random);
                List<Seen> spoiled = spoil(run, translator, random).orElse(List.of());
                script.add("valid" + number, lines(run), 0, racing);
                script.add("slow" + number, lines(spoiled), 0, slow);
                script.add("racing" + number, lines(spoiled), 0, racing);
            }
            MonitorModel keyed = Script.model(folder);
            List<Finding> expected = script.onOneNode(keyed);
            List<Finding> found = PaperCluster.of(random, keyed, proxies).play(script, 20_000);

            assertThat(Script.inFull(named("slow", found)))
                    .as("seed %d", seed)
                    .isEqualTo(Script.inFull(named("slow", expected)));
            assertThat(named("valid", found)).as("seed %d", seed).isEmpty();
            assertThat(found)
                    .extracting(Finding::conversation)
                    .as("seed %d", seed)
                    .doesNotHaveDuplicates();
            expectedInAll += named("racing", expected).size();
            foundInAll += named("racing", found).size();
        }
        System.out.println(foundInAll + " of " + expectedInAll + " violations among racing messages were found");
        assertThat(foundInAll).isGreaterThan(expectedInAll * 8 / 10);
    }

    private static List<Finding> named(String stem, List<Finding> findings) {
        return findings.stream()
                .filter(one -> one.conversation().startsWith(stem))
                .toList();
    }

    private static List<Script.Line> lines(List<Seen> run) {
        return run.stream()
                .map(seen -> {
                    Meaning.Sent sent = seen.sent();
                    Script.Kind answer = sent.kind() == Meaning.Kind.RESPONSE
                            ? Script.Kind.RESPONSE
                            : seen.isDeclaredFault() ? Script.Kind.DECLARED_FAULT : Script.Kind.FAULT;
                    return sent.kind() == Meaning.Kind.REQUEST
                            ? new Script.Line(sent.from(), sent.to(), sent.operation(), Script.Kind.REQUEST, 0)
                            : new Script.Line(sent.to(), sent.from(), sent.operation(), answer, 0);
                })
                .toList();
    }

    /** An outage is possible at most steps, so it is mostly passed over. */
    private static List<Seen> run(Conversation model, Simulation simulation, Random random) {
        simulation.reset();
        List<Seen> seen = new ArrayList<>();
        for (int step = 0; step < 400 && !simulation.enabled().isEmpty(); step++) {
            String label =
                    simulation.enabled().get(random.nextInt(simulation.enabled().size()));
            if (label.contains("outage") && random.nextInt(15) > 0) {
                continue;
            }
            if (label.equals(Conversation.COMPLETE) || !simulation.step(label, random)) {
                break;
            }
            List<Meaning> meanings = model.map().meanings(label);
            for (Meaning meaning : meanings) {
                if (meaning instanceof Meaning.Sent sent) {
                    seen.add(new Seen(sent, meanings.stream().anyMatch(Meaning.Raised.class::isInstance)));
                }
            }
        }
        return seen;
    }

    /** Repeats a request that the leader can send once only, or lets another process send before it is started. */
    private static Optional<List<Seen>> spoil(List<Seen> run, Translator translator, Random random) {
        Outline leader = translator.outlines().stream()
                .filter(outline -> outline.process().toString().equals("a"))
                .findFirst()
                .orElseThrow();
        List<List<Seen>> ways = new ArrayList<>();
        for (int i = 1; i < run.size(); i++) {
            Meaning.Sent sent = run.get(i).sent();
            int times = leader.invokes().stream()
                    .filter(invoke -> invoke.request().operation().name().equals(sent.operation())
                            && invoke.request().partnerLink().equals(sent.to()))
                    .mapToInt(invoke -> leader.count(invoke).mayExceed(1) ? 2 : 1)
                    .sum();
            boolean isOnce = sent.from().equals("a") && times == 1;
            if (sent.kind() == Meaning.Kind.REQUEST
                    && (isOnce || Set.of("b", "c").contains(sent.from()))) {
                List<Seen> spoiled = new ArrayList<>(run);
                spoiled.add(isOnce ? i : 1, run.get(i));
                ways.add(spoiled);
            }
        }
        return ways.isEmpty() ? Optional.empty() : Optional.of(ways.get(random.nextInt(ways.size())));
    }

    private static void interleave(Traffic traffic, List<List<Seen>> runs, String stem, Random random) {
        List<Integer> turns = new ArrayList<>();
        IntStream.range(0, runs.size())
                .forEach(run -> turns.addAll(Collections.nCopies(runs.get(run).size(), run)));
        Collections.shuffle(turns, random);
        List<Iterator<Seen>> rest = runs.stream().map(List::iterator).toList();
        Map<List<Object>, Deque<Exchange>> open = new HashMap<>();
        for (int run : turns) {
            Seen seen = rest.get(run).next();
            Meaning.Sent sent = seen.sent();
            if (sent.kind() == Meaning.Kind.REQUEST) {
                open.computeIfAbsent(List.of(run, sent.from(), sent.to(), sent.operation()), key -> new ArrayDeque<>())
                        .add(traffic.send(sent.from(), sent.to(), sent.operation(), stem + run));
                continue;
            }
            Exchange exchange = open.get(List.of(run, sent.to(), sent.from(), sent.operation()))
                    .remove();
            if (sent.kind() == Meaning.Kind.RESPONSE) {
                traffic.answer(exchange);
            } else {
                exchange.response(500, Traffic.fault(seen.isDeclaredFault() ? "<text/>" : ""), 0);
            }
        }
    }
}
