package org.choreogate.integration.differential;

import static org.choreogate.integration.builder.Acts.scope;
import static org.choreogate.integration.builder.Acts.sequence;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.choreogate.integration.builder.Act;

/** Random scopes with handlers, round bodies that give those handlers something to do. */
final class Scopes {
    static final List<String> FAULTS = List.of("red", "blue");

    private final Dice dice;
    private final Conversations conversations;

    Scopes(Dice dice, Conversations conversations) {
        this.dice = dice;
        this.conversations = conversations;
    }

    Piece around(String party, Context context) {
        Context inside = (dice.oneIn(2) ? context : context.among(party)).inScope(party);
        boolean catches = !dice.oneIn(5);
        List<Act> targets = new ArrayList<>();
        Piece body = dice.oneIn(3) ? conversations.piece(inside) : work(party, inside, catches, targets);
        Context handling = context.among(party);
        Act.Scope scope = scope(body.of(party));
        if (catches) {
            scope = withCatches(scope, party, handling.inCatch(party, targets));
        }
        return body.with(party, withOtherHandlers(scope, party, handling, targets));
    }

    /** Some scopes that can be undone or terminated, in sequence or at once, and perhaps a fault. */
    private Piece work(String party, Context context, boolean faults, List<Act> targets) {
        List<Piece> pieces = new ArrayList<>();
        for (Piece piece : conversations.pieces(context.deeper())) {
            String name = dice.fresh("part");
            Act.Scope scope =
                    withOtherHandlers(scope(piece.of(party)).named(name), party, context.among(party), List.of());
            scope.compensation().ifPresent(handler -> targets.add(new Act.Compensate(Optional.of(name))));
            pieces.add(piece.with(party, scope));
        }
        Piece trouble = Piece.by(party, faults ? conversations.trouble(party) : conversations.mark());
        return Piece.combine(List.of(Piece.combine(pieces, this::group), trouble), this::group);
    }

    private Act group(List<Act> acts) {
        return dice.oneIn(2) ? new Act.Sequence(acts) : new Act.Flow(List.of(), acts);
    }

    private Act.Scope withCatches(Act.Scope scope, String party, Context context) {
        List<Optional<String>> names = new ArrayList<>(List.of(Optional.empty(), Optional.of("bpel:joinFailure")));
        FAULTS.forEach(fault -> names.add(Optional.of(fault)));
        Set<List<Object>> taken = new HashSet<>(Set.of(List.of(Optional.empty(), Act.Payload.NONE)));
        Act.Scope caught = scope;
        for (int i = dice.below(4); i > 0; i--) {
            Optional<String> name = dice.oneOf(names);
            Act.Payload payload = dice.oneIn(2) ? Act.Payload.NONE : dice.oneOf(List.of(Act.Payload.values()));
            if (taken.add(List.of(name, payload))) {
                caught = caught.catching(new Act.Catch(name, payload, handler(party, context)));
            }
        }
        return dice.oneIn(4) ? caught : caught.catchingAll(handler(party, context));
    }

    private Act.Scope withOtherHandlers(Act.Scope scope, String party, Context context, List<Act> targets) {
        Context handling = context.inHandler(party, targets);
        Act.Scope undone = context.compensable() && !dice.oneIn(3) ? scope.undoneBy(handler(party, handling)) : scope;
        return dice.oneIn(4) ? undone.onTermination(handler(party, handling)) : undone;
    }

    private Act handler(String party, Context context) {
        return dice.oneIn(2)
                ? conversations.mark()
                : sequence(conversations.mark(), conversations.local(party, context));
    }
}
