package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.flow;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import org.choreogate.gate.api.Choreogate;
import org.choreogate.gate.result.Result;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds {@code --against}, which knows no partner, to what {@code check} says of real ones. */
class SubstitutionSoundnessTest {
    private static final int CASES = Integer.getInteger("substitution.cases", 60);

    private final Random random = new Random(Long.getLong("substitution.seed", 8));

    private enum Kind {
        TAKE,
        GIVE,
        SERVE,
        CALL,
        SEQUENCE,
        FLOW,
        /** The shop decides, and says which way by its first message. */
        CHOOSE,
        /** The partner decides. */
        OFFER
    }

    private record Term(Kind kind, int number, List<Term> parts) {}

    private Term term(int depth) {
        Kind kind = Kind.values()[depth == 0 ? random.nextInt(4) : 2 + random.nextInt(6)];
        return new Term(
                kind,
                random.nextInt(2),
                kind.compareTo(Kind.SEQUENCE) < 0 ? List.of() : List.of(term(depth - 1), term(depth - 1)));
    }

    private Term mutated(Term term) {
        List<Term> parts = term.parts();
        if (parts.isEmpty()) {
            return new Term(Kind.SEQUENCE, 0, List.of(term, term(0)));
        }
        int which = random.nextInt(2);
        return switch (random.nextInt(7)) {
            case 0 -> parts.get(which);
            case 1, 2 -> new Term(term.kind(), term.number(), List.of(parts.get(1), parts.get(0)));
            case 3, 4 -> new Term(term.kind() == Kind.FLOW ? Kind.SEQUENCE : Kind.FLOW, 0, parts);
            default -> new Term(term.kind(), term.number(), List.of(mutated(parts.get(0)), parts.get(1)));
        };
    }

    private static Act act(Term term, boolean isShop) {
        String other = isShop ? "buyer" : "shop";
        String name = term.kind().name().toLowerCase(Locale.ROOT) + term.number();
        Act[] parts = term.parts().stream().map(part -> act(part, isShop)).toArray(Act[]::new);
        boolean leads = isShop == Set.of(Kind.GIVE, Kind.CALL, Kind.CHOOSE).contains(term.kind());
        return switch (term.kind()) {
            case TAKE, GIVE -> leads ? send(other, name) : receive(other, name);
            case SERVE, CALL -> leads ? call(other, name) : sequence(receive(other, name), reply(other, name));
            case SEQUENCE -> sequence(parts);
            case FLOW -> flow(parts);
            case CHOOSE, OFFER ->
                leads
                        ? either(
                                sequence(send(other, name + "l"), parts[0]),
                                sequence(send(other, name + "r"), parts[1]))
                        : pick(on(other, name + "l", parts[0]), on(other, name + "r", parts[1]));
        };
    }

    private static Composition shop(Term term) {
        return new Composition().process("shop", start("buyer", "hello"), act(term, true));
    }

    private static Set<String> rulesWith(Term shop, Term buyer, Path folder) throws IOException {
        return Checks.rules(Checks.check(shop(shop)
                .process("buyer", forClient(send("shop", "hello"), act(buyer, false)))
                .writeTo(folder)));
    }

    @Test
    void aVersionThatIsCalledSafeWorksWithEveryPartnerThatTheOldOneWorkedWith(@TempDir Path folder)
            throws IOException, InterruptedException {
        int confirmed = 0;
        int refused = 0;
        for (int i = 0; i < CASES; i++) {
            Term old = new Term(random.nextBoolean() ? Kind.SEQUENCE : Kind.FLOW, 0, List.of(term(1), term(1)));
            Term now = mutated(old);
            Path here = folder.resolve("case" + i);
            Result compared = Choreogate.of(shop(now).writeTo(here.resolve("new")))
                    .against(shop(old).writeTo(here.resolve("old")))
                    .check();
            if (!Checks.rules(compared).isEmpty() || !compared.unfinished().isEmpty()) {
                refused++;
                continue;
            }
            for (int partner = 0; partner < 4; partner++) {
                Term buyer = partner == 0 ? old : mutated(old);
                if (rulesWith(old, buyer, here.resolve("before" + partner)).isEmpty()) {
                    confirmed++;
                    assertThat(rulesWith(now, buyer, here.resolve("after" + partner)))
                            .as("old %s%nnew %s%npartner %s", old, now, buyer)
                            .isEmpty();
                }
            }
        }
        assertThat(confirmed).isGreaterThan(CASES / 8);
        assertThat(refused).isGreaterThan(CASES / 8);
    }
}
