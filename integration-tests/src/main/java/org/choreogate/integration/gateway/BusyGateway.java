package org.choreogate.integration.gateway;

import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.choreogate.integration.builder.Composition;
import org.choreogate.routes.Gateway;
import org.choreogate.routes.GatewaySettings;
import org.choreogate.routes.flow.PerEnvironment;
import org.choreogate.routes.proxy.ProxyServer;
import org.choreogate.routes.traffic.TrafficSettings;

/**
 * A gateway that proxies one environment, which has been in use for long. Every process is a deployment: a shop calls
 * its own bank, and one ledger that all shops share. A till has a version for every three processes, and there are
 * three violations for each process.
 */
final class BusyGateway implements AutoCloseable {
    static final String ENVIRONMENT = "measured";
    private static final int RELEASE = 200;

    final Gateway gateway;
    final Api api;

    BusyGateway(Path data, Upstream upstream, int processes) throws IOException {
        gateway = Gateway.start(new GatewaySettings(
                ProxyServer.Listener.loopback(0),
                data,
                Optional.empty(),
                new GatewaySettings.Bounds(2, Duration.ofMinutes(10), 20_000_000, 32 << 20),
                new GatewaySettings.Outputs(PerEnvironment.NONE, false, List.of(), Optional.empty()),
                TrafficSettings.of(PerEnvironment.parse(List.of(upstream.address())))));
        api = Api.asAdmin(gateway.address(), data);
        try {
            fill(processes);
        } catch (RuntimeException e) {
            gateway.close();
            throw e;
        }
    }

    private void fill(int processes) {
        api.deploy(ENVIRONMENT, "till", till()).is(201);
        Caller caller = Caller.of(api, ENVIRONMENT, "till");
        IntStream.range(0, 3 * processes)
                .parallel()
                .forEach(key -> caller.converse("key" + key, 0, "open", "pay", "pay"));
        byte[] till = Api.zip(till());
        IntStream.range(1, processes / 3).parallel().forEach(version -> api.deploy(ENVIRONMENT, "till", till)
                .is(201));

        api.deploy(ENVIRONMENT, "ledger", GatewayBenchmark.ledger()).is(201);
        Map<String, byte[]> release = new HashMap<>();
        for (int number = 1; number < processes / 2; number++) {
            release.put("shop" + number, Api.zip(GatewayBenchmark.shop(number)));
            release.put("bank" + number, Api.zip(GatewayBenchmark.bank(number)));
            if (release.size() >= RELEASE || number == processes / 2 - 1) {
                api.release(ENVIRONMENT, release).is(201);
                release.clear();
            }
        }
    }

    private static Composition till() {
        return new Composition()
                .process(
                        "till",
                        start("shop", "open"),
                        reply("shop", "open"),
                        receive("shop", "pay"),
                        reply("shop", "pay"));
    }

    @Override
    public void close() {
        gateway.close();
    }
}
