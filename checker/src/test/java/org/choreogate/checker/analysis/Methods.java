package org.choreogate.checker.analysis;

import java.util.BitSet;
import java.util.Optional;
import org.choreogate.checker.lts.Network;

/** Each way to search, on its own, so that none hides behind another. */
enum Methods {
    UNREDUCED((findings, meter) -> Optional.of(new FullSearch(findings, meter, 3).run())),
    STUBBORN((findings, meter) -> {
        ReducedSearch search = new ReducedSearch(findings, meter, Trail.EMPTY);
        search.advance(Long.MAX_VALUE);
        return findings.goal.isDeadlocksOnly() ? Optional.empty() : Optional.of(search.fired());
    }),
    COMPOSITIONAL((findings, meter) -> compose(findings, meter, 1 << 24)),

    /** With so little work allowed that several parts are left for stubborn sets. */
    PARTLY_COMPOSITIONAL((findings, meter) -> compose(findings, meter, 256)),
    SCOUTED((findings, meter) -> {
        new Scout(findings, meter).advance(Long.MAX_VALUE);
        return new Strategy(findings, meter).run();
    }),
    AUTOMATIC((findings, meter) -> new Strategy(findings, meter).run());

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas have no state.
    private final Search.Method method;

    Methods(Search.Method method) {
        this.method = method;
    }

    private static Optional<BitSet> compose(Findings findings, Meter meter, long firstWork) {
        CompositionalSearch search = new CompositionalSearch(findings, meter);
        findings.allowDeadlocks(Findings.CAP);
        for (long work = firstWork; !search.advance(work); ) {
            work *= 2;
        }
        return Optional.empty();
    }

    Outcome search(Network network, Question question) {
        return search(network, question, Limits.none());
    }

    Outcome search(Network network, Question question, Limits limits) {
        return Search.by(method, network, question, limits);
    }
}
