package org.choreogate.integration.gateway;

import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.start;

import java.util.ArrayList;
import java.util.List;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Acts;
import org.choreogate.integration.builder.Composition;

/** Versions of a shop and of the bank that it calls. Each is sound alone, and only some pairs fit. */
final class Shops {
    /** Opens, and then pays. */
    static final Composition SHOP = shop("shop");

    static final Composition BANK = new Composition()
            .process(
                    "bank", start("shop", "open"), reply("shop", "open"), receive("shop", "pay"), reply("shop", "pay"));

    /** Wants a signature before the payment, which {@link #SHOP} never sends. */
    static final Composition STRICT_BANK = new Composition()
            .process(
                    "bank",
                    start("shop", "open"),
                    reply("shop", "open"),
                    receive("shop", "sign"),
                    receive("shop", "pay"),
                    reply("shop", "pay"));

    /** Suits {@link #SHOP} and {@link #SIGNING_SHOP}. */
    static final Composition TOLERANT_BANK = new Composition()
            .process(
                    "bank",
                    start("shop", "open"),
                    reply("shop", "open"),
                    pick(
                            on("shop", "pay", reply("shop", "pay")),
                            on("shop", "sign", sequence(receive("shop", "pay"), reply("shop", "pay")))));

    static final Composition SIGNING_SHOP = new Composition()
            .process("shop", forClient(call("bank", "open"), send("bank", "sign"), call("bank", "pay")));

    /** Blocked wherever it goes. */
    static final Composition MUTE =
            new Composition().process("mute", start("client", "ask"), either(reply("client", "ask"), Acts.EMPTY));

    private Shops() {}

    static Composition shop(String name) {
        return new Composition().process(name, forClient(call("bank", "open"), call("bank", "pay")));
    }

    /** Takes so many payments between an opening and a closing. */
    static Composition bankFor(int payments) {
        List<Act> steps = new ArrayList<>(List.of(start("shop", "open"), reply("shop", "open")));
        for (int i = 0; i < payments; i++) {
            steps.addAll(List.of(receive("shop", "pay"), reply("shop", "pay")));
        }
        steps.addAll(List.of(receive("shop", "close"), reply("shop", "close")));
        return new Composition().process("bank", new Act.Sequence(steps));
    }

    /** Calls nobody. */
    static Composition loner(String name) {
        return new Composition().process(name, forClient());
    }

    /** The same processes in an archive with another digest. */
    static Composition marked(Composition composition, Object mark) {
        return composition.copy().file("mark.txt", mark.toString());
    }
}
