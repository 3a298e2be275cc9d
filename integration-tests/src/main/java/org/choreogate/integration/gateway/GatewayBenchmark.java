package org.choreogate.integration.gateway;

import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.camel.util.FileUtil;
import org.choreogate.integration.builder.Composition;

/**
 * Times one change in a small and in a large environment, each in a gateway of its own. Every process is a deployment:
 * a shop calls its own bank, and one ledger that all shops share.
 */
public final class GatewayBenchmark {
    private static final int SMALL = 30;
    private static final int WARM_UP = 100;
    private static final int ROUNDS = 100;

    private GatewayBenchmark() {}

    /** @param arguments the size of the large environment, 3000 if none */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        int large = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 3_000;
        Path folder = Files.createTempDirectory("gateway-benchmark");
        try (ServerProcess one = new ServerProcess(folder.resolve("small"), List.of("-Xmx1g"));
                ServerProcess other = new ServerProcess(folder.resolve("large"), List.of("-Xmx1g"))) {
            Api few = one.api();
            Api many = other.api();
            fill(few, "measured", SMALL);
            // The same work in another environment leaves both JVMs about equally warm.
            fill(few, "warming", Math.min(large, 1_000));
            fill(many, "measured", large);
            System.out.printf(
                    Locale.ROOT,
                    "| Change | Among %d processes | Among %,d | Ratio |%n|---|---|---|---|%n",
                    SMALL,
                    large);
            compare("`deploy` of a provider", "bank1", bank(1), few, many);
            compare("`deploy` of a caller of the shared provider", "shop1", shop(1), few, many);
            compare("`can-deploy` of a provider", "bank1?dry-run=true", bank(1), few, many);
        } finally {
            FileUtil.removeDir(folder.toFile());
        }
    }

    private static void fill(Api api, String environment, int processes) {
        api.deploy(environment, "ledger", ledger()).is(201);
        IntStream.range(1, processes).parallel().forEach(i -> api.deploy(
                        environment, (i % 2 == 0 ? "bank" : "shop") + i / 2, i % 2 == 0 ? bank(i / 2) : shop(i / 2))
                .is(201));
    }

    static Composition ledger() {
        return new Composition().process("ledger", start("shop", "book"), reply("shop", "book"));
    }

    /** The shops are namesakes to the ledger, so that all of them call its one service. */
    static Composition shop(int number) {
        return new Composition().process("shop", forClient(call("bank" + number, "charge"), call("ledger", "book")));
    }

    static Composition bank(int number) {
        return new Composition().process("bank" + number, start("shop", "charge"), reply("shop", "charge"));
    }

    /** The two gateways take turns, so that both meet the same noise. */
    private static void compare(String change, String name, Composition composition, Api few, Api many) {
        byte[] archive = Api.zip(composition);
        long[][] times = new long[2][ROUNDS];
        for (int round = -WARM_UP; round < ROUNDS; round++) {
            for (int side = 0; side < 2; side++) {
                long begun = System.nanoTime();
                Api.Answer answer = (side == 0 ? few : many).deploy("measured", name, archive);
                times[side][Math.max(0, round)] = System.nanoTime() - begun;
                if (answer.json().at("/stats/processes").asInt() != 3
                        || !answer.json().path("admitted").asBoolean()) {
                    throw new IllegalStateException("Not judged with its two partners: " + answer.body());
                }
            }
        }
        double small = median(times[0]);
        double large = median(times[1]);
        System.out.printf(Locale.ROOT, "| %s | %.1f ms | %.1f ms | %.2f |%n", change, small, large, large / small);
    }

    static double median(long[] nanoseconds) {
        Arrays.sort(nanoseconds);
        return nanoseconds[nanoseconds.length / 2] / 1e6;
    }
}
