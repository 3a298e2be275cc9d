package org.choreogate.bpel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.bpel.Fixture.FROM_SHOP;
import static org.choreogate.bpel.Fixture.TO_DEPOT;
import static org.choreogate.bpel.Fixture.WSDL;
import static org.choreogate.bpel.Fixture.abstracted;
import static org.choreogate.bpel.Fixture.depot;
import static org.choreogate.bpel.Fixture.named;
import static org.choreogate.bpel.Fixture.process;
import static org.choreogate.bpel.Fixture.shop;
import static org.choreogate.bpel.Fixture.wires;
import static org.choreogate.bpel.Fixture.wsdl;

import java.nio.file.Path;
import java.util.List;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Variable;
import org.choreogate.bpel.source.Dialect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DialectsTest {
    @TempDir
    Path folder;

    /** Older processes import nothing, and their partner link types nest the port type. */
    private BpelProcess read(Dialect dialect, String content) throws Exception {
        String older = WSDL.replaceAll(
                "<plnk:role name=(\"\\w+\") portType=(\"[\\w:]+\")/>",
                "<plnk:role name=$1><plnk:portType name=$2/></plnk:role>");
        Path root = new Fixture()
                .with(
                        "wsdl/trade.wsdl",
                        dialect == Dialect.BPEL4WS_1_0 ? older.replace("partnerLinkType", "serviceLinkType") : older)
                .with(
                        "p.bpel",
                        "<process name='p' xmlns='%1$s' xmlns:bpws='%1$s' xmlns:t='urn:trade'>%2$s</process>"
                                .formatted(dialect.namespace(), content))
                .with("sibling.bpel", shop("sibling"))
                .writeTo(folder);
        Deployment deployment = Importer.read(List.of(root.resolve("p.bpel")));
        assertThat(deployment.unchecked()).isEmpty();
        assertThat(deployment.processes()).hasSize(1);
        return deployment.processes().get(0);
    }

    @Test
    void bpel4wsBecomesTheSameModel() throws Exception {
        BpelProcess process = read(
                Dialect.BPEL4WS_1_1,
                "<partnerLinks>" + TO_DEPOT
                        + """
                </partnerLinks><variables><variable name='m' messageType='t:order'/></variables>
                <eventHandlers><onMessage partnerLink='supplier' operation='shipped' variable='m'><terminate/></onMessage>
                  <onAlarm for="'PT1H'"><compensate scope='s'/></onAlarm></eventHandlers>
                <flow><links><link name='l'/></links>
                  <invoke partnerLink='supplier' operation='quote'>
                    <source linkName='l' transitionCondition="bpws:getVariableProperty('m', 't:id') = 1"/></invoke>
                  <switch joinCondition="bpws:getLinkStatus('l')"><target linkName='l'/>
                    <case condition='true()'><assign><copy><from>text</from><to variable='m' part='body' query='/t:order/t:a'/></copy>
                      <copy><from expression='1'/><to variable='m' property='t:id'/></copy></assign></case>
                    <otherwise><throw faultName='bpws:joinFailure'/></otherwise></switch></flow>""");

        assertThat(Sketch.of(process))
                .isEqualTo("flow(invoke supplier.quote!>l if (m/body/head/id = 1), "
                        + "<l l>if(true(): {m/body/a:={[]=text}, m/body/head/id:=1}, else throw joinFailure))"
                        + " | on supplier.shipped: scope(exit) | after PT1H: scope(compensate s)");
        Activity.Throw thrown = (Activity.Throw)
                process.root().body().children().get(1).children().get(1);
        assertThat(thrown.fault()).isEqualTo(Fault.standard("joinFailure"));
    }

    @Test
    void inBpel4wsTheHandlerOfForcedTerminationIsTheTerminationHandler() throws Exception {
        assertThat(
                        Sketch.of(
                                read(
                                        Dialect.BPEL4WS_1_1,
                                        """
                <flow><scope variableAccessSerializable='yes'><faultHandlers>
                    <catch faultName='bpws:forcedTermination'><empty/></catch><catchAll><terminate/></catchAll></faultHandlers><empty/></scope>
                  <scope><faultHandlers><catchAll><compensate/></catchAll></faultHandlers><empty/></scope></flow>""")))
                .isEqualTo("flow(isolated(empty | catchAll: exit | terminated: empty), "
                        + "scope(empty | catchAll: compensate all | terminated: compensate all))");
    }

    @Test
    void inBpel4wsACatchFillsAVariableThatOutlivesIt() throws Exception {
        BpelProcess process = read(
                Dialect.BPEL4WS_1_1,
                """
    <variables><variable name='m' messageType='t:order'/></variables>
    <faultHandlers><catch faultName='t:soldOut' faultVariable='m'><empty/></catch></faultHandlers><empty/>""");

        assertThat(Sketch.of(process)).isEqualTo("empty | catch soldOut: [{m:=the fault's data}, empty]");
        assertThat(process.root().handlers().catches().get(0).variable().flatMap(Variable::type))
                .map(DataType::name)
                .contains(new QName("urn:trade", "order"));
    }

    @Test
    void theFirstVersionHasPartnersAndContainers() throws Exception {
        assertThat(
                        Sketch.of(
                                read(
                                        Dialect.BPEL4WS_1_0,
                                        """
                <partners><partner name='supplier' serviceLinkType='t:supply' partnerRole='depot'/></partners>
                <containers><container name='m' messageType='t:order'/></containers>
                <while condition="bpws:getContainerProperty('m', 't:id')">
                  <invoke partner='supplier' operation='quote' inputContainer='m'/></while>""")))
                .isEqualTo("while(m/body/head/id: invoke supplier.quote!)");
    }

    @Test
    void theDraftMixesBothSpellings() throws Exception {
        assertThat(
                        Sketch.of(
                                read(
                                        Dialect.DRAFT_2004,
                                        """
                <if><condition>1</condition><then><terminate/></then>
                  <else><switch><case><condition>2</condition><empty/></case></switch></else></if>""")))
                .isEqualTo("if(1: [exit], else if(2: empty))");
    }

    @Test
    void whatAnAbstractProcessHidesMayGoEitherWay() throws Exception {
        Deployment deployment = wsdl().with(
                        "depot.bpel",
                        abstracted(
                                process(
                                        "depot",
                                        FROM_SHOP,
                                        """
                <sequence><opaqueActivity/><receive partnerLink='buyer' operation='order' variable='##opaque'/>
                  <invoke partnerLink='##opaque' operation='##opaque' outputVariable='m'/>
                  <if><condition opaque='yes'/><assign><copy><opaqueFrom/><to variable='n'/></copy></assign></if>
                </sequence>""")))
                .read(folder);

        assertThat(Sketch.of(named(deployment, "depot"))).isEqualTo("[start buyer.order, {m/*:=?}, if(any[]: {n:=?})]");
        assertThat(named(deployment, "depot").isAbstract()).isTrue();
    }

    @Test
    void anAbstractProcessStandsInUntilAnExecutableOneIsThere() throws Exception {
        Fixture files = wsdl().with("shop.bpel", shop("shop")).with("protocol.bpel", abstracted(depot("protocol")));
        assertThat(wires(files.read(folder))).contains("shop/supplier > protocol/buyer");

        Deployment both = files.with("depot.bpel", depot("depot")).read(folder);
        assertThat(both.processes()).map(Object::toString).containsExactly("depot", "shop");
    }
}
