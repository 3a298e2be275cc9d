package org.choreogate.bpel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.bpel.Fixture.AWAIT;
import static org.choreogate.bpel.Fixture.BUY;
import static org.choreogate.bpel.Fixture.CLIENT;
import static org.choreogate.bpel.Fixture.ORDER;
import static org.choreogate.bpel.Fixture.SHIP;
import static org.choreogate.bpel.Fixture.TAKE_ORDER;
import static org.choreogate.bpel.Fixture.WSDL;
import static org.choreogate.bpel.Fixture.depot;
import static org.choreogate.bpel.Fixture.messages;
import static org.choreogate.bpel.Fixture.process;
import static org.choreogate.bpel.Fixture.shop;
import static org.choreogate.bpel.Fixture.trade;
import static org.choreogate.bpel.Fixture.wires;
import static org.choreogate.bpel.Fixture.wsdl;

import java.nio.file.Path;
import java.util.List;
import org.choreogate.bpel.model.Deployment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WiringTest {
    @TempDir
    Path folder;

    static String deploy(String... processes) {
        return "<deploy xmlns='http://www.apache.org/ode/schemas/dd/2007/03' xmlns:p='urn:p' xmlns:t='urn:trade'>"
                + String.join("", processes) + "</deploy>";
    }

    static String entry(String process, String... links) {
        return "<process name='p:" + process + "'>" + String.join("", links) + "</process>";
    }

    static String bind(String kind, String link, String service) {
        return "<%1$s partnerLink='%2$s'><service name='t:%3$s' port='soap'/></%1$s>".formatted(kind, link, service);
    }

    @Test
    void withoutADescriptorPartnerLinkTypesDecide() throws Exception {
        assertThat(wires(trade().read(folder)))
                .containsExactly("depot/buyer > shop/supplier", "shop/supplier > depot/buyer");
    }

    @Test
    void portTypesDecideWhereEachSideHasItsOwnPartnerLinkType() throws Exception {
        Fixture own = new Fixture()
                .with("trade.wsdl", WSDL.replace("\"supply\"", "\"mine\""))
                .with("depot.bpel", depot("depot").replace("t:supply", "t:mine"));

        assertThat(wires(wsdl().with("shop.bpel", shop("shop"))
                        .with("other", own)
                        .read(folder)))
                .containsExactly("depot/buyer > shop/supplier", "shop/supplier > depot/buyer");
    }

    @Test
    void severalProvidersLeaveTheLinkOpenAndNoneCallsBack() throws Exception {
        Deployment deployment = trade().with("spare.bpel", depot("spare")).read(folder);

        assertThat(deployment.wires()).isEmpty();
        assertThat(messages(deployment, "ambiguous-wiring"))
                .singleElement()
                .asString()
                .contains("supplier of shop", "depot/buyer, spare/buyer");
    }

    @Test
    void theOperationDecidesBetweenLinksThatProvideOneService() throws Exception {
        String links = "<partnerLink name='buyer' partnerLinkType='t:supply' myRole='depot'/>"
                + "<partnerLink name='agent' partnerLinkType='t:supply' myRole='depot'/>";
        String provides = entry("depot", bind("provide", "agent", "depot"), bind("provide", "buyer", "depot"));
        Fixture files =
                trade().with("deploy.xml", deploy(entry("shop", bind("invoke", "supplier", "depot")), provides));

        assertThat(wires(files.with("depot.bpel", process("depot", links, TAKE_ORDER))
                        .read(folder)))
                .containsExactly("shop/supplier > depot/buyer");

        String both = "<flow>" + TAKE_ORDER + TAKE_ORDER.replace("buyer", "agent") + "</flow>";
        assertThat(messages(
                        files.with("depot.bpel", process("depot", links, both)).read(folder), "ambiguous-wiring"))
                .hasSize(1);
    }

    @Test
    void severalCallersAreEachCalledBack() throws Exception {
        Deployment deployment = trade().with("kiosk.bpel", shop("kiosk")).read(folder);

        assertThat(wires(deployment))
                .contains("depot/buyer > kiosk/supplier", "depot/buyer > shop/supplier")
                .hasSize(4);
        assertThat(messages(deployment, "ambiguous-wiring")).isEmpty();
    }

    @Test
    void theDescriptorOverridesTheTypesInEitherNamespace() throws Exception {
        String descriptor = deploy(
                entry("shop", bind("invoke", "supplier", "second")),
                entry("depot", bind("provide", "buyer", "first")),
                entry("spare", bind("provide", "buyer", "second")));
        String older = descriptor.replace(
                "http://www.apache.org/ode/schemas/dd/2007/03", "http://ode.fivesight.com/schemas/2006/06/27/dd");

        for (Fixture files :
                List.of(trade().with("deploy.xml", descriptor), trade().with("META-INF/bpel-deploy.xml", older))) {
            assertThat(wires(files.with("spare.bpel", depot("spare")).read(folder)))
                    .containsExactly("shop/supplier > spare/buyer", "spare/buyer > shop/supplier");
        }
    }

    @Test
    void aLinkBoundElsewhereIsOpenUnlessTheProcessAssignsIt() throws Exception {
        Fixture files = trade().with(
                        "deploy.xml",
                        deploy(
                                entry("shop", bind("invoke", "supplier", "outside")),
                                entry("depot", bind("provide", "buyer", "depot"))));
        assertThat(files.read(folder).wires()).isEmpty();

        files.with(
                "shop.bpel",
                shop("shop")
                        .replace(
                                ORDER,
                                "<assign><copy><from>$e</from><to partnerLink='supplier'/></copy></assign>" + ORDER));
        assertThat(wires(files.read(folder))).contains("shop/supplier > depot/buyer");
    }

    @Test
    void aCallbackOnALinkOfItsOwnReachesEachCallerThatProvidesTheService() throws Exception {
        String listening = "<partnerLink name='news' partnerLinkType='t:notice' myRole='buyer'/>";
        String links =
                CLIENT + listening + "<partnerLink name='supplier' partnerLinkType='t:supply' partnerRole='depot'/>";
        String body = "<sequence>" + BUY + ORDER + AWAIT.replace("supplier", "news") + "</sequence>";
        String depot = process(
                "depot",
                "<partnerLink name='buyer' partnerLinkType='t:supply' myRole='depot'/><partnerLink name='back' partnerLinkType='t:notice' partnerRole='buyer'/>",
                "<sequence>" + TAKE_ORDER + SHIP.replace("buyer", "back") + "</sequence>");
        String calls = bind("invoke", "supplier", "depot") + bind("provide", "news", "news");

        Deployment deployment = wsdl().with("depot.bpel", depot)
                .with("shop.bpel", process("shop", links, body))
                .with("far", wsdl().with("kiosk.bpel", process("kiosk", links, body)))
                .with(
                        "deploy.xml",
                        deploy(
                                entry("shop", calls),
                                entry("kiosk", calls),
                                entry("depot", bind("provide", "buyer", "depot"), bind("invoke", "back", "news"))))
                .read(folder);

        assertThat(wires(deployment))
                .contains("depot/back > kiosk/news", "depot/back > shop/news")
                .hasSize(4);
        assertThat(messages(deployment, "ambiguous-wiring")).isEmpty();
    }

    @Test
    void aSharedServicePublishesAndARetiredProcessGivesWay() throws Exception {
        String provides = bind("provide", "buyer", "depot");
        String shares = provides.replace("</provide>", "<enableSharing/></provide>");
        String shop = entry("shop", bind("invoke", "supplier", "depot"));
        Fixture files = trade().with("spare.bpel", depot("spare"));

        assertThat(wires(files.with("deploy.xml", deploy(shop, entry("depot", shares), entry("spare", shares)))
                        .read(folder)))
                .contains("shop/supplier > depot/buyer", "shop/supplier > spare/buyer");
        assertThat(wires(files.with(
                                "deploy.xml",
                                deploy(
                                        shop,
                                        entry("depot", "<retired>true</retired>", provides),
                                        entry("spare", provides)))
                        .read(folder)))
                .containsExactly("shop/supplier > spare/buyer", "spare/buyer > shop/supplier");
    }

    @Test
    void aProviderInAnotherUnitSubscribesOnlyIfItSharesTheServiceToo() throws Exception {
        String provides = bind("provide", "buyer", "depot");
        String shares = provides.replace("</provide>", "<enableSharing/></provide>");
        Fixture own = trade().with(
                        "deploy.xml",
                        deploy(entry("shop", bind("invoke", "supplier", "depot")), entry("depot", shares)));
        for (String far : List.of(provides, shares)) {
            Fixture other = wsdl().with("spare.bpel", depot("spare")).with("deploy.xml", deploy(entry("spare", far)));

            assertThat(wires(new Fixture().with("own", own).with("other", other).read(folder))
                            .contains("shop/supplier > spare/buyer"))
                    .isEqualTo(far.equals(shares));
        }
    }

    @Test
    void aNameInTheDescriptorThatFitsNothingIsReported() throws Exception {
        Deployment deployment = trade().with(
                        "deploy.xml", deploy(entry("shop", bind("invoke", "suplier", "depot")), entry("depots")))
                .read(folder);

        assertThat(messages(deployment, "descriptor-mismatch"))
                .containsExactly(
                        "The descriptor names the process {urn:p}depots, which is not among the given files.",
                        "The descriptor names the partner link suplier, which shop does not have; the nearest is supplier.");
    }

    @Test
    void eachVersionInACheckoutIsWiredToItsOwnPartners() throws Exception {
        Deployment deployment =
                new Fixture().with("one", trade()).with("two", trade()).read(folder);

        assertThat(deployment.wires()).hasSize(4).allSatisfy(wire -> assertThat(
                        Path.of(wire.caller().position().file()).getParent())
                .isEqualTo(Path.of(wire.provider().position().file()).getParent()));
    }

    @Test
    void settingsAboutAProcessThatCannotBeReadDoNotHideTheRealCause() throws Exception {
        for (String broken : List.of("shop.bpel", "depot.bpel")) {
            Deployment deployment = trade().with(broken, "<process")
                    .with("choreogate.yaml", "wiring: {shop: {supplier: depot}}")
                    .read(folder);

            assertThat(deployment.unchecked())
                    .singleElement()
                    .satisfies(problem -> assertThat(problem.position().file()).endsWith(broken));
        }
    }

    @Test
    void theSettingsHaveTheLastWord() throws Exception {
        Fixture files = trade().with("spare.bpel", depot("spare"));

        assertThat(wires(files.with("choreogate.yaml", "wiring:\n  shop:\n    supplier: spare\n")
                        .read(folder)))
                .containsExactly("shop/supplier > spare/buyer", "spare/buyer > shop/supplier");
        assertThat(wires(files.with("choreogate.yaml", "wiring: {shop: {supplier: [depot/buyer, spare]}}")
                        .read(folder)))
                .hasSize(4);
        assertThat(trade().with("choreogate.yaml", "wiring: {shop: {supplier: open}}")
                        .read(folder)
                        .wires())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '`',
            textBlock =
                    """
            wirring: {}                            # choreogate.yaml:1: unknown key "wirring"; did you mean "wiring"?
            wiring: {shpo: {supplier: depot}}      # unknown process "shpo"; did you mean "shop"?
            wiring: {shop: {suplier: depot}}       # unknown partner link of shop "suplier"; did you mean "supplier"?
            wiring: {shop: {client: depot}}        # shop/client has no partnerRole
            wiring: {shop: {supplier: a, supplier: b}} # "supplier" is given twice
            wiring: [shop]                         # wiring must hold lines of the form
            wiring: {shop                          # is not YAML
            catalogs: [gone.xml]                   # there is no catalog gone.xml
            mds: gone                              # there is no folder gone
            """)
    void aMistakeInTheSettingsStopsTheCheck(String settings, String message) {
        assertThatThrownBy(() -> trade().with("choreogate.yaml", settings).read(folder))
                .isInstanceOf(UnusableInputException.class)
                .hasMessageContaining(message);
    }
}
