package org.choreogate.integration.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.choreogate.cli.Main;
import org.choreogate.integration.live.Ledger.Entry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxyCommandTest extends LiveFixture {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void itReportsAndRecordsWhatReplayThenFindsToo(@TempDir Path folder) throws Exception {
        Cxf cxf = closing(new Cxf());
        Path recording = folder.resolve("traffic.jsonl");
        int port = Cxf.freePort();
        Servers.Server proxy = closing(new Servers(folder))
                .java(
                        port,
                        Main.class,
                        "proxy",
                        LEDGER.toString(),
                        "--port=" + port,
                        "--metrics-port=0",
                        "--upstream=LedgerService=" + cxf.serve(Style.GZIPPED_MTOM_12),
                        "--record=" + recording);
        Ledger ledger = cxf.client(URI.create(proxy.origin()), Style.GZIPPED_MTOM_12);

        converse(ledger, "Zoë");
        ledger.settle(Entry.of("Zoë", 5));
        String metrics = get(Files.readString(proxy.log()).replaceFirst("(?s).*metrics at (\\S+).*", "$1"));
        proxy.stop();

        assertThat(metrics).contains("choreogate_findings_total{rule=\"unexpected-message\"} 1.0");
        assertThat(Files.readAllLines(proxy.output()))
                .singleElement()
                .asString()
                .contains("\"unexpected-message\"", "Zoë");
        assertThat(Files.readAllLines(proxy.log())).hasSize(2).endsWith("choreogate: observing at " + proxy.origin());
        assertThat(Files.readAllLines(recording)).hasSize(MESSAGES + 2);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(recording)))
                .isEqualTo("rw-------");
        assertThat(run("replay", LEDGER.toString(), recording.toString(), "--format=json"))
                .isOne();
        assertThat(out.toString()).containsOnlyOnce("\"rule\"").contains("unexpected-message", "\"line\":8");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            --upstream=engine:8080                | is not an address like
            --upstream=Ledgr=http://127.0.0.1:1   | no service 'Ledgr'; the services are LedgerService
            --upstream=http://127.0.0.1:2         | only one upstream may name no service
            --upstream=LedgerService=http://a/ode | give the upstream without one
            --tls-cert=absent.pem                 | cannot read absent.pem
            --tls-client-ca=absent.pem            | need --tls-cert
            --record=absent/traffic.jsonl         | cannot record to absent
            --unobserved=Ledgr                    | Ledgr
            --enforce                             | cannot listen on 127.0.0.1
            """)
    void whatCannotWorkIsRefusedInOneLine(String argument, String reason) throws Exception {
        int taken = closing(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()))
                .getLocalPort();
        assertThat(run("proxy", plainFile.toString(), "--port=" + taken, "--upstream=http://127.0.0.1:1", argument))
                .isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains(reason);
    }

    private int run(String... arguments) throws InterruptedException {
        return Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
    }

    private static String get(String address) throws IOException, InterruptedException {
        return HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(URI.create(address)).build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }
}
