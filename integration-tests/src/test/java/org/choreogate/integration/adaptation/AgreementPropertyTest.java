package org.choreogate.integration.adaptation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.adaptation.Sample.adaptation;
import static org.choreogate.integration.adaptation.Shop.chart;
import static org.choreogate.integration.adaptation.Shop.note;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Acts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A random shop with random adaptations runs through a real proxy. What its partners got must be the one run that the
 * woven model has. {@code -Dadaptation.seeds=N} runs more.
 */
class AgreementPropertyTest {
    private static final int SEEDS = Integer.getInteger("adaptation.seeds", 12);
    private static final List<String> OF_DEPOT = List.of("ask", "pay", "tellA", "tellB");
    private static final List<String> OF_SHOP = List.of("poll", "tellC");
    private static final int STATES = 3;

    @TempDir
    Path folder;

    @Test
    void theOrderAndOutcomeOfLiveAdviceAreThoseOfTheWovenModel() throws Exception {
        int noted = 0;
        int refused = 0;
        try (Partners partners = Shop.partners();
                AdaptingProxy proxy = new AdaptingProxy(Shop.of(folder.resolve("first")), partners, 1 << 20)) {
            for (int seed = 0; seed < SEEDS; seed++) {
                Random random = new Random(seed * 7919L);
                List<String> script = script(random);
                Sample shop = Shop.of(folder.resolve("shop" + seed), process(script))
                        .with("a.puml", lifeline(random) + patterns(random))
                        .adapted(adaptations(random));
                proxy.apply(shop);
                List<String> live = play(script, partners, "key" + seed);
                noted += Collections.frequency(live, "n0");
                refused += Collections.frequency(live, "tellFailure");

                Set<String> heeded = alphabet(shop);
                List<String> actions = live.stream()
                        .map(AgreementPropertyTest::action)
                        .filter(heeded::contains)
                        .toList();
                assertThat(allowing(actions, heeded, shop))
                        .as("seed %d: %s gave %s", seed, script, live)
                        .doesNotContain("property-violation", "deadlock", "unspecified-behaviour", "unknown-label");
                assertThat(allowing(actions.subList(0, actions.size() - 1), heeded, shop))
                        .as("seed %d: the model must get to the end", seed)
                        .contains("property-violation");
            }
        }
        assertThat(List.of(noted, refused)).allMatch(count -> count > SEEDS / 5);
    }

    private static List<String> script(Random random) {
        List<String> all = new ArrayList<>(OF_DEPOT);
        all.addAll(OF_SHOP);
        List<String> script = new ArrayList<>(all);
        IntStream.range(0, 5).forEach(more -> script.add(pick(all, random)));
        Collections.shuffle(script, random);
        return script;
    }

    /** The shop tells the depot of each call that fails, so that outcomes show. It passes over a failed message. */
    private static Act[] process(List<String> script) {
        List<Act> steps = new ArrayList<>();
        for (String operation : script) {
            boolean isOneWay = operation.startsWith("tell");
            if (OF_SHOP.contains(operation)) {
                steps.add(Acts.receive("client", operation));
                steps.add(isOneWay ? Acts.EMPTY : Acts.reply("client", operation));
            } else {
                steps.add(Acts.scope(isOneWay ? Acts.send("depot", operation) : Acts.call("depot", operation))
                        .catchingAll(isOneWay ? Acts.EMPTY : Acts.send("depot", "tellFailure")));
            }
        }
        steps.add(Acts.send("depot", "tellEnd"));
        return steps.toArray(Act[]::new);
    }

    private static List<String> play(List<String> script, Partners partners, String key) {
        Shop.send(partners, "shop", "run", key);
        for (String operation : script) {
            int status = Shop.send(partners, OF_SHOP.contains(operation) ? "shop" : "depot", operation, key);
            if (status == 500 && !operation.startsWith("tell")) {
                Shop.send(partners, "depot", "tellFailure", key);
            }
        }
        Shop.send(partners, "depot", "tellEnd", key);
        return Shop.arrived(partners, key);
    }

    /** A random automaton in which each of three requests may always come, as one chart for each transition. */
    private static String lifeline(Random random) {
        StringBuilder charts = new StringBuilder(
                chart("Begin", "hnote over shop : init", "client -> shop : run", "hnote over shop : s0"));
        for (int state = 0; state < STATES; state++) {
            for (String operation : List.of("pay", "tellA", "tellC")) {
                int next = operation.equals("pay") ? (state + 1) % STATES : random.nextInt(STATES);
                charts.append(chart(
                        operation + state,
                        "hnote over shop : s" + state,
                        arrow(operation, "client", "shop", "depot"),
                        "hnote over shop : s" + next));
            }
        }
        return charts.toString();
    }

    private static String patterns(Random random) {
        StringBuilder charts = new StringBuilder(chart("P0", "\"|a\" -> \"|b\" : |it", "\"|a\" -> \"|b\" : |it"));
        for (String name : List.of("P1", "P2")) {
            String first = arrow(pick(OF_SHOP, random), "\"|c\"", "shop", "\"|d\"");
            String second = arrow(pick(OF_DEPOT, random), "\"|c\"", "shop", "\"|d\"");
            charts.append(chart(name, pick(List.of("alt", "par"), random), first, "else", second, "end"));
        }
        return charts.toString();
    }

    private static String arrow(String operation, String client, String shop, String depot) {
        return (OF_SHOP.contains(operation) ? client + " -> " + shop : shop + " -> " + depot) + " : " + operation;
    }

    /** They stand in the file in another order than the one that they state. */
    private static String[] adaptations(Random random) {
        List<String> whens = IntStream.range(0, Shop.NOTES)
                .mapToObj(number -> pick(List.of("before", "around", "after"), random))
                .sorted((one, other) -> Boolean.compare(one.equals("after"), other.equals("after")))
                .toList();
        List<String> all = new ArrayList<>();
        for (int number = 0; number < Shop.NOTES; number++) {
            String when = whens.get(number);
            boolean isAtDepot = random.nextInt(4) > 0;
            String operation =
                    isAtDepot ? pick(List.of("ask", "pay", "p*", "tellA", "*B"), random) : pick(OF_SHOP, random);
            boolean hasReply = operation.matches("ask|pay|p\\*");
            String last = !isAtDepot || random.nextInt(3) > 0
                    ? ""
                    : hasReply
                            ? "<refuse/>"
                            : when.equals("after") ? "" : pick(List.of("<drop/>", "<refuse/>"), random);
            String moment = pick(
                    List.of(
                            "",
                            "state='s0'",
                            "state='s1, s2'",
                            "pattern='P0'",
                            "pattern='P1'",
                            "state='s1' pattern='P2'"),
                    random);
            String order = number + 1 < Shop.NOTES ? " precedes='a" + (number + 1) + "'" : "";
            all.add(adaptation(
                    "a" + number, when, isAtDepot ? "depot" : "shop", operation, moment + order, note(number) + last));
        }
        Collections.shuffle(all, random);
        return all.toArray(String[]::new);
    }

    /** The model has the advice on a client's request behind its receive, so that request has no place to compare. */
    private static Set<String> alphabet(Sample shop) throws Exception {
        Weaving weaving = Weaving.of(shop.read()).orElseThrow();
        assertThat(weaving.findings()).allMatch(finding -> finding.rule().equals("adaptation-join-points"));
        Set<String> actions = new TreeSet<>(Set.of(action("tellFailure"), action("tellEnd")));
        OF_DEPOT.forEach(operation -> actions.add(action(operation)));
        IntStream.range(0, Shop.NOTES).forEach(number -> actions.add(action("n" + number)));
        return actions;
    }

    private static String action(String operation) {
        return (operation.matches("n\\d") ? "invoke_shop_audit_" : "invoke_shop_depot_") + operation;
    }

    private static Set<String> allowing(List<String> run, Set<String> alphabet, Sample shop) throws Exception {
        return shop.with(
                        "rules.lts",
                        "property P = ("
                                + run.stream().map(action -> action + " -> ").collect(Collectors.joining())
                                + "STOP) + {" + String.join(", ", alphabet) + "}.")
                .rules();
    }

    private static String pick(List<String> from, Random random) {
        return from.get(random.nextInt(from.size()));
    }
}
