package org.choreogate.integration.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.choreogate.cli.Main;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Options;
import org.choreogate.cxf.MonitorFeature;
import org.choreogate.integration.live.Ledger.Entry;
import org.choreogate.integration.live.Servers.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints the tables of docs/proxy.md. The build does not run it. */
class ProxyBenchmark extends LiveFixture {
    /** Multiplies the warm-up, to show whether it is long enough. */
    private static final int PATIENCE = Integer.getInteger("patience", 1);

    private static final String NGINX = "nginx, which reads no SOAP";
    private static final String CAMEL = "Camel CXF, PAYLOAD mode, two XPaths";
    private static final String ANSWER = "<s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\"><s:Body>"
            + "<opened xmlns=\"urn:test:ledger\"><account>a</account><amount>5</amount></opened></s:Body></s:Envelope>";

    @TempDir
    Path folder;

    @Test
    void proxies() throws Exception {
        Servers servers = closing(new Servers(folder));
        Server backend = backend(servers);
        int camelPort = Cxf.freePort();
        Map<String, Server> sides = new LinkedHashMap<>();
        sides.put(
                NGINX,
                servers.nginx(
                        "auto",
                        "upstream backend { server 127.0.0.1:%d; keepalive 64; keepalive_requests 1000000000; }"
                                .formatted(backend.port()),
                        "proxy_pass http://backend; proxy_http_version 1.1; proxy_set_header Connection '';"));
        sides.put("Choreogate", proxy(servers, LEDGER, backend));
        sides.put("Choreogate with contracts", proxy(servers, withContracts(folder.resolve("ledger")), backend));
        sides.put(
                CAMEL,
                servers.java(
                        camelPort,
                        CamelPeer.class,
                        "http://127.0.0.1:" + camelPort + Cxf.PATH,
                        backend.origin() + Cxf.PATH));

        Load load = new Load(folder);
        StringBuilder table = new StringBuilder(
                """
                | Request | Proxy | Requests a second | Times nginx | Times Camel | 99th percentile | CPU a request |
                |---|---|--:|--:|--:|--:|--:|
                """);
        for (Map.Entry<String, Server> side : sides.entrySet()) {
            if (!side.getKey().equals(NGINX)) {
                load.warmUp(side.getValue(), PATIENCE * (side.getKey().equals(CAMEL) ? 45 : 12));
            }
        }
        rows(table, load, sides, 1000, 4);
        rows(table, load, sides, 100_000, 3);
        System.out.println(table);
        sides.values()
                .forEach(server -> assertThat(server.output()).as("findings").isEmptyFile());
    }

    private static void rows(StringBuilder table, Load load, Map<String, Server> sides, int bytes, int rounds)
            throws Exception {
        Map<String, Load.Figures> best = best(load, sides, bytes, rounds);
        best.forEach((name, figures) -> table.append(String.format(
                Locale.ROOT,
                "| %d KB | %s | %,.0f | %.2f | %.1f | %.1f ms | %,.0f µs |%n",
                bytes / 1000,
                name,
                figures.perSecond(),
                figures.perSecond() / best.get(NGINX).perSecond(),
                figures.perSecond() / best.get(CAMEL).perSecond(),
                figures.slowestPercentMillis(),
                figures.processorMicros())));
    }

    /** The sides take turns, and each shows its best round. */
    static Map<String, Load.Figures> best(Load load, Map<String, Server> sides, int bytes, int rounds)
            throws Exception {
        Map<String, Load.Figures> best = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (Map.Entry<String, Server> side : sides.entrySet()) {
                best.merge(
                        side.getKey(),
                        load.run(side.getValue(), bytes, 2),
                        (first, second) -> first.perSecond() >= second.perSecond() ? first : second);
            }
        }
        return best;
    }

    static Server backend(Servers servers) throws Exception {
        for (String program : List.of("nginx", "wrk")) {
            assertThat(Servers.installed(program))
                    .withFailMessage("The benchmark needs %s; on Debian, apt-get install nginx-light wrk.", program)
                    .isPresent();
        }
        return servers.nginx("1", "", "default_type text/xml; return 200 '" + ANSWER + "';");
    }

    static Server proxy(Servers servers, Path deployment, Server backend) throws Exception {
        int port = Cxf.freePort();
        return servers.java(
                port, Main.class, "proxy", deployment.toString(), "--port", "" + port, "--upstream", backend.origin());
    }

    /** The variants take turns call by call, so that whatever else the machine does falls on all alike. */
    @Test
    void feature() throws Exception {
        Cxf cxf = closing(new Cxf());
        MonitorFeature atEndpoint = closing(new MonitorFeature(monitor(plainFile, Options.DEFAULT)));
        MonitorFeature atClient = closing(new MonitorFeature(monitor(plainFile, Options.DEFAULT)));
        MonitorFeature contracts = closing(new MonitorFeature(monitor(contractsFile, Options.DEFAULT)));
        Style style = Style.SOAP_11;
        List<String> names = List.of(
                "None", "None, a second time", "On the endpoint", "On the client", "On the endpoint, with contracts");
        List<Ledger> ledgers = List.of(
                cxf.client(cxf.serve(style), style),
                cxf.client(cxf.serve(style), style),
                cxf.client(cxf.serve(style, atEndpoint), style),
                cxf.client(cxf.serve(style), style, atClient),
                cxf.client(cxf.serve(style, contracts), style));
        medianMicros(ledgers, "warm", PATIENCE * 30);
        double[] micros = medianMicros(ledgers, "timed", 8);

        StringBuilder table = new StringBuilder("| Feature | A call of 1 KB | Added |\n|---|--:|--:|\n");
        for (int side = 0; side < micros.length; side++) {
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %.0f µs | %+.1f%% |%n",
                    names.get(side),
                    micros[side],
                    100 * (micros[side] / micros[0] - 1)));
        }
        System.out.println(table);
        assertThat(findings).isEmpty();
        assertThat(atEndpoint.monitor().count(Counter.CONVERSATIONS_STARTED))
                .isPositive()
                .isEqualTo(atClient.monitor().count(Counter.CONVERSATIONS_STARTED));
    }

    private static double[] medianMicros(List<Ledger> ledgers, String prefix, int seconds) throws Ledger.Refused {
        String[] lines = Collections.nCopies(14, Load.LINE).toArray(String[]::new);
        List<List<Long>> nanos =
                ledgers.stream().<List<Long>>map(ledger -> new ArrayList<>()).toList();
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, ledgers.size()).boxed().toList());
        Random random = new Random(6);
        long end = System.nanoTime() + seconds * 1_000_000_000L;
        for (int round = 0; end - System.nanoTime() > 0; round++) {
            Collections.shuffle(order, random);
            for (int side : order) {
                Entry entry = Entry.of(prefix + round, 5, lines);
                long start = System.nanoTime();
                ledgers.get(side).open(entry);
                nanos.get(side).add(System.nanoTime() - start);
            }
        }
        return nanos.stream()
                .mapToDouble(times -> times.stream().sorted().toList().get(times.size() / 2) / 1e3)
                .toArray();
    }
}
