package org.choreogate.conformance.track;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Outlet;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.automata.Move;
import org.choreogate.conformance.contract.Contracts;
import org.choreogate.conformance.contract.Ledger;
import org.choreogate.conformance.contract.Tree;
import org.jspecify.annotations.Nullable;

/**
 * The tracker of a node that sees only a part of the traffic. It passes events on and stores no conversation. Each call
 * is held to its contracts alone, like one of a conversation whose earlier calls are not known.
 */
public final class Reporter extends Tracker {
    /** It cannot tell which versions conversations still follow, and must go on recognising their operations. */
    private static final int KEPT_VERSIONS = 8;

    private final Outlet outlet;

    static final class Reported extends Call {
        private final Outlet.Outcome outcome;

        Reported(Conversation conversation, int route, Outlet.Outcome outcome) {
            super(conversation, route);
            this.outcome = outcome;
        }
    }

    private Reporter(Version version, Options options, Consumer<Counter> count, Outlet outlet) {
        super(version, options, count);
        this.outlet = outlet;
        registry.keptVersions = KEPT_VERSIONS;
    }

    public static Tracker of(Version version, Options options, Consumer<Counter> count, Outlet outlet) {
        return new Reporter(version, options, count, outlet);
    }

    @Override
    public synchronized void miss(Collection<String> routes) {
        if (!routes.isEmpty()) {
            outlet.miss(routes);
        }
    }

    @Override
    public synchronized Admission request(Version version, Event event, Tree tree, List<Violation> findings) {
        int route = version.number(event.route());
        Conversation alone = new Conversation(version, 0, Ledger.UNKNOWN);
        alone.keys = event.keys();
        Judgement judgement = new Judgement(alone, Move.of(route, Move.REQUEST), event.time());
        if (options.enforce()) {
            refuseIfNeverTaken(judgement, event);
        }
        Contracts contracts = version.contracts(route);
        Contracts.Call held = contracts == null ? null : contracts.newCall();
        if (held != null) {
            judgement.keep(held, ledger -> held.request(ledger, tree));
            judgement.commit(count);
        }
        findings.addAll(judgement.findings);
        if (options.enforce() && judgement.refusal != null) {
            return new Admission(judgement.refusal, null);
        }
        Call call = new Reported(alone, route, outlet.request(version.order(), route, event, payload(tree)));
        call.contracts = held;
        return new Admission(null, call);
    }

    @Override
    public synchronized @Nullable Violation outcome(Call call, Event event, Tree tree, List<Violation> findings) {
        Violation refusal = null;
        if (call.contracts != null) {
            Judgement judgement = judge(call.conversation, call, event, tree);
            findings.addAll(judgement.findings);
            refusal = options.enforce() ? judgement.refusal : null;
        }
        ((Reported) call)
                .outcome.tell(
                        refusal == null ? event : Event.of(event.route(), Event.Kind.FAILURE, event.time()),
                        payload(tree));
        return refusal;
    }

    /** Conversations that were restored would miss every message from now on, so they go without a finding. */
    @Override
    public synchronized boolean sweep(long time, boolean ending, List<Violation> findings) {
        return super.sweep(time, true, new ArrayList<>());
    }

    private @Nullable String payload(Tree tree) {
        return options.payloads() ? tree.text() : null;
    }
}
