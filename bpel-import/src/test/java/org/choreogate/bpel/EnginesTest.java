package org.choreogate.bpel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.bpel.Fixture.AWAIT;
import static org.choreogate.bpel.Fixture.BUY;
import static org.choreogate.bpel.Fixture.CLIENT;
import static org.choreogate.bpel.Fixture.ORDER;
import static org.choreogate.bpel.Fixture.TO_DEPOT;
import static org.choreogate.bpel.Fixture.depot;
import static org.choreogate.bpel.Fixture.messages;
import static org.choreogate.bpel.Fixture.named;
import static org.choreogate.bpel.Fixture.oracle;
import static org.choreogate.bpel.Fixture.process;
import static org.choreogate.bpel.Fixture.shop;
import static org.choreogate.bpel.Fixture.subProcess;
import static org.choreogate.bpel.Fixture.trade;
import static org.choreogate.bpel.Fixture.wires;
import static org.choreogate.bpel.Fixture.wsdl;

import java.nio.file.Path;
import java.util.List;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In each deployment two depots fit the shop's link, so only the descriptor can pick the spare one. */
class EnginesTest {
    private static final List<String> TO_SPARE = List.of("shop/supplier > spare/buyer", "spare/buyer > shop/supplier");

    @TempDir
    Path folder;

    private static Fixture twoDepots() {
        return trade().with("spare.bpel", depot("spare"));
    }

    private void assertWiredToSpare(Fixture files) throws Exception {
        Deployment deployment = files.read(folder);
        assertThat(wires(deployment)).isEqualTo(TO_SPARE);
        assertThat(messages(deployment, "ambiguous-wiring")).isEmpty();
        assertThat(deployment.unchecked()).isEmpty();
    }

    static String composite(String name, String content) {
        return "<composite name='" + name
                + "' xmlns='http://xmlns.oracle.com/sca/1.0' xmlns:ui='http://xmlns.oracle.com/soa/designer/'>"
                + content + "</composite>";
    }

    static String component(String name) {
        return "<component name='%1$s'><implementation.bpel src='%1$s.bpel'/></component>".formatted(name);
    }

    static String wire(String source, String target) {
        return "<wire><source.uri>" + source + "</source.uri><target.uri>" + target + "</target.uri></wire>";
    }

    @Test
    void anInitialValueIsNotedOnlyWhereOdeWouldIgnoreIt() throws Exception {
        String initialised = depot("depot").replace("type=\"xsd:int\"/>", "type=\"xsd:int\"><from>0</from></variable>");
        Fixture files = trade().with("depot.bpel", initialised);
        assertThat(messages(files.read(folder), "engine-difference")).isEmpty();
        String descriptor = "<deploy xmlns:p='urn:p'><process name='p:depot'/><process name='p:shop'/></deploy>";
        assertThat(messages(files.with("deploy.xml", descriptor).read(folder), "engine-difference"))
                .singleElement()
                .asString()
                .startsWith("Apache ODE 1.3 ignores the initial value of n,");
    }

    @Test
    void oracleWiresInsideAComposite() throws Exception {
        assertWiredToSpare(twoDepots()
                .with(
                        "composite.xml",
                        composite(
                                "all",
                                component("shop")
                                        + component("depot")
                                        + component("spare")
                                        + wire("shop/supplier", "spare/buyer"))));
    }

    @Test
    void theWiresOfAnOracleSubProcessServeItsCaller() throws Exception {
        assertWiredToSpare(twoDepots()
                .with("ask.sbpel", subProcess("ask", TO_DEPOT, "<sequence>" + ORDER + AWAIT + "</sequence>"))
                .with(
                        "shop.bpel",
                        oracle(process("shop", CLIENT, "<sequence>" + BUY + "<bpelx:call target='ask'/></sequence>")))
                .with(
                        "composite.xml",
                        composite(
                                "all",
                                component("shop") + component("depot") + component("spare")
                                        + "<component name='ask'><implementation.sbpel src='ask.sbpel'/></component>"
                                        + wire("ask/supplier", "spare/buyer"))));
    }

    @Test
    void oracleBindsCompositesByUrlOrElseByPort() throws Exception {
        for (String binding : List.of(
                "location='http://soa.example:8001/soa-infra/services/default/spare!1.0/spare_ep?WSDL' port='urn:trade#wsdl.endpoint(depot_ep/pt)'",
                "location='oramds:/apps/trade.wsdl' port='urn:trade#wsdl.endpoint(spare_ep/pt)'")) {
            Fixture archives = new Fixture()
                    .with(
                            "sca_shop.jar",
                            wsdl().with("shop.bpel", shop("shop"))
                                    .with(
                                            "composite.xml",
                                            composite(
                                                    "shop",
                                                    component("shop") + "<reference name='out'><binding.ws " + binding
                                                            + "/></reference>" + wire("shop/supplier", "out")))
                                    .zipped());
            for (String name : List.of("depot", "spare")) {
                String service =
                        "<service name='%1$s_ep'><binding.ws port='urn:trade#wsdl.endpoint(%1$s_ep/pt)'/></service>"
                                .formatted(name);
                archives.with(
                        "sca_" + name + ".jar",
                        wsdl().with(name + ".bpel", depot(name))
                                .with(
                                        "composite.xml",
                                        composite(
                                                name, service + component(name) + wire(name + "_ep", name + "/buyer")))
                                .zipped());
            }
            assertWiredToSpare(archives);
        }
    }

    @Test
    void oracleAdaptersAndTasksAreOpenPartnersAndAMissingProcessIsReported() throws Exception {
        Deployment deployment = trade().with(
                        "composite.xml",
                        composite(
                                "all",
                                component("shop") + component("depot") + component("gone")
                                        + "<component name='task'><implementation.workflow src='a.task'/></component>"
                                        + wire("shop/supplier", "task/TaskService")))
                .read(folder);

        assertThat(deployment.wires()).isEmpty();
        assertThat(messages(deployment, "descriptor-mismatch"))
                .containsExactly("The descriptor names the process gone.bpel, which is not among the given files.");
        assertThat(deployment.processes()).allMatch(BpelProcess::routesByAddress);
    }

    @Test
    void aMediatorIsAProcessThatFollowsItsRoutingRules() throws Exception {
        String contract =
                """
                ui:wsdlLocation='trade.wsdl'><interface.wsdl interface='urn:trade#wsdl.interface(depot)'
                  callbackInterface='urn:trade#wsdl.interface(callback)'/>""";
        Deployment deployment = trade().with(
                        "composite.xml",
                        composite(
                                "all",
                                component("shop") + component("depot")
                                        + "<component name='router'><implementation.mediator src='router.mplan'/></component>"
                                        + wire("shop/supplier", "router/in") + wire("router/out", "depot/buyer")))
                .with(
                        "router.componentType",
                        "<componentType xmlns:ui='http://xmlns.oracle.com/soa/designer/'><service name='in' " + contract
                                + "</service><reference name='out' " + contract + "</reference></componentType>")
                .with(
                        "router.mplan",
                        """
                        <Mediator xmlns='http://xmlns.oracle.com/sca/1.0/mediator' xmlns:t='urn:trade'>
                          <operation name='order'><switch><case executionType='queued'>
                            <condition><expression>$in.body/t:order/t:kind = 'stock'</expression></condition>
                            <action><invoke reference='out' operation='order'>
                              <onCallback operation='shipped'><callback operation='shipped'/></onCallback>
                              <onTimeout><raise event='t:late'/></onTimeout></invoke></action></case></switch></operation>
                          <operation name='quote'><switch><case><action><transform/><invoke reference='out' operation='quote'>
                            <onReply><reply/></onReply><onFault type='soldOut'><reply type='soldOut'/></onFault>
                          </invoke></action></case></switch></operation>
                        </Mediator>""")
                .read(folder);

        assertThat(wires(deployment))
                .containsExactly(
                        "depot/buyer > router/out",
                        "router/in > shop/supplier",
                        "router/out > depot/buyer",
                        "shop/supplier > router/in");
        assertThat(Sketch.of(named(deployment, "router")))
                .isEqualTo("start pick("
                        + "in.order: flow(if((in/body/kind = 'stock'): [invoke out.order, "
                        + "pick(out.shipped: invoke in.shipped, sometime: invoke late subscribers.late)])), "
                        + "in.quote!: [scope([invoke out.quote!, {a rule has answered:=true()}]"
                        + " | catch soldOut: [reply in.quote! {urn:trade}soldOut, exit]), "
                        + "reply in.quote!])");
    }

    @Test
    void aMediatorFaultsOnlyIfItsFiltersKeepEveryAnsweringRuleFromApplying() throws Exception {
        Deployment deployment = new Fixture()
                .with(
                        "composite.xml",
                        composite(
                                "all",
                                "<component name='router'><implementation.mediator src='router.mplan'/></component>"))
                .with(
                        "router.mplan",
                        """
    <Mediator><operation name='unrouted'/><operation name='ask'><switch>
      <case><condition><expression>$in.known</expression></condition><action><echo/></action></case>
    </switch></operation></Mediator>""")
                .read(folder);

        assertThat(Sketch.of(named(deployment, "router")))
                .isEqualTo("start pick(router.ask!: [if(in/known: {a rule has answered:=true()}), "
                        + "if(a rule has answered: reply router.ask!, else throw mediatorFault)])");
    }

    @Test
    void anOracleReferenceWithAServicesCallbackInterfaceDoesNotCallThatService() throws Exception {
        String content =
                component("shop") + component("depot") + wire("shop/supplier", "out") + wire("in", "depot/buyer")
                        + """
    <service name='in'><interface.wsdl interface='main' callbackInterface='back'/></service>
    <reference name='out'><interface.wsdl interface='%s'/>
      <binding.ws location='http://soa.example/soa-infra/services/default/all/in?WSDL'/></reference>""";

        assertThat(trade().with("composite.xml", composite("all", content.formatted("main")))
                        .read(folder)
                        .wires())
                .hasSize(2);
        assertThat(trade().with("composite.xml", composite("all", content.formatted("back")))
                        .read(folder)
                        .wires())
                .isEmpty();
    }

    @Test
    void oracleTenGNamesAProcessInAWsdlLocation() throws Exception {
        String url = "http://soa.example:9700/orabpel/default/spare/1.0/spare?wsdl";
        for (String location : List.of(url, "spareRef.wsdl")) {
            Fixture files = twoDepots()
                    .with(
                            "spareRef.wsdl",
                            "<definitions xmlns='http://schemas.xmlsoap.org/wsdl/'><import location='" + url
                                    + "'/></definitions>");
            for (String name : List.of("shop", "depot", "spare")) {
                files.with(
                        name + "/bpel.xml",
                        """
                        <BPELSuitcase><BPELProcess id='%1$s' src='../%1$s.bpel'><partnerLinkBindings>
                          <partnerLinkBinding name='supplier'><property name='wsdlLocation'>%2$s</property></partnerLinkBinding>
                        </partnerLinkBindings></BPELProcess></BPELSuitcase>"""
                                .formatted(name, location.equals(url) ? url : "../" + location));
            }
            assertWiredToSpare(files);
        }
    }

    @Test
    void aJbiAssemblyConnectsTheUnitsNestedInItAlsoThroughABinding() throws Exception {
        String connection =
                "<connection><consumer service-name='%s' endpoint-name='%s'/><provider service-name='%s' endpoint-name='%s'/></connection>";
        String assembly =
                "<jbi xmlns='http://java.sun.com/xml/ns/jbi' xmlns:p='urn:p' xmlns:t='urn:trade'><service-assembly><connections>"
                        + connection.formatted("p:supplier", "depot_partnerRole", "t:depot", "soap")
                        + connection.formatted("t:depot", "soap", "p:second", "depot_myRole")
                        + "</connections></service-assembly></jbi>";
        Fixture unit = trade().with(
                        "spare.bpel",
                        depot("spare")
                                .replace("Link name='buyer'", "Link name='second'")
                                .replace("Link='buyer'", "Link='second'"));
        Fixture files = new Fixture()
                .with(
                        "app.zip",
                        new Fixture()
                                .with("META-INF/jbi.xml", assembly)
                                .with("unit.jar", unit.zipped())
                                .zipped());

        Deployment deployment = files.read(folder);
        assertThat(wires(deployment)).containsExactly("shop/supplier > spare/second", "spare/second > shop/supplier");
        assertThat(named(deployment, "shop").position().file()).endsWith("app.zip!/unit.jar!/shop.bpel");
    }

    @Test
    void aCasaFileConnectsEndpointsUnlessTheConnectionWasDeleted() throws Exception {
        assertWiredToSpare(
                trade().with("spare.bpel", depot("spare").replace("urn:p", "urn:spare"))
                        .with(
                                "app.casa",
                                """
                <casa xmlns='http://java.sun.com/xml/ns/casa' xmlns:p='urn:p' xmlns:s='urn:spare'><endpoints>
                  <endpoint name='a' service-name='p:supplier' endpoint-name='depot_partnerRole'/>
                  <endpoint name='b' service-name='p:buyer' endpoint-name='depot_myRole'/>
                  <endpoint name='c' service-name='s:buyer' endpoint-name='depot_myRole'/></endpoints>
                  <connections><connection consumer='a' provider='b' state='deleted'/><connection consumer='a' provider='c'/></connections>
                </casa>"""));
    }

    @Test
    void activeBpelServesARoleUnderTheLastStepOfItsUrl() throws Exception {
        String pdd =
                "<process name='p:%s' xmlns:p='urn:p' xmlns:wsa='urn:wsa'><partnerLinks><partnerLink name='%s'>%s</partnerLink></partnerLinks></process>";
        for (String reference : List.of(
                "<wsa:Address>http://engine.example/active-bpel/services/Spare</wsa:Address>",
                "<wsa:Address>p:anyURI</wsa:Address><wsa:ServiceName>p:Spare</wsa:ServiceName>")) {
            assertWiredToSpare(twoDepots()
                    .with(
                            "shop.pdd",
                            pdd.formatted(
                                    "shop",
                                    "supplier",
                                    "<partnerRole endpointReference='static'>" + reference + "</partnerRole>"))
                    .with(
                            "depot.pdd",
                            pdd.formatted(
                                    "depot",
                                    "buyer",
                                    "<myRole service='Depot'/><partnerRole endpointReference='invoker'/>"))
                    .with(
                            "spare.pdd",
                            pdd.formatted(
                                    "spare",
                                    "buyer",
                                    "<myRole service='Spare'/><partnerRole endpointReference='invoker'/>")));
        }
    }

    @Test
    void switchYardJoinsAReferenceToTheServiceOfItsNameWhateverThePort() throws Exception {
        String component =
                "<component><implementation.bpel process='p:%s'/><%s name='%s'><interface.wsdl interface='trade.wsdl#wsdl.porttype(depot)'/></%2$s></component>";
        Fixture files = twoDepots()
                .with(
                        "META-INF/switchyard.xml",
                        "<switchyard xmlns:p='urn:p'><composite>"
                                + component.formatted("shop", "reference", "Spare")
                                + component.formatted("depot", "service", "Depot")
                                + component.formatted("spare", "service", "Spare") + "</composite></switchyard>");
        assertWiredToSpare(files);

        assertWiredToSpare(files.with(
                "deploy.xml",
                WiringTest.deploy(
                        WiringTest.entry(
                                "shop",
                                WiringTest.bind("invoke", "supplier", "Spare").replace("soap", "ignored")),
                        WiringTest.entry("spare", WiringTest.bind("provide", "buyer", "Spare")))));
    }

    @Test
    void aTopologyGivesActivitiesTheirPartnersAndOperations() throws Exception {
        String process =
                "<process name='%s' xmlns='http://docs.oasis-open.org/wsbpel/2.0/process/abstract' xmlns:wsu='urn:wsu'>%s</process>";
        Deployment deployment = new Fixture()
                .with(
                        "buyer.bpel",
                        process.formatted(
                                "buyer", "<forEach wsu:id='all'><scope><invoke wsu:id='ask'/></scope></forEach>"))
                .with(
                        "seller.bpel",
                        process.formatted(
                                "seller", "<sequence><receive wsu:id='asked'/><reply name='answer'/></sequence>"))
                .with(
                        "chor.xml",
                        """
                        <topology><participantTypes><participantType name='B' participantBehaviorDescription='x:buyer'/>
                            <participantType name='S' participantBehaviorDescription='x:seller'/></participantTypes>
                          <participants><participant name='b' type='B'/>
                            <participantSet name='sellers' type='S' forEach='x:all'><participant name='s'/></participantSet></participants>
                          <messageLinks><messageLink name='back' sender='s' sendActivity='answer' receiver='b' receiveActivity='ask'/>
                            <messageLink name='there' sender='b' sendActivity='ask' receiver='s' receiveActivity='asked'/></messageLinks>
                        </topology>""")
                .with("grounding.xml", "<grounding><messageLink name='there' operation='quote'/></grounding>")
                .read(folder);

        assertThat(Sketch.of(named(deployment, "buyer")))
                .isEqualTo("each(the counter 1..2: scope(invoke seller.quote!))");
        assertThat(Sketch.of(named(deployment, "seller"))).isEqualTo("[start buyer.quote!, reply buyer.quote!]");
        assertThat(wires(deployment)).containsExactly("buyer/seller > seller/buyer");
        assertThat(messages(deployment, "bounded-check"))
                .singleElement()
                .asString()
                .contains("sellers");
    }
}
