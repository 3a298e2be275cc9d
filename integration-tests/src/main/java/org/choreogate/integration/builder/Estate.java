package org.choreogate.integration.builder;

import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.refuse;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.scope;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Path;

/** A checkout of many small, sound projects, each of three processes in a folder of its own. */
public final class Estate {
    private Estate() {}

    public static Path writeTo(Path folder, int processes) throws IOException {
        for (int i = 0; i < processes / 3; i++) {
            project("shop" + i, "bank" + i, "depot" + i).writeTo(folder.resolve("project" + i));
        }
        return folder;
    }

    private static Composition project(String shop, String bank, String depot) {
        Act delivery = sequence(send(depot, "ship"), receive(depot, "shipped"), send(depot, "close"));
        Act closing = pick(on(shop, "close", EMPTY), on(shop, "recall", EMPTY));
        return new Composition()
                .process(
                        shop,
                        forClient(
                                scope(sequence(call(bank, "charge"), delivery)).catching(bank + ":declined", EMPTY)))
                .process(bank, start(shop, "charge"), either(reply(shop, "charge"), refuse(shop, "charge", "declined")))
                .process(depot, start(shop, "ship"), call("carrier", "collect"), send(shop, "shipped"), closing);
    }
}
