package org.choreogate.routes.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.component.file.GenericFileEndpoint;
import org.choreogate.routes.admission.Contents;
import org.choreogate.routes.admission.Workspace;
import org.choreogate.routes.store.Outbox;

/** Hands admitted archives on to Camel endpoints: first the findings, and last the file that an engine watches for. */
public final class Target implements Channel {
    static final String NAME = "target";

    private static final String DESCRIPTOR = "deploy.xml";

    private final CamelContext camel;
    private final ProducerTemplate producer;
    private final PerEnvironment endpoints;
    private final boolean unpack;
    private final Onlooker onlooker;
    private final Supplier<Workspace> workspaces;

    /** @param unpack whether an archive goes as a folder of its files, as Apache ODE wants it */
    public Target(
            CamelContext camel,
            PerEnvironment endpoints,
            boolean unpack,
            Supplier<Workspace> workspaces,
            Onlooker onlooker) {
        this.onlooker = onlooker;
        this.camel = camel;
        this.endpoints = endpoints;
        this.unpack = unpack;
        this.workspaces = workspaces;
        producer = camel.createProducerTemplate();
    }

    /** @throws IOException with a message for the user, if Camel knows no such endpoint or option */
    public void validate() throws IOException {
        for (String uri : endpoints.examples()) {
            try {
                endpoint(uri);
            } catch (RuntimeException e) {
                throw new IOException("cannot hand on to that endpoint: " + e.getMessage(), e);
            }
        }
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean serves(String environment) {
        return endpoints.of(environment).isPresent();
    }

    @Override
    public Optional<Duration> patience() {
        return Optional.empty();
    }

    @Override
    public void deliver(Outbox.Delivery delivery, String json) throws IOException {
        // The monitor must know a version before the engine runs it.
        onlooker.refresh(delivery.environment()).join();
        Endpoint endpoint = endpoint(endpoints.of(delivery.environment()).orElseThrow());
        if (delivery.digest().isEmpty()) {
            send(endpoint, delivery, ".retired.json", json.getBytes(UTF_8));
            return;
        }
        send(endpoint, delivery, ".findings.json", json.getBytes(UTF_8));
        try (Workspace workspace = workspaces.get()) {
            Path archive = workspace.archive(delivery.digest());
            if (unpack) {
                sendFiles(endpoint, delivery, archive);
            } else {
                send(endpoint, delivery, ".zip", Files.readAllBytes(archive));
            }
        }
    }

    /** A folder that was zipped with its own name is unpacked without it. */
    private void sendFiles(Endpoint endpoint, Outbox.Delivery delivery, Path archive) throws IOException {
        try (ZipFile zip = Contents.open(archive)) {
            SortedMap<String, ZipEntry> files = Contents.files(zip);
            files.keySet().removeIf(path -> path.startsWith("__MACOSX/"));
            String top = files.firstKey().substring(0, files.firstKey().indexOf('/') + 1);
            int skipped = files.lastKey().startsWith(top) ? top.length() : 0;
            List<String> paths = new ArrayList<>(files.keySet());
            paths.sort(Comparator.comparing(path -> path.substring(skipped).equals(DESCRIPTOR)));
            for (String path : paths) {
                try (InputStream content = zip.getInputStream(files.get(path))) {
                    send(endpoint, delivery, "/" + path.substring(skipped), content);
                }
            }
        }
    }

    private void send(Endpoint endpoint, Outbox.Delivery delivery, String ending, Object content) {
        String file = delivery.name() + ending;
        Map<String, Object> headers = Map.of(
                Exchange.FILE_NAME,
                file,
                Exchange.CONTENT_TYPE,
                ending.endsWith(".json") ? "application/json" : "application/octet-stream",
                "Choreogate-File",
                file,
                "Choreogate-Environment",
                delivery.environment());
        producer.sendBodyAndHeaders(endpoint, content, headers);
    }

    /** A plain path means a folder. A file appears there only when it is whole. */
    private Endpoint endpoint(String uri) {
        Endpoint endpoint = camel.getEndpoint(uri.matches("(?s)[A-Za-z][A-Za-z0-9+.-]+:.*") ? uri : "file:" + uri);
        if (endpoint instanceof GenericFileEndpoint<?> files && files.getTempFileName() == null) {
            files.setTempPrefix(".");
        }
        return endpoint;
    }
}
