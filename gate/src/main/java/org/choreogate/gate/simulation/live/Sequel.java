package org.choreogate.gate.simulation.live;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.choreogate.gate.simulation.run.Move;
import org.choreogate.gate.simulation.run.Walker;

/** What a run must do after the service has left the plan: take the messages that the partners have already sent. */
final class Sequel implements Walker.Duties {
    private final Signals signals;

    /** What the partners have sent and the run has not taken. */
    private final Map<Signal, Integer> pending = new HashMap<>();

    /** How many of those answer each request. */
    private final Map<Signal, Integer> answers = new HashMap<>();

    private final Set<Signal> refused;

    /** @param refused the requests that are not to be sent again */
    Sequel(Signals signals, List<Signal> history, Set<Signal> refused) {
        this.signals = signals;
        this.refused = refused;
        history.stream().filter(signal -> !signal.isFromService()).forEach(signal -> count(signal, 1));
    }

    private void count(Signal signal, int change) {
        pending.merge(signal, change, Integer::sum);
        if (!signal.isRequest()) {
            answers.merge(signal.request(), change, Integer::sum);
        }
    }

    @Override
    public boolean demands(Move move) {
        return signals.of(move)
                .filter(signal -> pending.getOrDefault(signal, 0) > 0)
                .isPresent();
    }

    @Override
    public boolean forbids(Move move) {
        return !demands(move)
                && signals.of(move)
                        .filter(signal -> refused.contains(signal)
                                || (!signal.isRequest() && answers.getOrDefault(signal.request(), 0) > 0))
                        .isPresent();
    }

    @Override
    public void played(Move move) {
        if (demands(move)) {
            count(signals.of(move).orElseThrow(), -1);
        }
    }
}
