package org.choreogate.gate.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.ctl.CtlParser;
import org.choreogate.gate.behaviour.Specimen;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Remark;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.result.Verdict;
import org.choreogate.gate.rules.Severity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueriesTest {
    @TempDir
    Path folder;

    private static Result ask(String path, String query) {
        return new Queries(path, Optional.empty(), false).answer(query, Limits.none());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "DEADLOCK; EF deadlock & EF completed & !EF error; PASS",
                "DEADLOCK; AG (Ship -> AF completed); PASS",
                "DEADLOCK; AF Take; BLOCK",
                "DEADLOCK; AG (Take <-> receive_shop_depot_ship); PASS",
                "DEADLOCK; A[!Take W Ship]; PASS",
                "DEADLOCK; AX invoke_client_shop_start & AX AX AX invoke_shop_depot_open; PASS",
                "MISSING_REPLY; EF error & AG (reply_shop_depot_askStock -> AF completed); PASS",
                "TERMINATION; AG (Pack <-> invoke_shop_depot_askPack); PASS",
                "TERMINATION; EF (GiveUp & EG !Pack) & EF uncaught; PASS",
                "TERMINATION; EF Refund & A[!Refund W invoke_shop_bank_charge]; PASS",
                "LOOPS; AF (Round & AX AF (Round & AX AF Round)); PASS",
                "LOOPS; EF (Rounds & EX EF Rounds); BLOCK",
                "LOOPS; AG EF completed; PASS",
                "LOOPS; AF completed; BLOCK",
                "FLOOD; EF deadlock; PASS",
                "FLOOD; AG !uncaught; INCONCLUSIVE",
                "FLOOD; AF invoke_shop_depot_open; PASS",
                "TWO_CONVERSATIONS; EF shop.Tell & EF desk.Tell; PASS",
                "TWO_CONVERSATIONS; AG (Main <-> receive_guest_desk_open); PASS",
                "TWO_CONVERSATIONS; AF desk.Tell; BLOCK"
            })
    void aQueryGetsItsVerdict(Specimen specimen, String query, Verdict verdict) throws UnusableInputException {
        Result result = ask(specimen.write(folder), query);

        assertThat(result.verdict()).as("%s", result).isEqualTo(verdict);
        assertThat(result.target()).contains(query);
    }

    @Test
    void aCounterexampleHasTheMessagesAndDecisionsThatLeadThere() throws UnusableInputException {
        Finding finding =
                ask(Specimen.DEADLOCK.write(folder), "AG !deadlock").findings().get(0);

        assertThat(finding.rule()).isEqualTo("query-violation");
        assertThat(finding.message()).endsWith("the conversation of shop has this run, which ends in a deadlock");
        assertThat(finding.trace()).extracting(Step::operation).containsExactly("start", "open");
        assertThat(finding.decisions()).extracting(Remark::text).containsExactly("shop finds t:ok() to be false");
    }

    @Test
    void anEndlessCounterexampleSaysWhatRepeats() throws UnusableInputException {
        assertThat(ask(Specimen.LOOPS.write(folder), "AF completed")
                        .findings()
                        .get(0)
                        .message())
                .contains("repeats its last steps for ever", "shop sends askRate to bank")
                .doesNotContain("askItem");
    }

    @Test
    void aWitnessIsANoteThatNamesTheActivity() throws UnusableInputException {
        Finding witness =
                ask(Specimen.TERMINATION.write(folder), "EF Refund").findings().get(0);

        assertThat(witness.severity()).isEqualTo(Severity.NOTE);
        assertThat(witness.trace()).extracting(Step::operation).endsWith("refund");
        assertThat(witness.decisions()).extracting(Remark::text).contains("shop throws late", "shop runs Refund");
    }

    @Test
    void anInconclusiveAnswerNamesTheBoundOrTheLimit() throws UnusableInputException {
        String flood = Specimen.FLOOD.write(folder);

        assertThat(ask(flood, "AG !uncaught").unfinished())
                .singleElement()
                .asString()
                .contains("messages item can wait for depot");
        Result limited = new Queries("../wsdl-samples/hotel", Optional.empty(), false)
                .answer("AG !deadlock", Limits.none().withStates(3));
        assertThat(limited.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(limited.unfinished()).singleElement().asString().contains("--max-states");
    }

    @Test
    void anUnknownOrAmbiguousNameGetsSuggestions() throws UnusableInputException {
        String path = Specimen.TWO_CONVERSATIONS.write(folder);

        assertThat(ask(path, "EF mail").error().orElseThrow())
                .contains("did you mean invoke_desk_post_mail or receive_desk_post_mail?");
        assertThat(ask(path, "EF Mian").target()).contains("EF Mian");
        assertThat(ask(path, "EF Mian").error().orElseThrow()).contains("did you mean desk.Main?");
        assertThat(ask(path, "EF Tell").error().orElseThrow()).contains("Tell may mean desk.Tell or shop.Tell");
    }

    @Test
    void oneConversationCanBeAskedAlone() throws UnusableInputException {
        String path = Specimen.TWO_CONVERSATIONS.write(folder);

        assertThat(new Queries(path, Optional.of("desk"), false)
                        .answer("AF desk.Tell", Limits.none())
                        .verdict())
                .isEqualTo(Verdict.PASS);
        assertThat(new Queries(path, Optional.of("dsk"), false)
                        .answer("true", Limits.none())
                        .error())
                .contains("no conversation starts at dsk; the nearest is desk");
    }

    @Test
    void anyNameCanBeAskedForAsItIsListed() throws UnusableInputException {
        String path = Specimen.ODD_NAMES.write(folder);
        String typed = CtlParser.quote("shop." + Specimen.ODD_NAME);

        assertThat(new Queries(path, Optional.empty(), false).names(Limits.none()))
                .anyMatch(line -> line.startsWith(typed));
        assertThat(ask(path, "EF " + typed).verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void theHotelIsAskedWithItsAdaptations() {
        String query = "EF invoke_reservations_statistics_count"
                + " & A[!invoke_reservations_statistics_count W output_reservations_chain_findRoom]"
                + " & AG (AskForRoom <-> invoke_reservations_rooms_check)";

        assertThat(ask("../wsdl-samples/hotel", query).verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void aStateLabelHoldsFromTheMessageBeforeItToTheOneAfter() throws Exception {
        Files.writeString(
                folder.resolve("order.puml"),
                """
                @startuml Order
                shop -> depot : open
                hnote over depot : waiting
                shop -> depot : ship
                hnote over depot : all done
                @enduml
                """);
        String charts = folder.toString();
        String always = "!depot@waiting & AG (depot@waiting -> A[depot.waiting U \"all done\"])";

        assertThat(ask(charts, always + " & AG (open -> waiting) & AF completed")
                        .verdict())
                .isEqualTo(Verdict.PASS);
        Specimen.DEADLOCK.write(folder);
        assertThat(ask(charts, always).findings().get(0).message()).contains("ends in a deadlock");
        assertThat(ask(charts, "AG (deadlock -> waiting) & AG (completed -> \"all done\")")
                        .verdict())
                .isEqualTo(Verdict.PASS);
    }
}
