package org.choreogate.checker.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.choreogate.checker.lts.Network;
import org.junit.jupiter.api.Test;

/** The reductions keep the number of states small on the shapes that they are meant for. */
class ReductionTest {
    private static final Question ENDS = new Question(Set.of(), Map.of("end", Set.of("finished")));

    @Test
    void aServerWithManyClientsTakesFourStatesForEach() {
        assertThat(passes(Models.server(50), Question.DEADLOCKS).states()).isEqualTo(200);
        assertThat(passes(Models.server(1000), Question.DEADLOCKS).states()).isEqualTo(4000);
    }

    @Test
    void dinersAreDecidedInFewStates() {
        assertThat(passes(Models.diners(9), Question.DEADLOCKS).states()).isLessThan(493);
        assertThat(passes(Models.diners(200), Question.DEADLOCKS).states()).isLessThan(100_000);
    }

    @Test
    void theChoicesOfConcurrentBranchesAddUp() {
        assertThat(passes(Models.branches(1000, false), ENDS).states()).isEqualTo(6002);
    }

    @Test
    void everyLoopThatRunsForEverIsVisitedOnce() {
        Network network = Models.of("TICK = (tick -> tock -> TICK). ||ALL = (t[1..500]:TICK).");

        Outcome outcome = Search.reduced(network, ENDS, Limits.none());

        assertThat(outcome.states()).isEqualTo(501);
        assertThat(outcome.witnesses())
                .singleElement()
                .isInstanceOfSatisfying(Witness.Starvation.class, starvation -> assertThat(starvation.recurring())
                        .hasSize(1000));
    }

    @Test
    void aQueueLetsItsWriterAndItsReaderRunApart() {
        Network network = Models.of(
                """
                WRITER = W[0], W[n:0..40] = (when (n < 40) make -> put -> W[n+1] | when (n == 40) finished -> W[n]).
                QUEUE = Q[0], Q[n:0..40] = (when (n < 40) put -> Q[n+1] | when (n > 0) take -> Q[n-1]).
                READER = (take -> use -> READER).
                ||ALL = (WRITER || QUEUE || READER).
                """);

        assertThat(Methods.STUBBORN.search(network, ENDS).states()).isEqualTo(161);
    }

    @Test
    void identicalClustersAreComposedOnce() {

        Outcome many = Methods.COMPOSITIONAL.search(Models.saga(400, 0), ENDS);

        assertThat(many.isComplete()).isTrue();
        assertThat(many.witnesses()).isEmpty();
        assertThat(many.states()).isLessThan(3000);
    }

    @Test
    void anErrorInOneOfAHundredCompensationsComesOutAsAShortRealRun() {
        Network network = Models.saga(100, 67);

        Outcome outcome = Methods.COMPOSITIONAL.search(network, ENDS);

        assertThat(outcome.witnesses()).singleElement().isInstanceOf(Witness.Failure.class);
        List<String> run = outcome.witnesses().get(0).run().labels();
        assertThat(run)
                .contains("ok.67", "stop")
                .endsWith("cancel.67", "twice.67")
                .hasSizeLessThan(20);
        Simulation simulation = new Simulation(network);
        assertThat(run.stream().filter(label -> !simulation.step(label))).containsExactly("twice.67");
    }

    @Test
    void theMethodIsChosenWithoutBeingTold() {
        assertThat(passes(Models.saga(100, 0), ENDS).states()).isLessThan(50_000);
    }

    @Test
    void manyIndependentDeadlocksEndInSeveralWitnessesAndTheSameOnEveryRun() {
        Network network = Models.branches(100, true);

        Outcome outcome = Search.reduced(network, ENDS, Limits.none());

        assertThat(outcome.isComplete()).isTrue();
        assertThat(outcome.states()).isLessThan(100_000);
        assertThat(outcome.witnesses()).hasSizeGreaterThan(5).allMatch(Witness.Deadlock.class::isInstance);
        assertThat(Search.reduced(network, ENDS, Limits.none())).isEqualTo(outcome);
    }

    @Test
    void theRunToAWatchedActionLeavesOutWhatDidNotCauseIt() {
        Outcome outcome =
                Search.reduced(Models.branches(50, false), new Question(Set.of("b.25.quit"), Map.of()), Limits.none());

        assertThat(outcome.witnesses().get(0).run().labels())
                .containsExactly("fork", "b.25.ask", "b.25.refuse", "b.25.no", "b.25.quit");
    }

    private static Outcome passes(Network network, Question question) {
        Outcome outcome = Search.reduced(network, question, Limits.none());
        assertThat(outcome.isComplete()).isTrue();
        assertThat(outcome.witnesses()).isEmpty();
        return outcome;
    }
}
