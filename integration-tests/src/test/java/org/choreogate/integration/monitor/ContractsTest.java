package org.choreogate.integration.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.conformance.Rule.CONTRACT_UNDEFINED;
import static org.choreogate.conformance.Rule.INVARIANT_VIOLATION;
import static org.choreogate.conformance.Rule.POSTCONDITION_VIOLATION;
import static org.choreogate.conformance.Rule.PRECONDITION_VIOLATION;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Violation;
import org.choreogate.integration.Checks;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContractsTest {
    private static final String BILL =
            """
            <contracts xmlns='urn:choreogate:contracts:1' xmlns:d='urn:desk'>
              <contract name='bill'>
                <state name='sum' initial='0'/>
                <invariant>$sum le 60</invariant>
                <operation name='arrive'><case><requires>$request/d:guest != 'nobody'</requires></case></operation>
                <operation name='charge'>
                  <case>
                    <requires>xs:integer($request) gt 0</requires>
                    <ensures>xs:integer($response) eq $old.sum + xs:integer($request)</ensures>
                    <signals fault='limit'>xs:integer($request) ge 50 and $fault = 'too much'</signals>
                  </case>
                  <update state='sum'>$sum + xs:integer($request)</update>
                </operation>
              </contract>
              <contract name='desk' extends='bill' portType='d:Desk'>
                <operation name='charge'>
                  <case><requires>$request = ('0', '13')</requires><ensures>$response = '0'</ensures></case>
                </operation>
              </contract>
            </contracts>
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void deploy() throws IOException {
        Files.writeString(Traffic.desk(folder).resolve("terms.xml"), BILL, StandardCharsets.UTF_16);
    }

    private Traffic guest(Options options) {
        return new Traffic(folder, options).arrive("ann", 7);
    }

    @Test
    void stateBelongsToAConversationAndFollowsTheOrderOfReplies() {
        Traffic traffic = guest(Options.DEFAULT).arrive("bob", 8);
        Exchange first = traffic.charge(7, 10);
        traffic.total(traffic.charge(8, 40), 40);
        traffic.total(traffic.charge(7, 20), 20);
        traffic.total(first, 30);
        assertThat(traffic.rules()).isEmpty();
        traffic.total(traffic.charge(7, 1), 1);
        assertThat(traffic.rules()).containsExactly(POSTCONDITION_VIOLATION);
        assertThat(traffic.findings.get(0).blame()).isEqualTo("desk");
    }

    @Test
    void anyPreconditionWillDoAndEachCaseThatAppliedMustBeKept() {
        Traffic traffic = guest(Options.DEFAULT);
        traffic.total(traffic.charge(7, 0), 0);
        assertThat(traffic.rules()).isEmpty();
        traffic.total(traffic.charge(7, 13), 13);
        traffic.total(traffic.charge(7, -1), 99);
        traffic.arrive("nobody", 9);
        assertThat(traffic.rules())
                .containsExactly(POSTCONDITION_VIOLATION, PRECONDITION_VIOLATION, PRECONDITION_VIOLATION);
        assertThat(traffic.findings).extracting(Violation::blame).containsExactly("desk", "guest", "guest");
    }

    @Test
    void aFaultUnderAnyStatusIsHeldToSignalsAndChangesNoState() {
        Traffic traffic = guest(Options.DEFAULT);
        for (int status : List.of(200, 400, 500)) {
            traffic.charge(7, 50).response(status, Traffic.fault("<d:full>too much</d:full>"), 0);
            traffic.charge(7, 5).response(status, Traffic.fault("<d:full>too much</d:full>"), 0);
            traffic.charge(7, 5).response(status, Traffic.fault(""), 0);
        }
        traffic.total(traffic.charge(7, 5), 5);
        assertThat(traffic.rules()).isEqualTo(Collections.nCopies(3, POSTCONDITION_VIOLATION));
    }

    @Test
    void aBrokenInvariantAndAnUndefinedExpressionAreOneFindingEach() {
        Traffic traffic = guest(Options.DEFAULT);
        IntStream.rangeClosed(1, 3).forEach(round -> traffic.total(traffic.charge(7, 40), 40 * round));
        traffic.total(traffic.charge(7, "secret"), 0);
        assertThat(traffic.rules()).containsExactly(INVARIANT_VIOLATION, CONTRACT_UNDEFINED);
        assertThat(traffic.findings.get(1).message())
                .contains("FORG0001", "terms.xml:8")
                .doesNotContain("secret");
    }

    @Test
    void stateThatIsNotKnownRaisesNoAlarm() {
        Traffic traffic = guest(Options.DEFAULT);
        traffic.charge(7, 10).failed(0);
        traffic.total(traffic.charge(7, 5), 15);
        traffic.total(traffic.charge(99, 5), 45);
        assertThat(traffic.rules()).isEmpty();
        traffic.charge(99, -1);
        assertThat(traffic.rules()).containsExactly(PRECONDITION_VIOLATION);
    }

    @Test
    void aRefusedAnswerLeavesTheStateWhichSurvivesARestart() throws IOException {
        Traffic before = guest(Options.DEFAULT.withEnforce(true));
        before.total(before.charge(7, 10), 10);
        assertThat(before.charge(7, -1).refusal()).isPresent();
        assertThat(before.total(before.charge(7, 5), 5)).isPresent();
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        before.monitor.save(saved);
        Traffic after = new Traffic(folder, Options.DEFAULT.withEnforce(true));
        after.monitor.restore(new ByteArrayInputStream(saved.toByteArray()));
        assertThat(after.total(after.charge(7, 5), 15)).isEmpty();
        assertThat(after.total(after.charge(7, 5), 15)).isPresent();
    }

    @Test
    void conversationsAndTheirModelOfFormatOneAreStillRead() throws IOException {
        String saved = Files.readString(Path.of("src/test/resources/conversations-v1.jsonl"));
        Traffic traffic = new Traffic(Traffic.DESK, Options.DEFAULT);
        traffic.monitor.restore(new ByteArrayInputStream(saved.getBytes(StandardCharsets.UTF_8)));
        traffic.total(traffic.charge(7, 5), 15);
        assertThat(traffic.rules()).isEmpty();
        traffic.total(traffic.charge(7, 5), 15);
        assertThat(traffic.rules()).containsExactly(POSTCONDITION_VIOLATION);

        byte[] later = saved.replace("-monitor\",\"version\":1", "-monitor\",\"version\":2")
                .getBytes(StandardCharsets.UTF_8);
        assertThatThrownBy(() -> traffic.monitor.restore(new ByteArrayInputStream(later)))
                .hasMessageContaining("upgrade the monitor");
    }

    @Test
    void checkNamesTheLineOfEachMistake() throws IOException {
        List<List<String>> mistakes = List.of(
                List.of("$sum le 60", "$sum le", ":4: not a valid XPath"),
                List.of("$sum le 60", "$total le 60", ":4: there is no $total"),
                List.of("$sum le 60", "d:guest", ":4: a path must start from a variable"),
                List.of("$sum le 60", "doc('terms.xml')", ":4: an expression may not call doc()"),
                List.of(
                        "$sum le 60",
                        "fn:unparsed-text#1('terms.xml')",
                        ":4: an expression may not call unparsed-text()"),
                List.of("$request/d:guest", "$response/d:guest", ":5: there is no $response"),
                List.of("name='arrive'", "name='arive'", ":5: unknown operation \"arive\"; did you mean \"arrive\""),
                List.of("fault='limit'", "fault='limits'", ":10: unknown fault"),
                List.of("state='sum'", "state='sun'", ":12: unknown state"),
                List.of("ensures>", "ensure>", ":9: unknown element"),
                List.of("name='bill'", "name='bill' extends='desk'", "extends itself"),
                List.of("d:Desk", "d:Dusk", ":15: unknown port type"),
                List.of(" portType='d:Desk'", "", "would never apply"),
                List.of("xmlns='urn:choreogate:contracts:1'", "", ":1: <contracts> must be in the namespace"));
        assertThat(Checks.check(folder).error()).isEmpty();
        for (List<String> mistake : mistakes) {
            Files.writeString(folder.resolve("terms.xml"), BILL.replace(mistake.get(0), mistake.get(1)));
            assertThat(Checks.check(folder).error()).get().asString().contains("terms.xml", mistake.get(2));
        }
    }

    @Test
    void aMessageCannotKeepAClauseRunningWithoutEnd() throws IOException {
        String loop = "every $n in 1 to xs:integer($request) satisfies string($n) ne ''";
        Files.writeString(folder.resolve("terms.xml"), BILL.replace("xs:integer($request) gt 0", loop));
        Traffic traffic = guest(Options.DEFAULT);

        traffic.total(traffic.charge(7, 10), 10);
        assertThat(traffic.rules()).isEmpty();
        traffic.charge(7, 2_000_000_000);

        assertThat(traffic.rules()).containsExactly(CONTRACT_UNDEFINED);
        assertThat(traffic.findings.get(0).message()).contains("takes more than");
    }
}
