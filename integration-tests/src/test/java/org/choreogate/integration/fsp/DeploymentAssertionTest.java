package org.choreogate.integration.fsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.flow;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Gate;
import org.choreogate.gate.behaviour.FspExport;
import org.choreogate.gate.fsp.FspCheck;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.result.Verdict;
import org.choreogate.gate.rules.Severity;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Condition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users' fluents and assertions beside a shop that talks to an open depot. */
class DeploymentAssertionTest {
    private static final Act PAY = send("depot", "pay");
    private static final Act SHIP = send("depot", "ship");
    private static final String PAID_FIRST = "fluent PAID = <invoke_shop_depot_pay, invoke_shop_depot_ship>\n"
            + "assert PAID_FIRST = (!invoke_shop_depot_ship W PAID)";

    @TempDir
    Path folder;

    private List<Finding> errors(Act shop, String rules) throws IOException {
        new Composition()
                .process("shop", forClient(shop))
                .file("rules.lts", rules)
                .writeTo(folder);
        Result result = Gate.check(List.of(folder.toString()), false, Limits.none());
        assertThat(result.error()).isEmpty();
        assertThat(result.unfinished()).isEmpty();
        return result.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .toList();
    }

    @Test
    void anOrderThatIsKeptPasses() throws IOException {
        assertThat(errors(sequence(PAY, SHIP), PAID_FIRST)).isEmpty();
    }

    @Test
    void anOrderThatAFlowCanBreakIsShownAsMessages() throws IOException {
        assertThat(errors(flow(PAY, SHIP), PAID_FIRST)).singleElement().satisfies(finding -> {
            assertThat(finding.rule()).isEqualTo("property-violation");
            assertThat(finding.message()).isEqualTo("the assertion PAID_FIRST fails at invoke_shop_depot_ship");
            assertThat(finding.position().line()).isEqualTo(2);
            assertThat(finding.trace())
                    .extracting(Step::operation)
                    .endsWith("ship")
                    .doesNotContain("pay");
        });
    }

    @Test
    void theExportedFspIsHeldToASafetyAssertionToo() throws IOException, UnusableInputException {
        errors(flow(PAY, SHIP), PAID_FIRST);
        String fsp = FspExport.of(Gate.read(List.of(folder.toString())), false, Limits.none())
                .text();
        Path file = Files.writeString(folder.resolve("export.fsp"), fsp);
        assertThat(new FspCheck(Optional.empty(), true, false).check(file.toString(), Limits.none()))
                .extracting(Result::verdict)
                .containsExactly(Verdict.PASS, Verdict.BLOCK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[](PAY -> <>SHIP)", "[](PAY -> X SHIP) && <>SHIP", "<>PAY -> <>[]!OPEN"})
    void aPromiseIsBrokenByAConversationThatCanEndWithoutKeepingIt(String formula) throws IOException {
        String rules = ("fluent OPEN = <PAY, SHIP> assert KEPT = " + formula)
                .replace("PAY", "invoke_shop_depot_pay")
                .replace("SHIP", "invoke_shop_depot_ship");
        assertThat(errors(sequence(PAY, send("depot", "log"), SHIP), rules)).isEmpty();
        assertThat(errors(
                        sequence(PAY, new Act.If(Condition.Free.UNKNOWN, SHIP, sequence(send("depot", "log")))), rules))
                .extracting(Finding::message)
                .containsExactly("the conversation of shop can end without fulfilling the assertion KEPT");
    }

    @Test
    void aFluentThatMustAlwaysHoldMustHoldAtTheStart() throws IOException {
        String rules = "fluent PAID = <invoke_shop_depot_pay, {}> assert ALWAYS = []PAID";
        assertThat(errors(PAY, rules))
                .extracting(Finding::message)
                .containsExactly("the assertion ALWAYS fails from the start");
    }

    @Test
    void aMisspeltActionIsAnError() throws IOException {
        assertThat(errors(PAY, "assert NEVER = []!invoke_shop_depot_pey"))
                .extracting(Finding::rule)
                .containsExactly("unknown-label");
    }
}
