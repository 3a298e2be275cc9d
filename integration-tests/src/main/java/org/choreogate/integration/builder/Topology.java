package org.choreogate.integration.builder;

import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.flow;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pickOrAlarm;
import static org.choreogate.integration.builder.Acts.raise;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.refuse;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.scope;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.start;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Sound compositions of any size whose partners are linked in other ways than those of a {@link Family}. */
public enum Topology {
    /** The leader calls every partner at once, and each may consult the one service that its group of five shares. */
    SHARED_SERVICES,
    /** A token goes round all partners. Each waits for a receipt, and complains if an alarm fires first. */
    RING_WITH_ALARMS,
    /** Concurrent loops of faulting calls in nested scopes. A fault that gets out stops them all, and they may restart. */
    NESTED_FAULTS;

    private static final String LEADER = "leader";
    private static final int GROUP = 5;

    public Composition of(int size) {
        return switch (this) {
            case SHARED_SERVICES -> sharedServices(size);
            case RING_WITH_ALARMS -> ring(size);
            case NESTED_FAULTS -> nestedFaults(size);
        };
    }

    private static Composition sharedServices(int size) {
        Composition composition = new Composition().process(LEADER, forClient(all(size, i -> call(name(i), "price"))));
        for (int first = 0; first < size; first += GROUP) {
            String service = "tariff" + first / GROUP;
            List<Act.On> callers = new ArrayList<>();
            for (int i = first; i < Math.min(size, first + GROUP); i++) {
                composition.process(
                        name(i), start(LEADER, "price"), either(call(service, "rate"), EMPTY), reply(LEADER, "price"));
                callers.add(new Act.On(start(name(i), "rate"), reply(name(i), "rate")));
            }
            composition.process(service, new Act.Pick(callers, Optional.empty()));
        }
        return composition;
    }

    private static Composition ring(int size) {
        String last = name(size - 1);
        Composition composition = new Composition()
                .process(LEADER, forClient(pass(name(0)), receive(last, "token"), send(last, "receipt")));
        for (int i = 0; i < size; i++) {
            String previous = i == 0 ? LEADER : name(i - 1);
            composition.process(
                    name(i),
                    start(previous, "token"),
                    send(previous, "receipt"),
                    pass(i + 1 < size ? name(i + 1) : LEADER));
        }
        return composition;
    }

    private static Act pass(String next) {
        Act complaint = sequence(send("operator", "late"), receive(next, "receipt"));
        return sequence(send(next, "token"), pickOrAlarm(on(next, "receipt", EMPTY), complaint));
    }

    private static Composition nestedFaults(int size) {
        Act perhapsRethrow = either(Act.Basic.RETHROW, EMPTY);
        Act branches = all(size, i -> {
            Act audit = scope(either(raise("doubt"), EMPTY)).catchingAll(perhapsRethrow);
            return again(scope(flow(call(name(i), "reserve"), audit)).catchingAll(perhapsRethrow));
        });
        Composition composition = new Composition()
                .process(LEADER, forClient(again(scope(branches).catchingAll(EMPTY))));
        for (int i = 0; i < size; i++) {
            composition.process(
                    name(i),
                    start(LEADER, "reserve"),
                    either(reply(LEADER, "reserve"), refuse(LEADER, "reserve", "soldOut")));
        }
        return composition;
    }

    private static Act again(Act body) {
        return new Act.RepeatUntil(body, Condition.Free.ADVICE);
    }

    private static Act all(int size, IntFunction<Act> branch) {
        return new Act.Flow(List.of(), IntStream.range(0, size).mapToObj(branch).toList());
    }

    private static String name(int i) {
        return "partner" + i;
    }
}
