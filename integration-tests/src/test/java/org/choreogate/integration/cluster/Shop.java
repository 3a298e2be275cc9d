package org.choreogate.integration.cluster;

import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.start;

import java.util.List;
import java.util.Random;
import org.choreogate.integration.builder.Composition;

/** A shop with its depot, an adviser beside them, and ways in which their conversations go. */
final class Shop {
    static final long LONGEST_DEADLINE = 20_000;

    static final String ORDER = "client>shop:order client<shop:order shop>depot:open";
    static final String BOOK = " depot>carrier:book depot<carrier:book";
    static final String SHIP = " depot>shop:shipped";
    static final String RIGHT = ORDER + BOOK + SHIP + " client>shop:keep";

    /** Each is wrong in whatever order its messages came. */
    static final List<String> WRONG =
            List.of(ORDER + BOOK + SHIP + SHIP, ORDER + BOOK + BOOK + SHIP, ORDER + SHIP, ORDER + " shop>depot:open");

    static final String UNADVISED = "client>adviser:ask";

    private Shop() {}

    /** @param deadlines as in {@code choreogate.yaml} */
    static Composition with(String deadlines) {
        return new Composition()
                .process(
                        "shop",
                        start("client", "order"),
                        reply("client", "order"),
                        send("depot", "open"),
                        receive("depot", "shipped"),
                        pick(on("client", "keep", EMPTY), on("client", "giveBack", EMPTY)))
                .process("depot", start("shop", "open"), call("carrier", "book"), send("shop", "shipped"))
                .process("adviser", start("client", "ask"), send("client", "advice"))
                .file("choreogate.yaml", "monitor: {deadlines: {" + deadlines + "}}");
    }

    /** Half of them are right. */
    static List<Script.Line> any(Random random, List<String> others) {
        int choice = random.nextInt(WRONG.size() + others.size());
        return Script.Line.parse(
                random.nextBoolean()
                        ? RIGHT
                        : choice < WRONG.size() ? WRONG.get(choice) : others.get(choice - WRONG.size()));
    }
}
