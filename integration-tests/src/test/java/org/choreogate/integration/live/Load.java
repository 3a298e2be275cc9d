package org.choreogate.integration.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;

/** Has wrk open a new account with each request, over a fixed number of kept-alive connections. */
final class Load {
    static final int CONNECTIONS = 32;
    static final String LINE = "Two pounds of tea, delivered to the side door";

    record Figures(double perSecond, double slowestPercentMillis, double processorMicros) {}

    /** Every account has the same length, so the request is built once and only the number is put in. */
    private static final String SCRIPT =
            """
            local before, after
            local count = 0
            function init(arguments)
              local head = '<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>'
                .. '<open xmlns="urn:test:ledger"><account>' .. arguments[1] .. '-#########</account><amount>5</amount>'
              local tail = '</open></s:Body></s:Envelope>'
              local line = '<line>' .. arguments[3] .. '</line>'
              local body = head .. line:rep(math.ceil((tonumber(arguments[2]) - #head - #tail) / #line)) .. tail
              local headers = {['Content-Type'] = 'text/xml; charset=UTF-8', SOAPAction = '"urn:test:ledger:open"'}
              before, after = wrk.format('POST', nil, headers, body):match('^(.-)#########(.*)$')
            end
            function request()
              count = count + 1
              return before .. string.format('%09d', count) .. after
            end
            function done(summary, latency)
              local e = summary.errors
              io.write(string.format('figures %d %d %d %d', summary.requests, summary.duration, latency:percentile(99),
                e.connect + e.read + e.write + e.status + e.timeout))
            end
            """;

    private final Path script;

    Load(Path folder) throws IOException {
        script = Files.writeString(folder.resolve("load.lua"), SCRIPT);
    }

    /** One connection leaves a core to the just-in-time compiler, which many would starve. */
    void warmUp(Servers.Server server, int seconds) throws IOException, InterruptedException {
        run(server, 1000, 1, CONNECTIONS);
        run(server, 100_000, 1, 1);
        run(server, 1000, seconds, 1);
    }

    Figures run(Servers.Server server, int bytes, int seconds) throws IOException, InterruptedException {
        return run(server, bytes, seconds, CONNECTIONS);
    }

    private Figures run(Servers.Server server, int bytes, int seconds, int connections)
            throws IOException, InterruptedException {
        Duration before = server.processorTime();
        Process wrk = new ProcessBuilder(
                        Servers.installed("wrk").orElseThrow().toString(),
                        "-t1",
                        "-c" + connections,
                        "-d" + seconds,
                        "--timeout=60",
                        "-s" + script,
                        server.origin() + Cxf.PATH,
                        "--",
                        UUID.randomUUID().toString().substring(0, 8),
                        String.valueOf(bytes),
                        LINE)
                .redirectErrorStream(true)
                .start();
        String output = new String(wrk.getInputStream().readAllBytes(), UTF_8);
        assertThat(wrk.waitFor()).as(output).isZero();
        String[] figures = output.substring(output.lastIndexOf("figures")).split(" ", -1);
        assertThat(figures[4])
                .as("failed requests: %s%s", output, Files.readString(server.log()))
                .isEqualTo("0");
        double requests = Double.parseDouble(figures[1]);
        return new Figures(
                requests / Double.parseDouble(figures[2]) * 1e6,
                Double.parseDouble(figures[3]) / 1e3,
                server.processorTime().minus(before).toNanos() / 1e3 / requests);
    }
}
