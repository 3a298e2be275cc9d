package org.choreogate.checker.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.checker.lts.Network;
import org.junit.jupiter.api.Test;

class FullSearchTest {
    @Test
    void itCountsEveryStateAndTransition() {
        Outcome outcome = Methods.UNREDUCED.search(Models.server(10), Question.DEADLOCKS);

        assertThat(outcome.states()).isEqualTo(59_049 + 10 * 19_683);
        assertThat(Methods.UNREDUCED
                        .search(Models.diners(8), Question.DEADLOCKS)
                        .states())
                .isEqualTo(1_355_424);
    }

    @Test
    void statesWiderThanAWordAreCountedAlike() {
        Network network = Models.of(
                """
                RELAY(I=0) = (pass[I] -> pass[I+1] -> END).
                SOURCE = (pass[0] -> END).
                FLIP = (flip -> flop -> FLIP).
                ||ALL = (SOURCE || forall [i:0..99] RELAY(i) || f[1..9]:FLIP).
                """);

        Outcome outcome = Methods.UNREDUCED.search(network, Question.DEADLOCKS);

        assertThat(outcome.states()).isEqualTo(102 * 512);
        assertThat(outcome.transitions()).isEqualTo(102 * 512 * 9 + 101 * 512);
    }

    @Test
    void anyNumberOfThreadsGivesTheSameOutcomeWithShortestRuns() {
        Network network = Models.branches(6, true);
        Question question = new Question(Set.of("finished"), Map.of("end", Set.of("finished")));

        Outcome alone = withThreads(1, network, question, Limits.none());

        assertThat(alone.states()).isGreaterThan(100_000);
        assertThat(alone.witnesses().get(0)).isInstanceOf(Witness.Deadlock.class);
        assertThat(alone.witnesses().get(0).run().labels()).hasSize(1 + 6 * 2);
        assertThat(withThreads(2, network, question, Limits.none())).isEqualTo(alone);
        assertThat(withThreads(7, network, question, Limits.none())).isEqualTo(alone);
    }

    @Test
    void aCapOnStatesStopsAnyNumberOfThreadsAtTheSamePoint() {
        Limits limits = Limits.none().withStates(150_000);

        Outcome alone = withThreads(1, Models.diners(8), Question.DEADLOCKS, limits);

        assertThat(alone.stoppedBy()).contains(Limit.STATES);
        assertThat(withThreads(4, Models.diners(8), Question.DEADLOCKS, limits)).isEqualTo(alone);
    }

    private static Outcome withThreads(int threads, Network network, Question question, Limits limits) {
        return Search.by(
                (findings, meter) -> Optional.of(new FullSearch(findings, meter, threads).run()),
                network,
                question,
                limits);
    }
}
