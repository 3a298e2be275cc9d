package org.choreogate.bpel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.bpel.EnginesTest.component;
import static org.choreogate.bpel.EnginesTest.composite;
import static org.choreogate.bpel.EnginesTest.wire;
import static org.choreogate.bpel.Fixture.abstracted;
import static org.choreogate.bpel.Fixture.depot;
import static org.choreogate.bpel.Fixture.shop;
import static org.choreogate.bpel.Fixture.wires;
import static org.choreogate.bpel.Fixture.wsdl;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.choreogate.bpel.wiring.Footprint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Archives that are wired when read together must be found by their footprints, each read alone. */
class FootprintTest {
    private static final String PORT = "<binding.ws port='urn:trade#wsdl.endpoint(%s/pt)'/>";

    @TempDir
    Path folder;

    @Test
    void withoutDescriptorsTheTypesLinkACallAndItsCallback() throws Exception {
        Footprint shop = footprint("shop", wsdl().with("shop.bpel", shop("shop")));
        Footprint depot = footprint("depot", wsdl().with("depot.bpel", depot("depot")));

        assertWired("shop", "depot");
        assertThat(shop.calls()).containsAnyElementsOf(depot.provides());
        assertThat(depot.answers()).containsAnyElementsOf(shop.awaits());
        assertThat(depot.calls()).isEmpty();
        assertThat(depot.awaits()).isEmpty();
    }

    @Test
    void aCompositeCallsOnlyTheCompositeThatItsReferenceIsBoundTo() throws Exception {
        String reference = "<reference name='out'>" + PORT.formatted("spare") + "</reference>";
        Footprint shop = footprint(
                "shop",
                wsdl().with("shop.bpel", shop("shop"))
                        .with(
                                "composite.xml",
                                composite("shop", component("shop") + reference + wire("shop/supplier", "out"))));

        assertThat(shop.calls())
                .containsAnyElementsOf(footprint("spare", oracleDepot("spare")).provides());
        assertThat(shop.calls())
                .doesNotContainAnyElementsOf(
                        footprint("depot", oracleDepot("depot")).provides());
        assertWired("shop", "spare");
    }

    @Test
    void settingsMayNameAProcessOfAnotherArchive() throws Exception {
        Footprint shop = footprint(
                "shop",
                wsdl().with("shop.bpel", shop("shop")).with("choreogate.yaml", "wiring: {shop: {supplier: spare}}"));

        assertThat(shop.calls()).contains("process spare");
        assertThat(footprint("spare", oracleDepot("spare")).provides()).contains("process spare");
        assertWired("shop", "spare");
    }

    @Test
    void aLinkThatIsServedWithinItsArchiveCallsOutOnlyIfAStandInServesIt() throws Exception {
        Fixture shop = wsdl().with("shop.bpel", shop("shop"));
        Footprint depot = footprint("depot", wsdl().with("depot.bpel", depot("depot")));

        assertThat(footprint("whole", shop.with("own.bpel", depot("own"))).calls())
                .isEmpty();
        assertThat(footprint("shop", shop.with("own.bpel", abstracted(depot("own"))))
                        .calls())
                .containsAnyElementsOf(depot.provides());
        assertWired("shop", "depot");
    }

    private static Fixture oracleDepot(String name) {
        String service = "<service name='in'>" + PORT.formatted(name) + "</service>";
        return wsdl().with(name + ".bpel", depot(name))
                .with("composite.xml", composite(name, service + component(name) + wire("in", name + "/buyer")));
    }

    private Footprint footprint(String name, Fixture files) throws Exception {
        return Importer.footprint(name + ".zip", Files.write(folder.resolve(name), files.zipped()));
    }

    private void assertWired(String caller, String provider) throws Exception {
        Map<String, Path> archives =
                Map.of(caller + ".zip", folder.resolve(caller), provider + ".zip", folder.resolve(provider));
        assertThat(wires(Importer.read(archives))).contains(caller + "/supplier > " + provider + "/buyer");
    }
}
