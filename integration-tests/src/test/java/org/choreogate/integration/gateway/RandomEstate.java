package org.choreogate.integration.gateway;

import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.start;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Acts;
import org.choreogate.integration.builder.Composition;

/** Processes named {@code p0}, {@code p1} and so on, which call later ones, and ever new versions of them. */
public final class RandomEstate {
    private final Random random;

    /** For each caller and later provider: 0 for no call, 1 for a request, 2 for a job with a callback. */
    private final int[][] styles;

    public RandomEstate(Random random, int processes) {
        this.random = random;
        styles = new int[processes][processes];
        for (int provider = 2; provider < processes; provider++) {
            for (int callers = 1 + random.nextInt(2); callers > 0; callers--) {
                styles[random.nextInt(provider)][provider] = 1 + random.nextInt(2);
            }
        }
    }

    public Composition version(int process) {
        return new Composition().process("p" + process, body(process));
    }

    /** Now and then it skips a callback, or a caller waits for two. */
    private Act body(int process) {
        List<Act> work = new ArrayList<>(List.of(Acts.EMPTY));
        for (int provider = 0; provider < styles.length; provider++) {
            String other = "p" + provider;
            if (styles[process][provider] == 1) {
                work.add(call(other, "ask"));
            } else if (styles[process][provider] == 2) {
                work.addAll(List.of(send(other, "job"), receive(other, "done")));
                if (random.nextInt(6) == 0) {
                    work.add(receive(other, "done"));
                }
            }
        }
        Act body = new Act.Sequence(work);
        List<Act.On> starts = new ArrayList<>();
        for (int caller = 0; caller < styles.length; caller++) {
            String other = "p" + caller;
            if (styles[caller][process] == 1) {
                starts.add(new Act.On(start(other, "ask"), sequence(body, reply(other, "ask"))));
            } else if (styles[caller][process] == 2) {
                Act done = random.nextInt(4) == 0 ? either(send(other, "done"), Acts.EMPTY) : send(other, "done");
                starts.add(new Act.On(start(other, "job"), sequence(body, done)));
            }
        }
        return starts.isEmpty() ? forClient(body) : pick(starts.toArray(Act.On[]::new));
    }
}
