package org.choreogate.gate.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.gate.result.Step.Kind.FAULT;
import static org.choreogate.gate.result.Step.Kind.REQUEST;
import static org.choreogate.gate.result.Step.Kind.RESPONSE;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.choreogate.gate.result.Step;
import org.junit.jupiter.api.Test;

class SequenceDiagramTest {
    @Test
    void aShortTraceIsDrawnWholeWithDottedAnswers() {
        List<Step> trace = List.of(
                new Step("client", "shop", "order", REQUEST),
                new Step("shop", "bank", "pay", REQUEST),
                new Step("bank", "shop", "pay", FAULT),
                new Step("shop", "client", "order", RESPONSE),
                new Step("bank", "client", "warn", REQUEST));

        assertThat(SequenceDiagram.draw(trace, List.of("shop")))
                .containsExactly(
                        "client              shop             bank",
                        "   |----- order ----->|                |",
                        "   |                  |----- pay ----->|",
                        "   |                  |<.. pay fault ..|",
                        "   |<.. order reply ..|                |",
                        "   |<-------------- warn --------------|");
    }

    @Test
    void aLongTraceIsCutDownToThePartiesOfTheFinding() {
        List<Step> trace = new ArrayList<>(List.of(new Step("client", "hub", "run", REQUEST)));
        for (int i = 0; i < 200; i++) {
            trace.add(new Step("hub", "p" + i, "ask", REQUEST));
        }
        trace.add(new Step("hub", "client", "run", RESPONSE));

        assertThat(SequenceDiagram.draw(trace, List.of("hub", "p7")))
                .containsExactly(
                        "client             hub        p7",
                        "   |----- run ----->|          |",
                        "   :                :          :  (7 more steps)",
                        "   |                |-- ask -->|",
                        "   :                :          :  (192 more steps)",
                        "   |<.. run reply ..|          |");
    }

    @Test
    void actionsAndMessagesToOneselfAreListed() {
        assertThat(SequenceDiagram.draw(List.of(Step.action("a.get"), Step.action("b.get")), List.of()))
                .containsExactly("1. a.get", "2. b.get");
        assertThat(SequenceDiagram.draw(List.of(new Step("tree", "tree", "walk", REQUEST)), List.of()))
                .containsExactly("1. tree -> tree: walk");
    }

    @Property(tries = 300, seed = "1")
    void anyTraceFitsATerminalAndShowsItsLastStep(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> parties = IntStream.range(0, 2 + random.nextInt(12))
                .mapToObj(i -> "p".repeat(random.nextInt(20)) + i)
                .toList();
        List<Step> trace = IntStream.range(0, 1 + random.nextInt(60))
                .mapToObj(i -> new Step(
                        parties.get(random.nextInt(parties.size())),
                        parties.get(random.nextInt(parties.size())),
                        "o".repeat(random.nextInt(25)) + i,
                        List.of(REQUEST, RESPONSE, FAULT).get(random.nextInt(3))))
                .toList();

        List<String> lines = SequenceDiagram.draw(trace, parties.subList(0, random.nextInt(3)));

        assertThat(lines).hasSizeLessThan(40).allMatch(line -> line.length() <= 120);
        assertThat(lines).last().asString().contains(trace.get(trace.size() - 1).operation());
    }
}
