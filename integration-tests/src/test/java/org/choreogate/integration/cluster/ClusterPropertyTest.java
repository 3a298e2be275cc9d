package org.choreogate.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.cluster.PaperCluster.SKEW;
import static org.choreogate.integration.cluster.Script.START;
import static org.choreogate.integration.cluster.Script.inBrief;
import static org.choreogate.integration.cluster.Script.inFull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.kafka.shard.Bounds;
import org.choreogate.kafka.shard.Tally;
import org.choreogate.kafka.wire.Finding;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Workers against a single node, under skew, reordering and faults. {@code -Dcluster.cases} makes a long run. */
class ClusterPropertyTest {
    private static final int CONVERSATIONS = 80;
    private static final long AFTERWARDS = Shop.LONGEST_DEADLINE;
    private static final List<String> OTHERS = List.of(
            Shop.UNADVISED,
            Shop.UNADVISED + " adviser>client:advice",
            Shop.ORDER,
            Shop.ORDER + " depot>carrier:book +3000 depot<carrier:book" + Shop.SHIP,
            Shop.ORDER + " depot>carrier:book",
            Shop.ORDER + " depot>carrier:book depot!carrier:book" + Shop.BOOK + Shop.SHIP,
            Shop.ORDER + " shop!depot:open shop>depot:open" + Shop.BOOK + Shop.SHIP,
            "client>shop:order shop>depot:open client<shop:order" + Shop.BOOK + Shop.SHIP);

    private static MonitorModel model;

    @BeforeAll
    static void export(@TempDir Path folder) throws Exception {
        model = Script.model(
                Shop.with("carrier: 2s, shop/shipped: 8s, client/advice: 1s").writeTo(folder));
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("cluster.cases", 4));
    }

    private static Script script(Random random, int proxies, IntSupplier gaps) {
        Script script = new Script(random, proxies);
        add(script, random, "c", 0, gaps);
        return script;
    }

    private static void add(Script script, Random random, String stem, long from, IntSupplier gaps) {
        for (int number = 0; number < CONVERSATIONS; number++) {
            script.add(stem + number, Shop.any(random, OTHERS), from + random.nextInt(3_000), gaps);
        }
    }

    private static List<String> of(String stem, List<Finding> findings) {
        return inBrief(findings).stream().filter(one -> one.startsWith(stem)).toList();
    }

    /** A conversation whose start was lost is named by a later key. */
    private static void assertNoFalseAlarm(List<Finding> found, List<Finding> expected) {
        assertThat(inBrief(found))
                .map(finding -> finding.replaceFirst("\\.\\d+ ", " "))
                .doesNotHaveDuplicates()
                .isSubsetOf(inBrief(expected));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void messagesThatAreFurtherApartThanTheSkewGiveTheVerySameFindings(int seed) {
        Random random = new Random(seed);
        IntSupplier gaps = () -> 2 * SKEW + 1 + random.nextInt(100);
        Script script = script(random, 3, gaps);
        script.add("old", Script.Line.parse("shop>depot:open" + Shop.BOOK), 4_000, gaps);
        PaperCluster cluster = PaperCluster.of(random, model, 3);

        List<String> expected = inFull(script.onOneNode(model));
        assertThat(inFull(cluster.play(script, AFTERWARDS))).isEqualTo(expected).hasSizeGreaterThan(10);
        assertThat(cluster.count(Counter.CONVERSATIONS_STARTED.metricName())).isEqualTo(CONVERSATIONS);
        assertThat(cluster.count(Counter.MESSAGES_UNTRACKED.metricName())).isEqualTo(2);
        assertThat(cluster.count(Tally.HOLES) + cluster.count(Tally.LOST)).isZero();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void messagesThatRaceEachOtherAndTheKeysTheyCarryGiveTheSameFindings(int seed) {
        Random random = new Random(seed);
        int proxies = 2 + random.nextInt(5);
        Script script = script(random, proxies, () -> 1 + random.nextInt(random.nextBoolean() ? 3 : SKEW));
        PaperCluster cluster = PaperCluster.of(random, model, proxies);

        List<String> expected = inBrief(script.onOneNode(model));
        assertThat(inBrief(cluster.play(script, AFTERWARDS)))
                .isEqualTo(expected)
                .hasSizeGreaterThan(10);
        assertThat(cluster.count(Counter.CONVERSATIONS_STARTED.metricName())).isEqualTo(CONVERSATIONS);
        assertThat(cluster.count(Counter.CONVERSATIONS_UNJUDGED.metricName())).isZero();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aKeyMayBeUsedAgainTheMomentItsConversationHasEnded(int seed) {
        Random random = new Random(seed);
        Script script = new Script(random, 3);
        IntSupplier gaps = () -> 1 + random.nextInt(random.nextBoolean() ? 3 : SKEW);
        for (int number = 0; number < CONVERSATIONS / 4; number++) {
            for (long round = 0, time = 0; round < 3; round++) {
                List<Script.Message> said = script.add("c" + number, Script.Line.parse(Shop.RIGHT), time, gaps);
                time = said.get(said.size() - 1).time() - START;
            }
        }

        assertThat(script.onOneNode(model)).isEmpty();
        assertThat(PaperCluster.of(random, model, 3).play(script, AFTERWARDS)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aNegativeScenarioIsBrokenOnlyIfItIsInEveryOrder(int seed, @TempDir Path folder) throws Exception {
        String chart =
                """
                @startuml NotBeforeShipping
                group after
                client -> shop : order
                end
                group not
                client -> shop : giveBack
                end
                group until
                depot -> shop : shipped
                end
                @enduml
                """;
        MonitorModel strict =
                Script.model(Shop.with("").file("rule.puml", chart).writeTo(folder));
        Random random = new Random(seed);
        Script script = new Script(random, 3);
        String back = " client>shop:giveBack";
        for (int number = 0; number < 10; number++) {
            script.add("right" + number, Script.Line.parse(Shop.ORDER + Shop.BOOK + Shop.SHIP + back), 0, () -> 1);
            script.add(
                    "early" + number,
                    Script.Line.parse(Shop.ORDER + back + " +500" + Shop.BOOK + Shop.SHIP),
                    0,
                    () -> 1);
        }

        assertThat(inBrief(PaperCluster.of(random, strict, 3).play(script, 0)))
                .isEqualTo(inBrief(script.onOneNode(strict)))
                .hasSize(10)
                .allMatch(finding -> finding.contains("negative-scenario"));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aMessageWithoutAKeyExcusesWhatItWouldExplainOnEveryShard(int seed) {
        Random random = new Random(seed);
        Script script = new Script(random, 2);
        for (int number = 0; number < 10; number++) {
            script.add("before" + number, Script.Line.parse(Shop.ORDER + Shop.SHIP), 0, () -> 5);
            script.add("across" + number, Script.Line.parse(Shop.ORDER + " +1000" + Shop.SHIP), 0, () -> 5);
            script.add("after" + number, Script.Line.parse(Shop.ORDER + Shop.SHIP), 2_000, () -> 5);
        }
        script.add("", Script.Line.parse(Shop.BOOK.strip()), 1_000, () -> 1);

        List<Finding> findings = PaperCluster.of(random, model, 2).play(script, 0);
        assertThat(inBrief(findings))
                .isEqualTo(inBrief(script.onOneNode(model)))
                .hasSize(20);
        assertThat(of("across", findings)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void deadlinesPassAndEverythingIsForgottenAfterThePublishersHaveStopped(int seed) {
        Random random = new Random(seed);
        Script script = new Script(random, 2);
        for (int number = 0; number < CONVERSATIONS; number++) {
            script.add("c" + number, Shop.any(random, List.of(Shop.UNADVISED, Shop.ORDER)), number, () -> 2);
        }
        PaperCluster cluster = PaperCluster.of(random, model, 2);
        script.play(proxy -> cluster.proxies.get(proxy).monitor, cluster::runUntil);
        cluster.runUntil(script.end() + 100);
        cluster.proxies.forEach(proxy -> proxy.isClosing = true);
        cluster.judgeUntil(script.end() + AFTERWARDS);
        assertThat(inBrief(cluster.findings))
                .isEqualTo(inBrief(script.onOneNode(model)))
                .anyMatch(finding -> finding.contains("overdue-message"));
        assertThat(cluster.stored()).isGreaterThan(CONVERSATIONS);

        cluster.skip(Duration.ofDays(31).toMillis());
        cluster.judgeUntil(cluster.now);
        assertThat(cluster.stored()).isZero();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aPublisherThatWasCutOffForAWhileLosesNothing(int seed) {
        Random random = new Random(seed);
        Script script = script(random, 2, () -> 1 + random.nextInt(SKEW));
        PaperCluster cluster = PaperCluster.of(random, model, 2);
        cluster.everyBeat = time -> cluster.proxies.get(0).isCutOff = time > START + 1_000 && time < START + 8_000;

        assertThat(inBrief(cluster.play(script, AFTERWARDS))).isEqualTo(inBrief(script.onOneNode(model)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void droppedEventsAreCountedAndRaiseNoFalseAlarm(int seed) {
        Random random = new Random(seed);
        IntSupplier gaps = () -> 1 + random.nextInt(SKEW);
        Script script = script(random, 2, gaps);
        add(script, random, "later", 10_000, gaps);
        PaperCluster cluster = PaperCluster.of(random, model, 1);
        PaperCluster.Proxy small = cluster.add(model, "", 40_000);
        cluster.everyBeat = time -> small.isCutOff = time > START && time < START + 6_000;

        List<Finding> findings = cluster.play(script, AFTERWARDS);
        assertNoFalseAlarm(findings, script.onOneNode(model));
        assertThat(cluster.count(Tally.LOST)).isEqualTo(small.outbox.dropped()).isPositive();
        assertThat(cluster.count(Tally.HOLES)).isPositive();
        assertThat(cluster.count(Counter.CONVERSATIONS_UNJUDGED.metricName())).isPositive();
        assertThat(of("later", findings)).isNotEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aPublisherThatDiesWithEventsInHandRaisesNoFalseAlarm(int seed) {
        Random random = new Random(seed);
        boolean isNamed = seed % 2 == 0;
        IntSupplier gaps = () -> 1 + random.nextInt(SKEW);
        Script script = script(random, 2, gaps);
        add(script, random, "later", isNamed ? 7_000 : 15_000, gaps);
        PaperCluster cluster = PaperCluster.of(random, model, 1);
        PaperCluster.Proxy mortal = cluster.add(model, isNamed ? "second" : "", 1 << 30);
        cluster.everyBeat = time -> {
            mortal.isCutOff = time > START + 1_000;
            if (time == START + 2_000) {
                cluster.add(model, isNamed ? "second" : "", 1 << 30);
                cluster.proxies.remove(mortal);
            }
        };

        List<Finding> findings = cluster.play(script, AFTERWARDS);
        List<Finding> expected = script.onOneNode(model);
        assertNoFalseAlarm(findings, expected);
        assertThat(of("later", findings)).isEqualTo(of("later", expected)).isNotEmpty();
        assertThat(cluster.count(Tally.HOLES)).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void recordsThatTheBrokerHasLostOrThatAreJunkRaiseNoFalseAlarm(int seed) {
        Random random = new Random(seed);
        Script script = script(random, 2, () -> 1 + random.nextInt(SKEW));
        PaperCluster cluster = PaperCluster.of(random, model, 2);
        cluster.everyBeat = time -> {
            if (time > START + 1_000 && time < START + 2_500) {
                cluster.partitions.get(0).append(new byte[] {'C', 'G', 1, (byte) (32 + random.nextInt(3))});
                cluster.partitions.get(0).loses = time < START + 2_000;
            }
        };

        assertNoFalseAlarm(cluster.play(script, AFTERWARDS), script.onOneNode(model));
        assertThat(cluster.count(Tally.HOLES)).isPositive();
        assertThat(cluster.count(Tally.LOST)).isPositive();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void evictionKeepsTheStoresSmallAndRaisesNoFalseAlarm(int seed) {
        Random random = new Random(seed);
        Script script = new Script(random, 2);
        for (int number = 0; number < CONVERSATIONS; number++) {
            script.add("c" + number, Script.Line.parse(Shop.RIGHT), random.nextInt(3_000), () -> random.nextInt(1_500));
        }
        PaperCluster cluster =
                new PaperCluster(random, 3, new Bounds(PaperCluster.BOUNDS.skew(), Duration.ofMinutes(1), 6));
        cluster.add(model, "", 1 << 30);
        cluster.add(model, "", 1 << 30);

        assertNoFalseAlarm(cluster.play(script, AFTERWARDS), script.onOneNode(model));
        assertThat(cluster.count(Counter.CONVERSATIONS_EVICTED.metricName())).isPositive();
        assertThat(cluster.stored()).isLessThanOrEqualTo(6 * 9);
    }
}
