package org.choreogate.conformance.track;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.automata.Move;
import org.choreogate.conformance.automata.Standing;
import org.choreogate.conformance.contract.Contracts;
import org.choreogate.conformance.contract.Ledger;
import org.choreogate.conformance.contract.Tree;
import org.choreogate.conformance.model.Route;
import org.jspecify.annotations.Nullable;

/**
 * Judges events. One lock guards everything here; reading a message, which costs far more, happens outside it. Each
 * method adds what it finds to a list, so that the caller can pass that on once the lock is free.
 */
public sealed class Tracker permits Reporter {
    final Registry registry;
    final Options options;
    /** How many requests there have been. */
    long requests;

    final Consumer<Counter> count;

    /** What has become of a request: it was refused, or it is a call whose outcome must be told. */
    public record Admission(@Nullable Violation refusal, @Nullable Call call) {}

    public Tracker(Version version, Options options, Consumer<Counter> count) {
        this.options = options;
        this.count = count;
        registry = new Registry(options, count);
        registry.add(version, true);
    }

    /** The current version first, then those that conversations still follow. */
    public List<Version> versions() {
        return registry.versions;
    }

    public synchronized void update(Version version) {
        registry.add(version, true);
        registry.forgetSettledOfOldestVersions();
        registry.forgetUnusedVersions();
    }

    public synchronized long openConversations() {
        return registry.table.open.size;
    }

    /** Counts outside the lock, since a standing is immutable. */
    public List<Monitor.Running> running() {
        Map<Version, List<Standing>> standings = new LinkedHashMap<>();
        synchronized (this) {
            for (int slot : registry.table.open.slots()) {
                Conversation open = registry.table.likeness(slot);
                if (open.standing != null) {
                    standings
                            .computeIfAbsent(open.version, key -> new ArrayList<>())
                            .add(open.standing);
                }
            }
        }
        List<Monitor.Running> running = new ArrayList<>();
        standings.forEach((version, all) -> all.stream()
                .flatMap(Standing::unfinishedProcesses)
                .collect(Collectors.groupingBy(process -> process, TreeMap::new, Collectors.counting()))
                .forEach((process, count) -> running.add(new Monitor.Running(version.model, process, count))));
        return running;
    }

    /** Notes a request that may be one of any of these routes, and of any conversation. */
    public synchronized void miss(Collection<String> routes) {
        routes.forEach(route -> registry.strays(route).keyless = requests);
    }

    /** @param version one that has the event's route */
    public synchronized Admission request(Version version, Event event, Tree tree, List<Violation> findings) {
        expire(event.time(), findings);
        return begin(version, event, tree, findings);
    }

    final Admission begin(Version version, Event event, Tree tree, List<Violation> findings) {
        requests++;
        Conversation known = registry.find(event, null);
        boolean restarts = known != null && restarts(known, version, event);
        if (known != null && !restarts && known.version.number(event.route()) < 0) {
            count.accept(Counter.MESSAGES_UNTRACKED);
            return new Admission(null, null);
        }
        Judgement judgement = known == null || restarts ? first(version, event, known) : next(known, event);
        judgement.avoid(options.exactOrder());
        Conversation conversation = judgement.conversation;
        Call call = new Call(conversation, Move.route(judgement.move));
        Contracts contracts = conversation.version.contracts(call.route);
        if (contracts != null) {
            Contracts.Call held = contracts.newCall();
            call.contracts = held;
            judgement.keep(held, ledger -> held.request(ledger, tree));
        }
        findings.addAll(judgement.findings);
        if (options.enforce() && judgement.refusal != null) {
            return new Admission(judgement.refusal, null);
        }
        if (known != null && restarts) {
            registry.drop(known);
        }
        admit(call, judgement, event, conversation == known);
        return new Admission(null, call);
    }

    /** Whether the request begins a new conversation under the key of one that has ended. */
    private static boolean restarts(Conversation known, Version version, Event event) {
        return known.standing != null
                && known.calls.isEmpty()
                && !known.isOpen()
                && version.composition.onlyStarts(version.number(event.route()));
    }

    private Judgement first(Version version, Event event, @Nullable Conversation earlier) {
        int route = version.number(event.route());
        int move = Move.of(route, Move.REQUEST);
        // An earlier conversation that only may have ended must be allowed to go on beside the new one.
        Standing unspent =
                earlier == null || earlier.standing == null || earlier.standing.isSpent() ? null : earlier.standing;
        Standing standing = unspent != null && earlier != null && earlier.version == version
                ? version.composition.after(unspent, move)
                : version.composition.begin(route);
        Conversation conversation =
                new Conversation(version, requests, standing == null ? Ledger.UNKNOWN : Ledger.FRESH);
        conversation.replayable = unspent == null;
        if (standing != null) {
            conversation.scenarios = version.prohibitions.start;
        }
        conversation.keys =
                event.keys().isEmpty() ? List.of() : List.of(event.keys().get(0));
        Judgement judgement = new Judgement(conversation, move, event.time());
        judgement.assume(standing);
        refuseIfNeverTaken(judgement, event);
        return judgement;
    }

    private Judgement next(Conversation conversation, Event event) {
        int route = conversation.version.number(event.route());
        Judgement judgement = new Judgement(conversation, Move.of(route, Move.REQUEST), event.time());
        if (conversation.version.composition.concerns(route)) {
            boolean isFromProcess = !conversation.version.route(route).senders().isEmpty();
            judgement.conform(options.exactOrder(), options.ode() && event.addressed() && isFromProcess);
        }
        refuseIfNeverTaken(judgement, event);
        return judgement;
    }

    static void refuseIfNeverTaken(Judgement judgement, Event event) {
        Version version = judgement.conversation.version;
        int route = Move.route(judgement.move);
        if (version.route(route).served() && !version.composition.concerns(route)) {
            judgement.report(new Wording(judgement.conversation, event.time()).unexpected(judgement.move), true);
        }
    }

    private void admit(Call call, Judgement judgement, Event event, boolean wasKnown) {
        Conversation conversation = call.conversation;
        Version version = conversation.version;
        Route route = version.route(call.route);
        boolean wasFollowed = conversation.standing != null;
        if (route.signature().hasReply()) {
            conversation.calls = Conversation.plus(conversation.calls, call);
            if (route.deadline() != null) {
                call.timer = registry.deadlines.start(
                        conversation,
                        call.route,
                        true,
                        event.time() + route.deadline().millis());
            }
        }
        judgement.commit(count);
        Strays strays = version.strays.get(call.route);
        boolean begins = !wasKnown && conversation.standing != null;
        if (begins) {
            count.accept(Counter.CONVERSATIONS_STARTED);
        }
        if (wasFollowed) {
            strays.proven |= event.hasProperties();
            if (options.enforce()) {
                version.noteAddressing(route, event.addressed());
            }
        } else if (!begins && conversation.ledger.isUnknown()) {
            count.accept(Counter.MESSAGES_UNTRACKED);
            if (event.hasProperties()) {
                strays.foreign = requests;
            } else {
                strays.keyless = requests;
            }
        }
        registry.deadlines.follow(judgement, event.time());
        registry.store(conversation, event);
    }

    /** @return the finding for which enforcement stops the answer */
    public synchronized @Nullable Violation outcome(Call call, Event event, Tree tree, List<Violation> findings) {
        expire(event.time(), findings);
        return end(call, event, tree, findings);
    }

    final @Nullable Violation end(Call call, Event event, Tree tree, List<Violation> findings) {
        if (call.timer != null) {
            registry.deadlines.cancel(call.timer);
        }
        Conversation whole = registry.table.current(call.conversation);
        boolean isGone = whole.queue == null && !whole.keys.isEmpty();
        Conversation conversation = isGone ? whole : Objects.requireNonNull(registry.find(event, whole));
        conversation.calls = Conversation.minus(conversation.calls, call);
        if (conversation.version != call.conversation.version) {
            return null;
        }
        if (isGone) {
            conversation.standing = null;
        }
        Judgement judgement = judge(conversation, call, event, tree);
        findings.addAll(judgement.findings);
        Violation refusal = options.enforce() ? judgement.refusal : null;
        if (refusal != null) {
            // The caller gets a fault in the answer's place, and the contracts' state stays as it was.
            judgement = new Judgement(conversation, Move.of(call.route, Move.FAILURE), event.time());
            judgement.conform(true, false);
        }
        judgement.commit(count);
        if (!isGone) {
            registry.deadlines.follow(judgement, event.time());
            registry.store(conversation, event);
        }
        return refusal;
    }

    final Judgement judge(Conversation conversation, Call call, Event event, Tree tree) {
        Judgement judgement = new Judgement(conversation, conversation.version.move(call.route, event), event.time());
        if (call.underWay && conversation.standing != null) {
            judgement.assume(conversation.version.composition.arrived(conversation.standing, judgement.move));
        } else {
            judgement.conform(
                    options.exactOrder(), options.ode() && !conversation.version.isAnsweredPlainly(call.route));
        }
        judgement.avoid(options.exactOrder());
        Contracts.Call held = call.contracts;
        if (held != null) {
            judgement.keep(held, ledger -> held.outcome(ledger, event, tree));
        }
        return judgement;
    }

    private void expire(long time, List<Violation> findings) {
        for (Deadlines.Timer timer = registry.deadlines.expired(time);
                timer != null;
                timer = registry.deadlines.expired(time)) {
            lapse(timer, findings);
        }
    }

    final void lapse(Deadlines.Timer timer, List<Violation> findings) {
        Conversation conversation = timer.conversation();
        boolean mayHaveCome = conversation.version.strays.get(timer.route()).mayBelongTo(conversation);
        if (timer.isOvertaken()) {
            // What was taken to be under way has not come, so the move before it was wrong after all.
            boolean isUnclear =
                    mayHaveCome || conversation.hasForgottenMoves() || conversation.version.mayBeDirect(timer.route());
            if (conversation.standing != null && !isUnclear) {
                findings.add(new Wording(conversation, timer.due()).premature(timer));
            } else if (conversation.standing != null && !conversation.degraded) {
                conversation.degraded = true;
                count.accept(Counter.CONVERSATIONS_UNJUDGED);
            }
            conversation.standing = null;
            conversation.timers.stream().filter(other -> !other.isReply()).forEach(registry.deadlines::cancel);
        } else if (timer.isReply() || (!mayHaveCome && Deadlines.isMissed(timer))) {
            conversation.overdue = true;
            findings.add(new Wording(conversation, timer.due()).overdue(timer));
        }
        if (conversation.queue == registry.table.open && !conversation.isOpen()) {
            registry.table.touch(conversation);
        }
    }

    /**
     * Reports what is overdue, and evicts some of the conversations that have been silent for too long.
     *
     * @param ending whether the traffic is over, so that every conversation goes
     * @return whether there may be more to evict
     */
    public synchronized boolean sweep(long time, boolean ending, List<Violation> findings) {
        expire(time, findings);
        long before = ending ? Long.MAX_VALUE : time - options.idleTimeout().toMillis();
        int room = 1_000;
        for (Table.Queue queue : List.of(registry.table.open, registry.table.settled)) {
            for (Conversation oldest = queue.oldest();
                    oldest != null && oldest.lastSeen < before && room > 0;
                    oldest = queue.oldest()) {
                room--;
                oldest.timers.stream().filter(Deadlines.Timer::isOvertaken).forEach(timer -> lapse(timer, findings));
                if (oldest.standing != null && !oldest.standing.canEnd() && !oldest.overdue) {
                    findings.add(new Wording(oldest, time)
                            .unfinished(
                                    oldest.standing, ending ? "the traffic ended" : "the conversation fell silent"));
                }
                if (ending) {
                    registry.drop(oldest);
                } else {
                    registry.evict(oldest);
                }
            }
        }
        registry.forgetUnusedVersions();
        return room == 0;
    }
}
