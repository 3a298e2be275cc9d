package org.choreogate.integration.builder;

import static org.choreogate.integration.builder.Acts.COMPENSATE;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.linked;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.refuse;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.scope;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.serveUntil;
import static org.choreogate.integration.builder.Acts.start;

import java.util.ArrayList;
import java.util.List;

/** Compositions of one leading process and any number of partners. */
public enum Family {
    /** The leader calls every partner at once. */
    HUB,
    /** Each partner passes a job to the next, and reports back when that one has. */
    CHAIN,
    /** Each partner bids or passes, and each bid wins or loses. */
    BIDDING,
    /** The leader holds a session with each partner, of any number of calls. */
    SESSIONS,
    /** Each partner may refuse a reservation, which stops the others and releases those that were made. */
    SAGA,
    /** Each call is optional, and is linked to the fourth and the fifth after it. */
    LINKS;

    private static final String LEADER = "leader";

    public Composition sound(int size) {
        Composition composition = new Composition().process(LEADER, forClient(leader(size)));
        for (int i = 0; i < size; i++) {
            composition.process(name(i), partner(i, size));
        }
        return composition;
    }

    /** One partner may go on to wait for a message that is never sent. */
    public Composition broken(int size) {
        int i = 2 * size / 3;
        return sound(size).process(name(i), partner(i, size), either(receive(caller(i), "thanks"), EMPTY));
    }

    private Act leader(int size) {
        if (this == CHAIN) {
            return handOn(0);
        }
        List<String> links = new ArrayList<>();
        List<Act> branches = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            branches.add(this == LINKS ? withLinks(i, size, links) : dealing(name(i)));
        }
        Act all = new Act.Flow(links, branches);
        return this == SAGA ? scope(all).catchingAll(COMPENSATE) : all;
    }

    private Act dealing(String partner) {
        return switch (this) {
            case HUB -> call(partner, "price");
            case LINKS -> either(call(partner, "price"), EMPTY);
            case BIDDING ->
                sequence(
                        send(partner, "invite"),
                        pick(
                                on(partner, "bid", either(send(partner, "won"), send(partner, "lost"))),
                                on(partner, "pass", EMPTY)));
            case SESSIONS ->
                sequence(
                        send(partner, "begin"),
                        new Act.RepeatUntil(call(partner, "query"), Condition.Free.ADVICE),
                        send(partner, "end"));
            case SAGA -> scope(call(partner, "reserve")).undoneBy(call(partner, "release"));
            case CHAIN -> throw new AssertionError("The leader of a chain deals with one partner only");
        };
    }

    private Act withLinks(int i, int size, List<String> links) {
        Act.Linked step = linked(dealing(name(i))).joining(true, false);
        for (int distance = 4; distance <= 5; distance++) {
            if (i >= distance) {
                step = step.after(name(i - distance) + name(i));
            }
            if (i + distance < size) {
                links.add(name(i) + name(i + distance));
                step = step.before(name(i) + name(i + distance), Condition.Fixed.TRUE);
            }
        }
        return step;
    }

    private Act partner(int i, int size) {
        return switch (this) {
            case HUB, LINKS -> sequence(start(LEADER, "price"), reply(LEADER, "price"));
            case CHAIN ->
                sequence(start(caller(i), "job"), i + 1 < size ? handOn(i + 1) : EMPTY, send(caller(i), "finished"));
            case BIDDING -> {
                Act outcome = pick(on(LEADER, "won", EMPTY), on(LEADER, "lost", EMPTY));
                yield sequence(
                        start(LEADER, "invite"), either(sequence(send(LEADER, "bid"), outcome), send(LEADER, "pass")));
            }
            case SESSIONS ->
                sequence(
                        start(LEADER, "begin"),
                        serveUntil("open", on(LEADER, "query", reply(LEADER, "query")), on(LEADER, "end", EMPTY)));
            case SAGA ->
                pick(
                        new Act.On(
                                start(LEADER, "reserve"),
                                either(reply(LEADER, "reserve"), refuse(LEADER, "reserve", "soldOut"))),
                        new Act.On(start(LEADER, "release"), reply(LEADER, "release")));
        };
    }

    private static Act handOn(int next) {
        return sequence(send(name(next), "job"), receive(name(next), "finished"));
    }

    private String caller(int i) {
        return this == CHAIN && i > 0 ? name(i - 1) : LEADER;
    }

    private static String name(int i) {
        return "partner" + i;
    }
}
