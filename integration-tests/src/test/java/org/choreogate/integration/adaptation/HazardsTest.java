package org.choreogate.integration.adaptation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.adaptation.Sample.COUNT;
import static org.choreogate.integration.adaptation.Sample.NOTIFY;
import static org.choreogate.integration.adaptation.Sample.adaptation;
import static org.choreogate.integration.adaptation.Sample.onCheck;
import static org.choreogate.integration.adaptation.Sample.search;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Batch;
import org.choreogate.gate.Inquiry;
import org.choreogate.gate.adaptation.Drift;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HazardsTest {
    @TempDir
    Path folder;

    private Sample hotel;

    @BeforeEach
    void copyTheHotel() throws IOException {
        hotel = Sample.of("hotel", folder.resolve("new"));
    }

    @Test
    void theCounterAlonePassesTheSearchWithoutAnOrderIsBlockedAndTheSearchFirstIsAdmitted() throws IOException {
        assertThat(hotel.adapted(COUNT).check().verdict()).isEqualTo(Verdict.PASS);
        assertThat(hotel.adapted(COUNT, search("")).rules()).containsExactly("adaptation-precedence");
        assertThat(hotel.adapted(COUNT, search("precedes='count'")).check().verdict())
                .isEqualTo(Verdict.PASS);
    }

    @Test
    void everyJoinPointOfAWildcardIsListed() throws IOException {
        hotel.adapted(adaptation("all", "before", "R*s", "*", "", NOTIFY));

        assertThat(hotel.messages("adaptation-join-points"))
                .containsExactly("the adaptation all applies before Reservations/reserve, Rooms/check");
    }

    @Test
    void anOrderMayBeStatedThroughAThirdButNotInACircle() throws IOException {
        String middle = adaptation("middle", "after", "Register", "enter", "precedes='count'", NOTIFY);

        assertThat(hotel.adapted(COUNT, search("precedes='middle'"), middle).rules())
                .isEmpty();
        assertThat(hotel.adapted(onCheck("count", "after", "precedes='search'", NOTIFY), search("precedes='count'"))
                        .messages("adaptation-precedence"))
                .containsExactly("the adaptation count precedes itself, in a circle of count, search");
        assertThat(hotel.adapted(COUNT, search("precedes='cuont'")).messages("adaptation-precedence"))
                .anyMatch(message -> message.endsWith("the nearest is count"));
    }

    @Test
    void adviceAheadOfAnOperationNeedsNoOrderWithAdviceAfterIt() throws IOException {
        String early = onCheck("early", "before", "", NOTIFY);

        assertThat(hotel.adapted(COUNT, early).rules()).isEmpty();
        assertThat(hotel.adapted(early, search("precedes='early'")).rules()).containsExactly("adaptation-precedence");
        assertThat(hotel.adapted(early, onCheck("other", "around", "", NOTIFY)).rules())
                .containsExactly("adaptation-precedence");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
        Rooms    | chekc    | <notify service="Statistics" operation="count"/> | adaptation-unmatched | the nearest is Rooms/check
        Chain    | findRoom | <notify service="Statistics" operation="count"/> | adaptation-unmatched | no process sends or takes
        Rooms    | check    | <notify service="Statistic" operation="count"/>  | adaptation-unmatched | the nearest is Statistics/count
        Rooms    | check    | <notify service="Chain" operation="findRoom"/>   | adaptation-misfit    | has a reply; use <call>
        Rooms    | check    | <call service="Statistics" operation="count"/>   | adaptation-misfit    | is one-way; use <notify>
        Rooms    | check    | <refuse fault="closed"/>                         | adaptation-misfit    | declares none
        Register | enter    | <refuse/>                                        | adaptation-misfit    | which is one-way
        """)
    void whatAnAdaptationAssumesMustBeThere(String service, String operation, String advice, String rule, String text)
            throws IOException {
        hotel.adapted(adaptation("one", "after", service, operation, "", advice));

        assertThat(hotel.rules()).containsExactly(rule);
        assertThat(hotel.messages(rule)).singleElement().asString().contains(text);
    }

    @Test
    void aNewVersionsOperationsThatAreMissedOrNewlyCaughtAreReported() throws Exception {
        String[] adaptations = {COUNT, adaptation("audit", "before", "Rooms", "check*", "", NOTIFY)};
        Sample old = Sample.of("hotel", folder.resolve("old")).adapted(adaptations);
        String enter = "<invoke name=\"EnterReservation\"";
        String declared = "<portType name=\"Rooms\">";
        hotel.adapted(adaptations)
                .edited(
                        "hotel.wsdl",
                        declared,
                        declared + "<operation name='checkIn'><input message='tns:enter'/></operation>")
                .edited(
                        "reservations.bpel",
                        enter,
                        "<invoke partnerLink='rooms' operation='checkIn' inputVariable='entry'/>" + enter);

        assertThat(Drift.between(old.read(), hotel.read()))
                .extracting(Finding::message)
                .containsExactly(
                        "the adaptation count misses the new Rooms/checkIn",
                        "the adaptation audit newly catches Rooms/checkIn");
        assertThat(Drift.between(hotel.read(), old.read()))
                .extracting(Finding::message)
                .containsExactly("the adaptation audit no longer meets Rooms/checkIn");
        assertThat(Drift.between(old.read(), old.read())).isEmpty();
        Inquiry inquiry = new Inquiry(
                List.of(hotel.folder().toString()), List.of(old.folder().toString()), false);
        List<Result> results = new ArrayList<>();
        new Batch(Limits.none(), Duration.ofMinutes(2)).run(List.of(inquiry.job(false)), results::add);
        assertThat(results.get(0).findings()).extracting(Finding::rule).contains("adaptation-drift");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
        around | ``                            | <drop/><drop/>                  | would never run
        before | ``                            | <reroute service='Chain'/>      | needs when="around"
        during | ``                            | <drop/>                         | during
        around | conditon='1'                  | <drop/>                         | conditon
        around | ``                            | <discard/>                      | discard
        around | ``                            | ``                              | not complete
        around | party='rooms'                 | <drop/>                         | no state of it
        around | ``                            | <role name='a' is='b'/><drop/>  | no pattern
        around | pattern='A'                   | <role name='a' is='b'/>         | no advice
        around | condition='$response/h:guest' | <drop/>                         | there is no $response
        around | condition='$request/x:guest'  | <drop/>                         | not a valid XPath
        around | condition='doc("a.xml")'      | <drop/>                         | may not call doc()
        around | ``                            | <transform stylesheet='a.xsl'/> | not in the deployment
        """)
    void aMistakeInTheFileIsAnErrorWithItsLine(String when, String more, String advice, String text)
            throws IOException {
        assertThat(hotel.adapted(onCheck("one", when, more, advice))
                        .check()
                        .error()
                        .orElseThrow())
                .contains("adaptations.xml:2: ", text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<adaptations/>",
                "<adaptations xmlns='urn:choreogate:adaptations:2'/>",
                "<adaptation xmlns='urn:choreogate:adaptations:1'/>",
                "<adaptations xmlns='urn:choreogate:adaptations:1'>",
                "<!DOCTYPE a><adaptations xmlns='urn:choreogate:adaptations:1'/>"
            })
    void aFileThatCannotBeReadNeverPasses(String text) throws IOException {
        assertThat(hotel.with("adaptations.xml", text).check().verdict()).isIn(Verdict.ERROR, Verdict.INCONCLUSIVE);
    }

    @Test
    void aFileIsFoundByItsRootUnderAnyNameEncodingAndPrefix() throws IOException {
        String text =
                "<a:adaptations xmlns:a='urn:choreogate:adaptations:1'>\r\n<a:adaptation name='one' when=' around '"
                        + " service='Rooms' operation='chekc'><a:drop/></a:adaptation></a:adaptations>";
        Files.writeString(
                hotel.without("adaptations.xml").folder().resolve("Patches.XML"), text, StandardCharsets.UTF_16);

        assertThat(hotel.rules()).containsExactly("adaptation-unmatched");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<xsl:include href='other.xsl'/>",
                "<xsl:template match='/'><xsl:copy-of select='document(\"hotel.wsdl\")'/></xsl:template>",
                "<xsl:template match='/'><a b='{unparsed-text(\"hotel.wsdl\")}'/></xsl:template>",
                "<xsl:template match='/' expand-text='yes'>{environment-variable('HOME')}</xsl:template>",
                "<xsl:template match='/'><xsl:evaluate xpath='.'/></xsl:template>",
                "<xsl:template match='/'><xsl:copy-of _select='{\".\"}'/></xsl:template>",
                "<xsl:template match='/'><xsl:result-document href='out.xml'/></xsl:template>",
                "<xsl:template match='/'><xsl:source-document href='hotel.wsdl'/></xsl:template>"
            })
    void aStylesheetThatReachesOutsideIsRefused(String templates) throws IOException {
        hotel.withStylesheet("a.xsl", templates)
                .adapted(onCheck("one", "before", "", "<transform stylesheet='a.xsl'/>"));

        assertThat(hotel.check().error().orElseThrow()).contains("a.xsl:2: a stylesheet may not use");
    }

    @Test
    void aStylesheetThatDoesNotCompileIsAnErrorWithItsLine() throws IOException {
        hotel.withStylesheet("a.xsl", "<xsl:template match='/'><xsl:value-of select='1 +'/></xsl:template>")
                .adapted(onCheck("one", "before", "", "<transform stylesheet='a.xsl'/>"));

        assertThat(hotel.check().error().orElseThrow()).contains("a.xsl:2: ");
    }

    @ParameterizedTest
    @CsvSource({"available, there is one in the namespace urn:samples:hotel", "h:availble, the nearest is available"})
    void aConditionOverAnElementThatNoSchemaHasIsReported(String element, String hint) throws IOException {
        hotel.adapted(onCheck("one", "after", "condition='$response/" + element + " = 0'", NOTIFY));

        assertThat(hotel.messages("adaptation-condition"))
                .singleElement()
                .asString()
                .endsWith(hint);
    }

    @Test
    void theSameOperationOfANewServiceIsMissed() throws Exception {
        Sample old = Sample.of("hotel", folder.resolve("old")).adapted(COUNT);
        String register = "<invoke partnerLink=\"register\">";
        String ask = "<invoke name=\"AskForRoom\"";
        hotel.adapted(COUNT)
                .withAnnex()
                .edited(
                        "deploy.xml",
                        register,
                        "<invoke partnerLink='annex'><service name='tns:Annex' port='Soap'/></invoke>" + register)
                .edited(
                        "reservations.bpel",
                        "</partnerLinks>",
                        "<partnerLink name='annex' partnerLinkType='tns:RoomsLink' partnerRole='provider'/></partnerLinks>")
                .edited(
                        "reservations.bpel",
                        ask,
                        "<invoke partnerLink='annex' operation='check' inputVariable='question' outputVariable='offer'/>"
                                + ask);

        assertThat(Drift.between(old.read(), hotel.read()))
                .extracting(Finding::message)
                .containsExactly("the adaptation count misses the new Annex/check");
    }
}
