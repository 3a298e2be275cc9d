package org.choreogate.integration.differential;

import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.EXIT;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.flow;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.pickOrAlarm;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.refuse;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.scope;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.serveUntil;
import static org.choreogate.integration.builder.Acts.set;

import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Condition;

/** Random stretches of conversation, each written for all of its parties at once. */
final class Conversations {
    static final String SERVICE = "service";

    private final Dice dice;
    private final Scopes scopes;

    Conversations(Dice dice) {
        this.dice = dice;
        scopes = new Scopes(dice, this);
    }

    Piece piece(Context context) {
        String one = dice.oneOf(context.parties());
        List<String> others =
                context.parties().stream().filter(party -> !party.equals(one)).toList();
        boolean simple = context.depth() <= 0 || (context.depth() < 3 && dice.oneIn(4));
        if (!others.isEmpty() && dice.below(simple ? 3 : 6) < 2) {
            String other = dice.oneOf(others);
            return simple
                    ? exchange(one, other)
                    : dialogue(one, other, context.deeper().among(one, other));
        }
        return simple ? Piece.by(one, basic(one, context)) : structure(one, context.deeper());
    }

    Act local(String party, Context context) {
        return piece(context.among(party)).of(party);
    }

    Act mark() {
        return send("log", dice.fresh("mark"));
    }

    private Act basic(String party, Context context) {
        List<Act> extras = context.extras().getOrDefault(party, List.of());
        if (!extras.isEmpty() && dice.oneIn(2)) {
            return dice.oneOf(extras);
        }
        if (dice.oneIn(context.guarded().contains(party) ? 4 : 16)) {
            return trouble(party);
        }
        return switch (dice.below(40) / 3) {
            case 0, 1, 2 -> set(dice.flag(), !dice.oneIn(4));
            case 3 -> dice.oneOf(List.of(EMPTY, Act.Basic.WAIT));
            case 13 -> EXIT;
            default -> mark();
        };
    }

    /** Something that faults, or may. */
    Act trouble(String party) {
        if (party.equals("a") && dice.oneIn(3)) {
            return dice.oneIn(2) ? call("bank", "pay") : call(SERVICE, "work");
        }
        Act thrown = new Act.Throw(dice.oneOf(Scopes.FAULTS), dice.oneOf(List.of(Act.Payload.values())));
        return dice.oneIn(2) ? thrown : new Act.If(dice.condition(), thrown, EMPTY);
    }

    private Piece structure(String party, Context context) {
        return switch (dice.below(16)) {
            case 0, 1, 2 -> Piece.combine(pieces(context), Act.Sequence::new);
            case 3, 4, 5, 6 -> Piece.combine(pieces(context), acts -> new Act.Flow(List.of(), acts));
            case 7 -> Piece.by(party, new Act.If(dice.condition(), local(party, context), local(party, context)));
            case 8 -> Piece.by(party, loop(local(party, context.repeated())));
            case 9 -> rounds(context);
            case 10 ->
                Piece.by(
                        party,
                        party.equals("a")
                                ? pickOrAlarm(
                                        on("client", dice.fresh("poke"), local(party, context)), local(party, context))
                                : scope(local(party, context)).onAlarm(local(party, context.repeated())));
            default -> scopes.around(party, context);
        };
    }

    List<Piece> pieces(Context context) {
        return Stream.generate(() -> piece(context))
                .limit(dice.oneIn(4) ? 3 : 2)
                .toList();
    }

    private Act loop(Act body) {
        Condition condition = dice.oneIn(3) ? dice.condition() : Condition.Free.UNKNOWN;
        return dice.oneIn(2) ? new Act.While(condition, body) : new Act.RepeatUntil(body, condition);
    }

    private Piece rounds(Context context) {
        Piece body = piece(context.deeper());
        Piece rounds = body;
        for (String party : new TreeSet<>(body.parts().keySet())) {
            Act.Scope scope = scope(body.of(party));
            rounds = rounds.with(
                    party,
                    new Act.ForEach(
                            2, dice.oneIn(3), context.compensable() && dice.oneIn(2) ? scope.undoneBy(mark()) : scope));
        }
        return rounds;
    }

    private Piece exchange(String one, String other) {
        String operation = dice.fresh("op");
        if (dice.oneIn(2)) {
            return Piece.by(one, call(other, operation))
                    .with(other, sequence(receive(one, operation), reply(one, operation)));
        }
        return Piece.by(one, send(other, operation))
                .with(other, dice.oneIn(4) ? pickOrAlarm(on(one, operation, EMPTY), mark()) : receive(one, operation));
    }

    private Piece dialogue(String one, String other, Context context) {
        String first = dice.fresh("op");
        String second = dice.fresh("op");
        switch (dice.below(5)) {
            case 0, 1 -> {
                Piece left = piece(context);
                Piece right = piece(context);
                Act choice = new Act.If(
                        dice.condition(),
                        sequence(send(other, first), left.of(one)),
                        sequence(send(other, second), right.of(one)));
                return Piece.by(one, choice)
                        .with(other, pick(on(one, first, left.of(other)), on(one, second, right.of(other))));
            }
            case 2 -> {
                Act answer = new Act.If(dice.condition(), reply(one, first), refuse(one, first, "no"));
                Act asking = dice.oneIn(4)
                        ? call(other, first)
                        : scope(call(other, first)).catching(other + ":no", mark());
                return Piece.by(one, asking).with(other, sequence(receive(one, first), local(other, context), answer));
            }
            case 3 -> {
                Act.On step = on(one, first, sequence(local(other, context.repeated()), reply(one, first)));
                return Piece.by(one, sequence(loop(call(other, first)), send(other, second)))
                        .with(other, serveUntil(dice.fresh("serving"), step, on(one, second, EMPTY)));
            }
            default -> {
                return events(one, other, context);
            }
        }
    }

    private Piece events(String one, String other, Context context) {
        String event = dice.fresh("event");
        String stop = dice.fresh("stop");
        boolean answered = !dice.oneIn(3);
        Act work = local(other, context.repeated().deeper());
        Act handler = !answered
                ? work
                : dice.oneIn(2) ? sequence(work, reply(one, event)) : sequence(reply(one, event), work);
        Act raising = new Act.Invoke(other, event, answered);
        Act all = dice.oneOf(List.of(raising, sequence(raising, raising), flow(raising, raising)));
        return Piece.by(one, sequence(all, send(other, stop)))
                .with(other, scope(sequence(receive(one, stop), mark())).onEvent(on(one, event, handler)));
    }
}
