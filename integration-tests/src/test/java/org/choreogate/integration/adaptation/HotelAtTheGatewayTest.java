package org.choreogate.integration.adaptation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.adaptation.Sample.COUNT;
import static org.choreogate.integration.adaptation.Sample.adaptation;
import static org.choreogate.integration.adaptation.Sample.search;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.choreogate.cli.Packer;
import org.choreogate.integration.gateway.Api;
import org.choreogate.routes.Gateway;
import org.choreogate.routes.GatewaySettings;
import org.choreogate.routes.flow.PerEnvironment;
import org.choreogate.routes.proxy.ProxyServer;
import org.choreogate.routes.traffic.TrafficSettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HotelAtTheGatewayTest {
    static final String ENV = "production";

    @TempDir
    Path folder;

    static Gateway start(Partners partners, Path folder) throws IOException {
        Gateway gateway = Gateway.start(new GatewaySettings(
                ProxyServer.Listener.loopback(0),
                folder.resolve("data"),
                Optional.empty(),
                GatewaySettings.Bounds.DEFAULT,
                new GatewaySettings.Outputs(PerEnvironment.NONE, false, List.of(), Optional.empty()),
                TrafficSettings.of(PerEnvironment.parse(List.of(ENV + "=" + partners.address())))));
        partners.proxy = gateway.address() + "/services/" + ENV;
        return gateway;
    }

    /** An archive with no process. */
    private byte[] alone(String adaptation) throws IOException {
        return Packer.pack(new Sample(Files.createTempDirectory(folder, "advice"))
                .adapted(adaptation)
                .folder());
    }

    @Test
    void aRequestThatIsMetElsewhereIsNotCountedAndEachChangePassesTheGate() throws IOException {
        Sample hotel = Sample.of("hotel", folder.resolve("hotel")).without("adaptations.xml");
        try (Partners partners = new Partners()) {
            try (Gateway gateway = start(partners, folder)) {
                Api api = Api.asAdmin(gateway.address(), folder.resolve("data"));
                api.deploy(ENV, "hotel", Packer.pack(hotel.folder())).is(201);
                assertThat(partners.reserve("before", 3)).isEmpty();

                api.deploy(ENV, "count", alone(COUNT)).is(201);
                assertThat(partners.reserve("couple", 2)).isEqualTo("Central");
                assertThat(partners.reserve("counted", 3)).isEmpty();

                assertThat(api.deploy(ENV, "search", alone(search(""))).is(409).body())
                        .contains("adaptation-precedence");
                assertThat(partners.reserve("counted too", 3)).isEmpty();

                api.deploy(ENV, "search", alone(search("precedes='count'"))).is(201);
                assertThat(partners.reserve("family", 3)).isEqualTo("Seaside");
                assertThat(partners.reserve("team", 9)).isEmpty();

                assertThat(partners.guestsAt("Statistics")).containsExactly("counted", "counted too", "team");
                assertThat(partners.guestsAt("Register")).containsExactly("couple", "family");
                assertThat(api.get("/metrics")
                                .body()
                                .lines()
                                .filter(line -> line.startsWith("choreogate_findings_total")))
                        .isNotEmpty()
                        .allMatch(line -> line.endsWith(" 0.0"));
            }
            try (Gateway gateway = start(partners, folder)) {
                Api api = Api.asAdmin(gateway.address(), folder.resolve("data"));
                assertThat(partners.reserve("after a restart", 3)).isEqualTo("Seaside");

                String deployments = "/api/environments/" + ENV + "/deployments/";
                assertThat(api.send("DELETE", deployments + "hotel", "").is(409).body())
                        .contains("adaptation-unmatched");
                assertThat(api.send("DELETE", deployments + "search", "").status())
                        .isBetween(200, 204);
                assertThat(partners.reserve("late", 3)).isEmpty();
                assertThat(partners.guestsAt("Statistics")).endsWith("team", "late");
            }
        }
    }

    @Test
    void aNewDeploymentIsCheckedWithTheAdaptationsThatAreLiveAlready() throws IOException {
        Sample hotel = Sample.of("hotel", folder.resolve("hotel"))
                .adapted(adaptation("mute", "around", "*e*", "*r", "", "<drop/>"));
        Sample order = Sample.of("async-order", folder.resolve("order"));
        for (String file : List.of("order.wsdl", "shop.bpel", "warehouse.bpel")) {
            order.edited(file, "\"ship\"", "\"deliver\"");
        }
        try (Partners partners = new Partners();
                Gateway gateway = start(partners, folder)) {
            Api api = Api.asAdmin(gateway.address(), folder.resolve("data"));
            api.deploy(ENV, "hotel", Packer.pack(hotel.folder())).is(201);

            assertThat(api.deploy(ENV, "order", Packer.pack(order.folder()))
                            .is(409)
                            .body())
                    .contains("deadlock", "newly catches WarehouseService/deliver");
        }
    }
}
