package org.choreogate.integration.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.xml.ws.WebServiceException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.choreogate.cli.Main;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Rule;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.model.MonitorFile;
import org.choreogate.integration.live.Ledger.Entry;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** The ledger's monitor files, and conversations with a ledger. */
abstract class LiveFixture {
    static final Path LEDGER = Path.of("src/test/resources/ledger");
    static final Path CONTRACTS = Path.of("src/test/resources/ledger-contracts.xml");

    /** The messages of {@link #converse}. */
    static final int MESSAGES = 7;

    static Path plainFile;
    static Path contractsFile;

    final List<Violation> findings = new CopyOnWriteArrayList<>();

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    @BeforeAll
    static void exportMonitorFiles(@TempDir Path folder) throws IOException, InterruptedException {
        plainFile = export(LEDGER, folder.resolve("plain.json"));
        contractsFile = export(withContracts(folder.resolve("ledger")), folder.resolve("contracts.json"));
    }

    static Path withContracts(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (Path file : List.of(LEDGER.resolve("ledger.wsdl"), LEDGER.resolve("ledger.bpel"), CONTRACTS)) {
            Files.copy(file, folder.resolve(file.getFileName()));
        }
        return folder;
    }

    static Path export(Path deployment, Path file) throws IOException, InterruptedException {
        StringWriter err = new StringWriter();
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
            int status = Main.run(out, new PrintWriter(err), "export", deployment.toString(), "--to", "monitor");
            assertThat(status).as(err.toString()).isZero();
        }
        return file;
    }

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable resource : opened) {
            resource.close();
        }
    }

    <T extends AutoCloseable> T closing(T resource) {
        opened.push(resource);
        return resource;
    }

    Monitor monitor(Path file, Options options) throws IOException {
        return Monitor.of(MonitorFile.read(file), options, findings::add);
    }

    List<Rule> rules() {
        return findings.stream().map(Violation::rule).toList();
    }

    /** A refused conversation, and a whole one with an attachment and a key that is not ASCII. */
    static void converse(Ledger ledger, String account) throws Ledger.Refused {
        assertThatThrownBy(() -> ledger.open(Entry.of(account + " in debt", -1)))
                .isInstanceOf(Ledger.Refused.class);
        Entry entry = Entry.of(account, 5, "crème brûlée", "€ 5 < € 6");
        entry.scan = new byte[30_000];
        new Random(6).nextBytes(entry.scan);
        assertThat(ledger.open(entry)).usingRecursiveComparison().isEqualTo(entry);
        ledger.note(Entry.of(account, 0));
        assertThat(ledger.settle(Entry.of(account, 5)).account).isEqualTo(account);
    }

    /** Shows that each message was read once and keyed: the conversation passes, and a message too many does not. */
    void assertMonitored(Monitor monitor, Ledger ledger) throws Ledger.Refused {
        converse(ledger, "Zoë");
        assertThat(findings).isEmpty();
        assertThat(monitor.count(Counter.MESSAGES)).isEqualTo(MESSAGES);
        assertThat(monitor.count(Counter.MESSAGES_UNREADABLE)).isZero();
        assertThat(monitor.count(Counter.INTERNAL_ERRORS)).isZero();

        assertThat(ledger.settle(Entry.of("Zoë", 5)).amount).isEqualTo(5);

        assertThat(rules()).containsExactly(Rule.UNEXPECTED_MESSAGE);
        assertThat(findings.get(0).conversation()).contains("Zoë");
    }

    /** Shows that requests and answers are refused, and that a refused request changes nothing. */
    void assertEnforced(Ledger ledger, Books books) throws Ledger.Refused {
        assertThatThrownBy(() -> ledger.open(Entry.of("a", 1001)))
                .isInstanceOf(WebServiceException.class)
                .hasMessageContaining("precondition-violation");
        converse(ledger, "a");
        assertThatThrownBy(() -> ledger.settle(Entry.of("a", 5)))
                .isInstanceOf(WebServiceException.class)
                .hasMessageContaining("unexpected-message");
        assertThatThrownBy(() -> ledger.open(Entry.of("b", Books.MISCOUNTED)))
                .isInstanceOf(WebServiceException.class)
                .hasMessageContaining("postcondition-violation");

        assertThat(books.settlements).hasValue(1);
        assertThat(rules())
                .containsExactly(Rule.PRECONDITION_VIOLATION, Rule.UNEXPECTED_MESSAGE, Rule.POSTCONDITION_VIOLATION);
    }
}
