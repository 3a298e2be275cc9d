package org.choreogate.integration.differential;

import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.flow;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.raise;
import static org.choreogate.integration.builder.Acts.refuse;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.scope;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.start;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Condition;
import org.choreogate.integration.builder.Terms;

/**
 * Random compositions of two or three processes. Most of each is a conversation that both sides keep, so that many
 * pass; faults, links and a little damage make many others block.
 */
public final class Generator {
    private final Random random;
    private final Dice dice;

    public Generator(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        dice = new Dice(random);
    }

    public Composition composition() {
        List<String> parties =
                switch (random.nextInt(8)) {
                    case 0, 1, 2 -> List.of("a");
                    case 3 -> List.of("a", "b", "c");
                    default -> List.of("a", "b");
                };
        Conversations conversations = new Conversations(dice);
        Piece piece = conversations.piece(Context.outermost(parties, 3 + random.nextInt(2)));
        List<Act> steps = new ArrayList<>();
        parties.stream().skip(1).forEach(party -> steps.add(send(party, "begin")));
        steps.add(parties.size() == 1 ? sequence(call(Conversations.SERVICE, "hello"), piece.of("a")) : piece.of("a"));

        Composition composition = new Composition().declare("a", "bank", "pay", "declined");
        Act leader = dice.oneIn(4)
                ? sequence(start("client", "run"), reply("client", "run"), new Act.Sequence(steps))
                : forClient(steps.toArray(Act[]::new));
        composition.process("a", finish(leader, "a", conversations));
        for (String party : parties.subList(1, parties.size())) {
            composition.process(party, finish(sequence(start("a", "begin"), piece.of(party)), party, conversations));
        }
        Set<String> served =
                composition.contracts().operations("a", Conversations.SERVICE).keySet();
        return served.isEmpty() ? composition : composition.process(Conversations.SERVICE, service(served));
    }

    private Act service(Set<String> operations) {
        List<Act.On> branches = new ArrayList<>();
        for (String operation : operations) {
            Act answer = reply("a", operation);
            Act trouble = dice.oneIn(4) ? raise("red") : refuse("a", operation, "busy");
            Act body = operation.equals("hello") ? answer : new Act.If(Condition.Free.UNKNOWN, answer, trouble);
            branches.add(new Act.On(start("a", operation), body));
        }
        return new Act.Pick(branches, Optional.empty());
    }

    private Act finish(Act process, String party, Conversations conversations) {
        Act body = Linker.addLinks(dice.oneIn(5) ? damage(process) : process, dice);
        if (!dice.oneIn(6)) {
            return body;
        }
        Piece handler = conversations.piece(Context.outermost(List.of(party), 1).inCatch(party, List.of()));
        return scope(body).catchingAll(handler.of(party));
    }

    /** Drops, doubles or reorders something after the start. */
    private Act damage(Act process) {
        return Terms.replace(process, 2 + random.nextInt(Terms.all(process).size() - 2), act -> {
            if (act instanceof Act.Sequence sequence) {
                List<Act> steps = new ArrayList<>(sequence.steps());
                Collections.shuffle(steps, random);
                return dice.oneIn(3) ? new Act.Flow(List.of(), steps) : new Act.Sequence(steps);
            }
            if (!Terms.children(act).isEmpty()
                    || (act instanceof Act.Invoke invoke && invoke.operation().equals("begin"))) {
                return act;
            }
            return dice.oneOf(
                    List.of(EMPTY, sequence(act, act), flow(act, act), new Act.If(Condition.Free.UNKNOWN, act, EMPTY)));
        });
    }
}
