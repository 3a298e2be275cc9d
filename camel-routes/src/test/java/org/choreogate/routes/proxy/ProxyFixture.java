package org.choreogate.routes.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.zip.GZIPOutputStream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.gate.Gate;
import org.choreogate.gate.monitor.MonitorExport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** A backend, and proxies in front of it that monitor the async-order sample. */
abstract class ProxyFixture {
    static final String SHOP = "/ode/processes/Shop";
    static final String WAREHOUSE = "/ode/processes/Warehouse";
    static final String SHIPPING = "/ode/processes/Shipping";
    static final String CUSTOMER = "/ode/processes/Customer";
    static final String XML = "Content-Type: text/xml; charset=UTF-8";
    static final String CHUNKED = "Transfer-Encoding: chunked";

    static final Path SAMPLE = Path.of("../wsdl-samples/async-order");

    private static MonitorModel sample;

    MonitorModel model = sample;

    final List<Violation> findings = new CopyOnWriteArrayList<>();
    Backend backend;
    ProxyServer server;
    Monitor monitor;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    @BeforeAll
    static void exportModel() throws UnusableInputException {
        sample = MonitorExport.of(Gate.read(List.of(SAMPLE.toString())));
    }

    @BeforeEach
    void startBackend() throws IOException {
        backend = closing(new Backend());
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

    ProxyConfiguration configuration(Options options, Upstreams upstreams) {
        monitor = Monitor.of(model, options, findings::add);
        return ProxyConfiguration.of(monitor, upstreams);
    }

    ProxyConfiguration configuration(Options options) {
        return configuration(options, Upstreams.of(backend.address()));
    }

    Wire connect() throws IOException {
        return connect(configuration(Options.DEFAULT));
    }

    Wire connect(ProxyConfiguration configuration) throws IOException {
        return connect(Transport.DEFAULT, configuration);
    }

    Wire connect(Transport transport, ProxyConfiguration configuration) throws IOException {
        server = closing(ProxyServer.start(ProxyServer.Listener.loopback(0), transport, configuration));
        return closing(Wire.to(server.address()));
    }

    static String message(String operation, String order) {
        return message(operation, order, "", "tea");
    }

    static String message(String operation, String order, String header, String article) {
        return "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'><s:Header>" + header
                + "</s:Header><s:Body><o:" + operation + " xmlns:o='urn:samples:order'><order>" + order
                + "</order><article>" + article + "</article></o:" + operation + "></s:Body></s:Envelope>";
    }

    static String replyTo(String address) {
        return "<a:ReplyTo xmlns:a='http://www.w3.org/2005/08/addressing'><a:Address>" + address
                + "</a:Address></a:ReplyTo>";
    }

    static void await(BooleanSupplier condition) {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            assertThat(tries).as("tries").isLessThan(6000);
            LockSupport.parkNanos(10_000_000);
        }
    }

    static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }
}
