package org.choreogate.bpel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.bpel.Fixture.CLIENT;
import static org.choreogate.bpel.Fixture.FROM_SHOP;
import static org.choreogate.bpel.Fixture.TO_DEPOT;
import static org.choreogate.bpel.Fixture.named;
import static org.choreogate.bpel.Fixture.process;
import static org.choreogate.bpel.Fixture.unchecked;
import static org.choreogate.bpel.Fixture.wsdl;

import java.nio.file.Path;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandardActivitiesTest {
    @TempDir
    Path folder;

    private BpelProcess read(String body) throws Exception {
        return wsdl().with("p.bpel", process("p", CLIENT + TO_DEPOT + FROM_SHOP, body))
                .read(folder)
                .processes()
                .get(0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '`',
            textBlock =
                    """
            $m.body/t:head/t:id                                       # m/body/head/id
            $m.body/t:head/./t:id/text()                              # m/body/head/id
            bpel:getVariableProperty('m', 't:id')                     # m/body/head/id
            bpel:getVariableData('m', 'body', '/t:order/t:head/t:id') # m/body/head/id
            bpel:getVariableData('m', 'body')/t:head/t:id             # m/body/head/id
            bpel:getVariableData('e', '/t:order/@kind')               # e/@kind
            bpel:getVariableData('typed', 'value', '/value/t:a')      # typed/value/a
            bpel:getVariableData('typed', 'value', '/t:a')            # stable[typed/value]
            not($n + 1 > 2 * -$n or true())                           # not((((n + 1) > (2 * (0 - n))) or true()))
            $n lt 3 and $e ne ' eq '                                  # ((n < 3) and (e != ' eq '))
            $e/t:line[$n]/t:price                                     # stable[e/line, n]
            $m.body/t:line[../t:open]                                 # stable[m]
            count($e/t:line) = 0                                      # (stable[e/line] = 0)
            t:random($n)                                              # any[n]
            for $i in $e return $i                                    # any[]
            """)
    void everySpellingOfAPlaceGivesOnePath(String condition, String term) throws Exception {
        assertThat(Sketch.of(read("<while><condition><![CDATA[" + condition + "]]></condition><empty/></while>")))
                .isEqualTo("while(" + term + ": empty)");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '`',
            textBlock =
                    """
            <copy><from>$n + 1</from><to variable='n'/></copy>                               # n:=(n + 1)
            <copy><from variable='m' property='t:id'/><to>$e/t:id</to></copy>                # e/id:=m/body/head/id
            <copy><from>1</from><to variable='m' part='body'><query>t:a</query></to></copy>  # m/body/a:=1
            <copy><from>1</from><to>$e/t:line[2]/t:a</to></copy>                             # e/line/*:=?
            <copy ignoreMissingFromData='yes'><from>$e/t:a</from><to>$n</to></copy>          # n/*:=?
            <copy><from><literal>x</literal></from><to>$e</to></copy>                        # e:={[]=x}
            <copy><from><literal><o k='1'><a>2</a><b/><b/></o></literal></from><to>$e</to></copy> # e:={[@k]=1, [a]=2}
            <copy><from partnerLink='buyer' endpointReference='partnerRole'/><to partnerLink='supplier'/></copy> # link supplier:=link buyer
            <extensionAssignOperation><t:shuffle/></extensionAssignOperation>                # e/*:=?, m/*:=?, n/*:=?, typed/*:=?
            """)
    void aCopyWritesExactlyOrForgets(String copy, String writes) throws Exception {
        assertThat(Sketch.of(read("<assign>" + copy + "</assign>"))).isEqualTo("{" + writes + "}");
    }

    @Test
    void structuredActivitiesKeepTheirShape() throws Exception {
        assertThat(
                        Sketch.of(
                                read(
                                        """
                <flow><links><link name='a.b'/></links>
                  <if><sources><source linkName='a.b'><transitionCondition>$n = 1</transitionCondition></source></sources>
                    <condition>$n</condition><exit/><elseif><condition>$e</condition><validate variables='e'/></elseif>
                    <else><wait><for>'P0Y0M1DT1S'</for></wait></else></if>
                  <forEach counterName='i' parallel='yes'>
                    <targets><joinCondition>not($a.b)</joinCondition><target linkName='a.b'/></targets>
                    <startCounterValue>1</startCounterValue><finalCounterValue>$n</finalCounterValue>
                    <completionCondition><branches>2</branches></completionCondition>
                    <scope isolated='yes'><repeatUntil><wait><for>'P1M'</for></wait><condition>$i</condition></repeatUntil></scope>
                  </forEach>
                </flow>""")))
                .isEqualTo("flow(if(n: exit, e: empty, else wait PT24H1S)>a.b if (n = 1), "
                        + "<a.b not(a.b)>parallel(i 1..n until 2: isolated(repeat(wait sometime until i))))");
    }

    @Test
    void anInvokeWithHandlersBecomesAScopeThatTakesOverItsNameAndLinks() throws Exception {
        Activity scope =
                read("""
                <invoke name='ask' partnerLink='supplier' operation='quote' inputVariable='e' outputVariable='m'>
                  <sources><source linkName='l'/></sources>
                  <catch faultName='t:soldOut'><rethrow/></catch><compensationHandler><empty/></compensationHandler>
                </invoke>""")
                        .root()
                        .body();

        assertThat(Sketch.of(scope))
                .isEqualTo("scope(invoke supplier.quote! | catch soldOut: rethrow | undo: empty)>l");
        assertThat(scope.header().name()).contains("ask");
        Activity.Invoke invoke = (Activity.Invoke) scope.children().get(0);
        assertThat(invoke.request().content()).containsExactly(new Message.Binding(Optional.of("body"), "e"));
        assertThat(invoke.response()).containsExactly(new Message.Binding(Optional.empty(), "m"));
        QName order = new QName("urn:trade", "order");
        assertThat(invoke.request().operation().faults())
                .containsExactly(new Fault(
                        new QName("urn:trade", "soldOut"),
                        Optional.of(new DataType(DataType.Kind.MESSAGE, order, Optional.of(order)))));
    }

    @Test
    void anEventHandlerDeclaresItsVariablesInItsScope() throws Exception {
        BpelProcess process = read(
                """
                <eventHandlers>
                  <onEvent partnerLink='buyer' operation='quote'>
                    <fromParts><fromPart part='body' toVariable='asked'/></fromParts>
                    <scope><reply partnerLink='buyer' operation='quote' faultName='soldOut'/></scope></onEvent>
                  <onAlarm><repeatEvery>'PT5S'</repeatEvery><scope><empty/></scope></onAlarm>
                </eventHandlers><empty/>""");

        assertThat(Sketch.of(process))
                .isEqualTo(
                        "empty | on buyer.quote!: scope(reply buyer.quote! {urn:trade}soldOut) | every PT5S: scope(empty)");
        assertThat(process.root()
                        .handlers()
                        .events()
                        .get(0)
                        .scope()
                        .declarations()
                        .variables())
                .singleElement()
                .satisfies(variable ->
                        assertThat(variable.type().map(DataType::kind)).contains(DataType.Kind.ELEMENT));
    }

    @Test
    void inheritedAttributesHaveTheValueInForce() throws Exception {
        Activity outer =
                read("""
                <scope suppressJoinFailure='yes' exitOnStandardFault='yes'>
                  <scope><empty suppressJoinFailure='no'/></scope></scope>""")
                        .root()
                        .body();
        Activity.Scope inner = (Activity.Scope) outer.children().get(0);

        assertThat(inner.exitsOnStandardFault()).isTrue();
        assertThat(inner.header().suppressJoinFailure()).isTrue();
        assertThat(inner.body().header().suppressJoinFailure()).isFalse();
    }

    @Test
    void withoutItsWsdlAnOperationIsInferredFromTheProcess() throws Exception {
        Deployment deployment = new Fixture()
                .with(
                        "p.bpel",
                        process(
                                "p",
                                TO_DEPOT + FROM_SHOP,
                                """
                <sequence><receive partnerLink='buyer' operation='quote'/><receive partnerLink='buyer' operation='order'/>
                  <invoke partnerLink='supplier' operation='quote' outputVariable='m'/>
                  <reply partnerLink='buyer' operation='quote'/></sequence>"""))
                .read(folder);

        assertThat(Sketch.of(named(deployment, "p")))
                .isEqualTo("[receive buyer.quote!, receive buyer.order, invoke supplier.quote!, reply buyer.quote!]");
    }

    @Test
    void aMisspeltActivityIsUnchecked() throws Exception {
        assertThat(unchecked(wsdl().with("p.bpel", process("p", "", "<sequence><recieve/></sequence>"))
                        .read(folder)))
                .containsExactly("BPEL has no activity <recieve> here.");
    }
}
