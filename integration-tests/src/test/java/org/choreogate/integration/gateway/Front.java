package org.choreogate.integration.gateway;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A gateway or a proxy in a JVM of its own, before a bank that takes {@code open} and then {@code pay}.
 *
 * @param findings where the proxy writes them
 */
record Front(ServerProcess server, Caller bank, Path findings) implements AutoCloseable {
    static final String ENVIRONMENT = "production";
    static final String API = "/api/environments/" + ENVIRONMENT;

    enum Command {
        SERVE,
        PROXY
    }

    /** @param disk gets the gateway's data or the proxy's findings, while the log goes to the folder */
    static Front start(Command command, Path folder, Path disk, Upstream upstream, List<String> jvm, String... more)
            throws Exception {
        String[] options = Stream.concat(Stream.of("--upstream", upstream.address()), Stream.of(more))
                .toArray(String[]::new);
        Path log = folder.resolve("server.log");
        Path findings = disk.resolve("findings.jsonl");
        ServerProcess server = command == Command.SERVE
                ? new ServerProcess(disk.resolve("data"), log, jvm, options)
                : ServerProcess.proxy(Shops.BANK.writeTo(folder.resolve("bank")), log, findings, jvm, options);
        try {
            if (command == Command.PROXY) {
                return new Front(server, new Caller(server.address().resolve("/bank-shop/bank")), findings);
            }
            Api api = server.api();
            api.deploy(ENVIRONMENT, "bank", Shops.BANK).is(201);
            TestGateway.await("the bank is watched", () -> api.metric("choreogate_models_total", "") > 0);
            return new Front(server, Caller.of(api, ENVIRONMENT, "bank"), findings);
        } catch (Exception e) {
            server.close();
            throw e;
        }
    }

    /** A conversation with one finding. */
    void payTwice(String key) {
        bank.converse(key, 0, "open", "pay", "pay");
    }

    @Override
    public void close() {
        server.close();
    }
}
