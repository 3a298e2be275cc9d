package org.choreogate.conformance.track;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.automata.Composition;
import org.choreogate.conformance.automata.Move;
import org.choreogate.conformance.automata.Standing;
import org.choreogate.conformance.contract.Breach;
import org.choreogate.conformance.contract.Contracts;
import org.choreogate.conformance.contract.Ledger;
import org.choreogate.conformance.model.Route;
import org.jspecify.annotations.Nullable;

/** What one message means for a conversation. Nothing changes until it is committed, so it can be refused. */
final class Judgement {
    final Conversation conversation;
    final int move;
    final List<Violation> findings = new ArrayList<>(0);

    /** The finding for which enforcement stops the message. */
    @Nullable
    Violation refusal;

    /** What is under way, if the move is right only by that or something was under way before. */
    @Nullable
    Overtaking overtaking;

    private final long time;
    private @Nullable Standing standing;
    private Ledger ledger;
    private int[] scenarios;
    private @Nullable Call overtaken;
    private boolean excused;
    /** Whether the engine may have reordered or hidden what came before the move. */
    private boolean isLoose;

    Judgement(Conversation conversation, int move, long time) {
        this.conversation = conversation;
        this.move = move;
        this.time = time;
        standing = conversation.standing;
        ledger = conversation.ledger;
        scenarios = conversation.scenarios;
    }

    void assume(@Nullable Standing after) {
        standing = after;
    }

    /**
     * Holds the move to the model, if the conversation is judged.
     *
     * @param mayBeOdes whether Apache ODE may have sent it, which on live traffic explains more
     */
    void conform(boolean exactOrder, boolean mayBeOdes) {
        Standing before = conversation.standing;
        if (before == null) {
            return;
        }
        Composition composition = conversation.version.composition;
        standing = composition.after(before, move);
        for (int i = 0; i < conversation.calls.size() && standing == null && !exactOrder; i++) {
            Call call = conversation.calls.get(i);
            standing =
                    call.underWay ? null : composition.after(composition.withAnswerUnderWay(before, call.route), move);
            overtaken = standing == null ? null : call;
        }
        isLoose = !exactOrder && mayBeOdes;
        boolean awaits = conversation.awaitsOvertaken();
        excused = standing == null && !awaits && isExplainedByStrays();
        if (awaits || (standing == null && !excused && isLoose)) {
            overtaken = null;
            boolean mayBeLate =
                    awaits || Move.kind(move) != Move.REQUEST || time - conversation.lastSeen <= Overtaking.PATIENCE;
            overtaking = Overtaking.explain(conversation, before, move, mayBeLate, isLoose)
                    .orElse(null);
            standing = overtaking == null ? null : overtaking.standing();
            // Without the whole history, a late request cannot be told from a wrong one.
            boolean isUnclear =
                    isLoose && mayBeLate && Move.kind(move) == Move.REQUEST && conversation.hasForgottenMoves();
            excused = standing == null && (isUnclear || (awaits && isExplainedByStrays()));
        }
        if (standing == null && !excused) {
            report(new Wording(conversation, time).unexpected(move), true);
        }
    }

    /** Whether the conversation would be right if messages that could not be placed, or were not seen, were its own. */
    private boolean isExplainedByStrays() {
        BitSet missing = missingRoutes(conversation, Move.route(move), isLoose);
        if (missing.isEmpty() || !conversation.replayable) {
            return !missing.isEmpty();
        }
        Composition lenient = conversation.version.lenient(missing);
        Standing replayed = lenient.begin(Move.route(conversation.history[0]));
        for (int i = 1; i < conversation.history.length && replayed != null; i++) {
            replayed = lenient.after(replayed, conversation.history[i]);
        }
        return replayed == null || lenient.after(replayed, move) != null;
    }

    /** The routes, in the part of the deployment that one route is in, on which a message may have been missed. */
    static BitSet missingRoutes(Conversation conversation, int route, boolean orDirect) {
        Version version = conversation.version;
        BitSet missing = new BitSet();
        for (int other = 0; other < version.strays.size(); other++) {
            Route candidate = version.route(other);
            boolean isDirect =
                    orDirect && candidate.service() != version.route(route).service() && version.mayBeDirect(other);
            missing.set(
                    other,
                    (isDirect || version.strays.get(other).mayBelongTo(conversation))
                            && candidate.scope().equals(version.route(route).scope())
                            && !candidate.unobserved()
                            && !candidate.signature().lacksKeys());
        }
        return missing;
    }

    /** Holds the move to the negative scenarios. One that is out of order already has its finding. */
    void avoid(boolean exactOrder) {
        if (scenarios.length == 0) {
            return;
        }
        Version version = conversation.version;
        Route route = version.route(Move.route(move));
        String sender = Move.kind(move) == Move.REQUEST ? route.caller() : route.provider();
        Prohibitions prohibitions = version.prohibitions;
        scenarios = prohibitions.after(scenarios, move, broken -> {
            BitSet unsure = missingRoutes(conversation, Move.route(move), isLoose);
            if (overtaking != null) {
                overtaking.requestRoutes().forEach(unsure::set);
            }
            // An answer that the same sender gave earlier may still be on its way.
            conversation.calls.stream()
                    .filter(call ->
                            !exactOrder && version.route(call.route).provider().equals(sender))
                    .filter(call -> prohibitions.isPermittedAfter(
                            conversation.scenarios, Move.of(call.route, Move.RESPONSE), move, broken))
                    .forEach(call -> unsure.set(call.route));
            if (findings.isEmpty() && !prohibitions.heeds(broken, unsure)) {
                report(new Wording(conversation, time).forbidden(move, prohibitions.name(broken)), true);
            }
        });
    }

    /** Holds the message to its contracts. One that is out of order already has its finding. */
    void keep(Contracts.Call contracts, UnaryOperator<Ledger> step) {
        ledger = step.apply(
                conversation.version.mayHaveMissedUpdate(conversation, Move.route(move)) ? Ledger.UNKNOWN : ledger);
        List<Breach> breaches = contracts.takeBreaches();
        if (findings.isEmpty()) {
            breaches.forEach(breach -> report(new Wording(conversation, time).breach(breach, move), breach.refuses()));
        }
    }

    void report(Violation finding, boolean refuses) {
        findings.add(finding);
        refusal = refusal == null && refuses ? finding : refusal;
    }

    void commit(Consumer<Counter> count) {
        conversation.standing = standing == null ? null : conversation.version.share(standing);
        conversation.ledger = ledger;
        conversation.scenarios = scenarios;
        conversation.lastSeen = time;
        conversation.record(move);
        if (overtaken != null) {
            overtaken.underWay = true;
            conversation.replayable = false;
        }
        if (overtaking != null) {
            overtaking.mark(conversation.calls);
            conversation.replayable = false;
        }
        if (!conversation.degraded && (excused || (standing != null && !standing.isKnown()))) {
            conversation.degraded = true;
            count.accept(Counter.CONVERSATIONS_UNJUDGED);
        }
        boolean awaits = overtaking == null
                ? conversation.awaitsOvertaken()
                : !overtaking.requestRoutes().isEmpty();
        if (!conversation.completed
                && standing != null
                && standing.canEnd()
                && conversation.calls.isEmpty()
                && !awaits) {
            conversation.completed = true;
            count.accept(Counter.CONVERSATIONS_COMPLETED);
        }
    }
}
