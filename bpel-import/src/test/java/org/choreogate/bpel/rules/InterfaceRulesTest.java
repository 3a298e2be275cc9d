package org.choreogate.bpel.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shop calls the depot, and each has its own copy of the WSDL document. */
class InterfaceRulesTest {
    private static final String ASK =
            "<invoke partnerLink='out' operation='ask' inputVariable='a' outputVariable='b'/>";
    private static final String TELL = "<invoke partnerLink='out' operation='tell' inputVariable='a'/>";
    private static final String TAKE = "<receive partnerLink='in' operation='tell' variable='a'/>";
    private static final String ANSWER =
            "<receive partnerLink='in' operation='ask' variable='a'/><reply partnerLink='in' operation='ask' variable='b'/>";
    private static final String A_IS = "<x:element name='a' type='x:int'/> => <x:element name='a' type='x:%s'/>";
    private static final String B_IS = "<x:element name='b' type='x:int'/> => <x:element name='b' type='x:%s'/>";

    @TempDir
    Path folder;

    @Test
    void copiesThatAgreeGiveNoFinding() throws IOException {
        assertThat(check(ASK + TELL, ANSWER + TAKE).diagnostics()).isEmpty();
    }

    @Test
    void anOperationThatTheProviderLacksIsReportedOnceAtItsFirstInvoke() throws IOException {
        Diagnostic found =
                only("unknown-operation", TELL + "\n" + TELL, "<operation name='tell'> => <operation name='told'>");
        assertThat(found.message()).contains("shop invokes tell on depot", "The nearest is told.");
        assertThat(found.position().line()).isEqualTo(19);
        assertThat(found.parties()).containsExactly("shop", "depot");
    }

    @Test
    void anOperationThatNoActivityTakesIsNeverReceived() throws IOException {
        assertThat(only("never-received", TELL, "<empty/>").message()).contains("no activity that receives it");
    }

    @Test
    void aReplyOnOneSideAloneIsAPatternMismatchAndNothingElse() throws IOException {
        String oneWay = "<output message='s:B'/><fault name='no' message='s:B'/> => <!---->";
        assertThat(only(
                                "pattern-mismatch",
                                ASK,
                                oneWay + " && " + A_IS.formatted("byte") + " && " + TAKE.replace("tell", "ask"))
                        .message())
                .contains("waits for a reply");
        assertThat(only("pattern-mismatch", oneWay + " && " + TELL.replace("tell", "ask"), ANSWER)
                        .message())
                .contains("one-way, but there it has a reply");
    }

    @Test
    void aFaultIsUndeclaredOnlyIfTheProviderRepliesWithIt() throws IOException {
        String caller = "<fault name='no' message='s:B'/> => <!----> && " + ASK;
        assertThat(check(caller, ANSWER).diagnostics()).isEmpty();
        assertThat(only("undeclared-fault", caller, ANSWER.replace("variable='b'", "variable='b' faultName='s:no'"))
                        .message())
                .contains("the fault no", "The WSDL of shop");
    }

    @Test
    void requestsAreComparedOneWayAndResponsesTheOther() throws IOException {
        assertThat(check(ASK, A_IS.formatted("long") + " && " + B_IS.formatted("byte") + " && " + ANSWER)
                        .diagnostics())
                .isEmpty();
        assertThat(only("message-mismatch", ASK, A_IS.formatted("unsignedInt") + " && " + ANSWER)
                        .message())
                .isEqualTo("shop may send a request of ask that depot rejects: for depot, /a may not be \"-1\".\n"
                        + "For example: <n1:a xmlns:n1=\"urn:s\">-1</n1:a>");
        assertThat(only("message-mismatch", ASK, B_IS.formatted("decimal") + " && " + ANSWER)
                        .message())
                .startsWith("depot may send a response of ask that shop rejects");
    }

    @Test
    void aFaultsMessageIsComparedLikeAResponse() throws IOException {
        assertThat(only("message-mismatch", ASK, "name='no' message='s:B' => name='no' message='s:A' && " + ANSWER)
                        .message())
                .startsWith("depot may send a fault no of ask that shop rejects");
    }

    @Test
    void oneChangedDefinitionIsOneFindingForAllItsOperations() throws IOException {
        assertThat(only("message-mismatch", ASK + TELL, A_IS.formatted("byte") + " && " + ANSWER + TAKE)
                        .parties())
                .containsExactly("shop", "depot");
    }

    @Test
    void partsCountByTheirElementsAndNotByTheirOrder() throws IOException {
        String send = "<invoke partnerLink='out' operation='two' inputVariable='two'/>";
        String take = "<receive partnerLink='in' operation='two' variable='two'/>";
        String parts = "<part name='x' type='x:int'/><part name='y' type='x:int'/> => <part name='y' type='x:int'/>";
        assertThat(check(send, parts + "<part name='x' type='x:int'/> && " + take)
                        .diagnostics())
                .isEmpty();
        assertThat(only("message-mismatch", send, parts + " && " + take).message())
                .contains("/x is not allowed");
    }

    @Test
    void identicalCopiesAreNotReadAndOthersThatCannotBeComparedAreUnchecked() throws IOException {
        String circular = "<x:element name='a' type='x:int'/> => <x:element name='a' type='s:Loop'/>"
                + "<x:simpleType name='Loop'><x:restriction base='s:Loop'/></x:simpleType> && ";
        assertThat(check(circular + TELL, circular + TAKE).unchecked()).isEmpty();
        assertThat(check(circular + TELL, TAKE).unchecked()).singleElement().satisfies(part -> assertThat(part.reason())
                .contains("cannot be compared", "circular"));
    }

    @Test
    void ofSeveralProvidersOneThatTakesTheOperationIsEnough() throws IOException {
        Fixtures.write(folder.resolve("audit"), provider("audit", "<empty/>"));
        Files.writeString(
                folder.resolve("deploy.xml"),
                """
                <deploy xmlns='http://www.apache.org/ode/schemas/dd/2007/03' xmlns:p='urn:shop' xmlns:s='urn:s'>
                <process name='p:shop'><invoke partnerLink='out'><service name='s:S' port='p'/></invoke></process>
                <process name='p:depot'><provide partnerLink='in'><service name='s:S' port='p'/><enableSharing/></provide></process>
                <process name='p:audit'><provide partnerLink='in'><service name='s:S' port='p'/><enableSharing/></provide></process>
                </deploy>""");
        Deployment deployment = check(TELL, TAKE);
        assertThat(deployment.wires()).hasSize(2);
        assertThat(deployment.diagnostics()).isEmpty();
        assertThat(only("never-received", TELL, "<empty/>").parties())
                .containsExactlyInAnyOrder("shop", "audit", "depot");
    }

    private Diagnostic only(String rule, String shop, String depot) throws IOException {
        List<Diagnostic> found = check(shop, depot).diagnostics();
        assertThat(found).extracting(Diagnostic::rule).as("%s", found).containsExactly(rule);
        return found.get(0);
    }

    private Deployment check(String shop, String depot) throws IOException {
        Fixtures.write(folder.resolve("shop"), shop);
        Fixtures.write(folder.resolve("depot"), provider("depot", depot));
        return Fixtures.read(folder);
    }

    private static String provider(String name, String edits) {
        return "name='shop' => name='" + name
                + "' && <partnerLink name='out' partnerLinkType='s:Link' partnerRole='r'/> => <!----> && " + edits;
    }
}
