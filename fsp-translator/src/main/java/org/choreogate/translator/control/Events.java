package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Handlers;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Timer;
import org.choreogate.connector.Cell;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.plan.Count;
import org.choreogate.translator.plan.Port;
import org.choreogate.translator.plan.Sizes;

/**
 * A scope with event handlers. The body and each handler run as threads. When the body ends it closes the handlers:
 * those that listen end at once, and those that are running finish first.
 */
final class Events {
    private final Activity.Scope scope;
    private final Context context;
    private final Instance instance;
    private final Fork fork;
    private final Cell<Boolean> open;
    private final String close;

    /** One copy of a handler. It is free in the states {@code idle}. */
    private record Listener(Strand strand, BitSet idle, int retired, Optional<Exchange> exchange) {}

    /** Translates what one copy does for one event, from {@code from} to {@code done}. */
    private interface Handler {
        Optional<Exchange> translate(Context inside, int from, int done, Consumer<String> guard);
    }

    Events(Activity.Scope scope, Context context, int next) {
        this.scope = scope;
        this.context = context;
        instance = context.instance();
        fork = new Fork(context, "events", scope.header(), next);
        open = instance.cell(
                "LISTENING", "Whether the scope in " + scope.header().position() + " takes events.", false);
        close = instance.label("close");
        open.set(fork.start, true);
        open.reset(close);
        open.reset(fork.join);
    }

    int translate() {
        fork.branch("The body of the scope", inside -> {
            int closing = inside.strand().state("CLOSE");
            inside.strand().machine.add(closing, close, Strand.REST);
            return Activities.translate(scope.body(), inside, closing);
        });
        scope.handlers().events().forEach(this::onEvent);
        scope.handlers().alarms().forEach(this::onAlarm);
        return fork.entry;
    }

    private void onEvent(Handlers.OnEvent event) {
        Message message = event.message();
        Port port = Port.of(message);
        copies(
                event.scope(),
                message.operation().name(),
                message.position(),
                instance.receiving.isOpen(port) && !instance.build.setting.monitored(),
                () -> instance.receiving.waitingMessages(port),
                instance.build.cast.demand(instance.outline, port),
                (inside, from, done, guard) -> {
                    ScopeRun run = ScopeRun.ofConcurrent(event.scope(), inside.later(), Optional.of(message));
                    int entry = inside.strand().arrive(event.scope(), run.translate(done, done));
                    Receiver receiver = new Receiver(inside.with(run.names), scope, message, from, entry, guard);
                    return instance.receiving.add(receiver);
                });
    }

    private void onAlarm(Handlers.OnAlarm alarm) {
        Timer timer = alarm.timer();
        Handler firing = (inside, from, done, guard) -> {
            String label = Race.fire(timer, inside, from, Activities.translate(alarm.scope(), inside.later(), done));
            inside.decide(label, "has an alarm go off", Optional.empty(), timer.position());
            guard.accept(label);
            inside.build().map.marks().addEvent(label);
            return Optional.empty();
        };
        if (alarm.repeats()) {
            copies(
                    alarm.scope(),
                    "alarm",
                    timer.position(),
                    false,
                    () -> List.of(label -> {}),
                    Count.REPEATEDLY,
                    (inside, from, done, guard) -> firing.translate(inside.later(), from, done, guard));
            return;
        }
        fork.branch("An alarm of the scope", inside -> {
            int listening = listening(inside, timer.position());
            firing.translate(inside, listening, Strand.REST, label -> {});
            return first(inside, resume(inside.strand(), listening));
        });
    }

    /**
     * Adds as many threads for a handler as may run at once.
     *
     * @param arrivals the ways in which an event can be at hand
     * @param isPatient whether the sender repeats a request only once the first is answered
     */
    private void copies(
            Activity.Scope body,
            String name,
            Position position,
            boolean isPatient,
            Supplier<List<Consumer<String>>> arrivals,
            Count demand,
            Handler handler) {
        Resource resource = Sizes.resource(Resource.Kind.RUNNING_HANDLERS, instance.process, name, position, demand);
        boolean keepsRounds = new Repeats(instance, body, body).countsEvents();
        List<Listener> listeners = new ArrayList<>();
        Consumer<String> answered = label -> listeners.forEach(listener ->
                listener.exchange().filter(exchange -> isPatient).ifPresent(exchange -> exchange.requireClosed(label)));
        for (Region region : context.region().copies(body, body, instance.build.bounds.of(resource), false)) {
            List<Listener> earlier = List.copyOf(listeners);
            Consumer<String> inTurn = label -> earlier.forEach(
                    other -> other.strand().allow(label, state -> !other.idle().get(state)));
            fork.branch("A handler of " + name + " in the scope", inside -> {
                Strand strand = inside.strand();
                strand.restarts = true;
                int listening = listening(inside, position);
                int retired = keepsRounds ? listening(inside, position) : listening;
                int resume = resume(strand, listening);
                int done = resume;
                if (keepsRounds) {
                    int gate = strand.state("HANDLED");
                    int retire = resume(strand, retired);
                    region.unlessUsed(strand, gate, resume, () -> strand.edge(gate, "retire", retire));
                    done = gate;
                }
                int first = first(inside, resume);
                BitSet idle = new BitSet();
                IntStream.of(Strand.REST, first, resume, listening).forEach(idle::set);
                listeners.add(new Listener(
                        strand,
                        idle,
                        retired,
                        handler.translate(inside.with(region), listening, done, inTurn.andThen(answered))));
                return first;
            });
        }
        instance.build.at(Build.Phase.LIMITS, () -> {
            for (Consumer<String> busy : Occupancy.all(listeners.stream()
                    .map(listener -> ways(listener, keepsRounds))
                    .toList())) {
                for (Consumer<String> arrival : arrivals.get()) {
                    String label = instance.build.overflow(resource);
                    busy.andThen(arrival).andThen(answered).accept(label);
                    open.require(label, true);
                }
            }
        });
    }

    /** A copy is taken while it is busy, and for good once it holds something to compensate. */
    private static List<Consumer<String>> ways(Listener listener, boolean keepsRounds) {
        List<Consumer<String>> ways = new ArrayList<>(Occupancy.ofHandler(listener.strand(), listener.idle()));
        if (keepsRounds) {
            ways.add(label -> listener.strand().allow(label, state -> state == listener.retired()));
        }
        return ways;
    }

    /** A state that the closing of the scope ends. */
    private int listening(Context inside, Position position) {
        Strand strand = inside.strand();
        int state = inside.await("listen", "event handler", position);
        strand.machine.add(state, close, Strand.REST);
        strand.allow(close, other -> other != state);
        return state;
    }

    private int resume(Strand strand, int listening) {
        int state = strand.state("RESUME");
        open.require(strand.edge(state, "listen", listening), true);
        open.require(strand.edge(state, "retire", Strand.REST), false);
        return state;
    }

    /** Handlers around a start activity are enabled once the instance exists. */
    private int first(Context inside, int resume) {
        return instance.outline.leadsToStart(scope)
                ? inside.onceStarted(resume, scope.header().position())
                : resume;
    }
}
