package org.choreogate.integration.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.choreogate.integration.live.Servers.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints the table of docs/adaptations.md. The build does not run it. */
class AdaptationBenchmark {
    private static final int PATIENCE = Integer.getInteger("patience", 1);
    private static final int ROUNDS = 5;
    private static final String NONE = "Nothing";
    private static final String CHART =
            """
            @startuml
            participant client <<open>>
            client -> ledger : open
            hnote over ledger : opened
            opt
            client -> ledger : note
            hnote over ledger : noted
            client -> ledger : settle
            end
            @enduml""";

    @TempDir
    Path folder;

    /** The load is all of the operation open. */
    @Test
    void anOperationWithNoAdaptation() throws Exception {
        Map<String, Path> deployments = new LinkedHashMap<>();
        deployments.put(NONE, ledger("none", ""));
        deployments.put("Nothing, a second time", ledger("again", ""));
        deployments.put(
                "Another service, and the other operations of this one",
                ledger("others", refusal("Rooms", "check", "") + refusal("LedgerService", "*t*", "")));
        deployments.put(
                "Another operation, by the state that this one leads to",
                ledger("state", refusal("LedgerService", "note", "state='opened'")));
        deployments.put("This operation, by a condition", ledger("own", refusal("LedgerService", "open", "")));
        Files.writeString(folder.resolve("state/ledger.puml"), CHART);

        try (Servers servers = new Servers(folder)) {
            Server backend = ProxyBenchmark.backend(servers);
            Load load = new Load(folder);
            Map<String, Server> sides = new LinkedHashMap<>();
            for (Map.Entry<String, Path> side : deployments.entrySet()) {
                Server proxy = ProxyBenchmark.proxy(servers, side.getValue(), backend);
                load.warmUp(proxy, PATIENCE * 10);
                sides.put(side.getKey(), proxy);
            }
            System.out.println(table(ProxyBenchmark.best(load, sides, 1000, ROUNDS)));
            sides.values()
                    .forEach(
                            server -> assertThat(server.output()).as("findings").isEmptyFile());
        }
    }

    private static String table(Map<String, Load.Figures> best) {
        StringBuilder table = new StringBuilder(
                "| What is adapted | Requests a second | Times the first | CPU a request |\n|---|--:|--:|--:|\n");
        best.forEach((name, figures) -> table.append(String.format(
                Locale.ROOT,
                "| %s | %,.0f | %.2f | %,.0f µs |%n",
                name,
                figures.perSecond(),
                figures.perSecond() / best.get(NONE).perSecond(),
                figures.processorMicros())));
        return table.toString();
    }

    private static String refusal(String service, String operation, String more) {
        return ("<adaptation name='%s' when='before' service='%1$s' operation='%s' %s"
                        + " condition='$request/*:amount > 1000'><refuse/></adaptation>")
                .formatted(service, operation, more);
    }

    /** The ledger and, as another service, the hotel's rooms. */
    private Path ledger(String name, String adaptations) throws IOException {
        Path deployment = Files.createDirectory(folder.resolve(name));
        Path hotel = Path.of("../wsdl-samples/hotel");
        for (Path file : List.of(
                LiveFixture.LEDGER.resolve("ledger.wsdl"),
                LiveFixture.LEDGER.resolve("ledger.bpel"),
                hotel.resolve("hotel.wsdl"),
                hotel.resolve("rooms.bpel"))) {
            Files.copy(file, deployment.resolve(file.getFileName()));
        }
        if (!adaptations.isEmpty()) {
            Files.writeString(
                    deployment.resolve("adaptations.xml"),
                    "<adaptations xmlns='urn:choreogate:adaptations:1'>" + adaptations + "</adaptations>");
        }
        return deployment;
    }
}
