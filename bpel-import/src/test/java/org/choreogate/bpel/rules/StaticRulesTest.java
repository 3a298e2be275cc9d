package org.choreogate.bpel.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StaticRulesTest {
    @TempDir
    Path folder;

    static Stream<String> fixtures() {
        return Fixtures.resource("fixtures.txt").lines().filter(line -> !line.startsWith("#"));
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void oneCauseGivesOneFinding(String fixture) throws IOException {
        String[] parts = fixture.split(" ", 2);
        List<Diagnostic> found = diagnostics(parts[1]);
        assertThat(found.stream().map(each -> each.rule() + (each.tolerated() ? "~" : "")))
                .as("%s gives %s", fixture, found)
                .containsExactlyElementsOf(parts[0].equals("-") ? List.of() : List.of(parts[0]));
    }

    @Test
    void everyRuleWithANumberOfItsOwnHasAFixture() {
        Set<Integer> reportedOtherwise = Set.of(43, 49, 60, 74, 75, 94);
        assertThat(fixtures().map(line -> line.split("[ ~]", 2)[0]))
                .containsAll(IntStream.rangeClosed(1, 95)
                        .filter(number -> !reportedOtherwise.contains(number))
                        .mapToObj("SA%05d"::formatted)
                        .toList());
    }

    @Test
    void aFindingStandsAtItsElementAndKeepsItsSubjectWhenLinesMove() throws IOException {
        Diagnostic first = diagnostics("<rethrow name='again'/>").get(0);
        Diagnostic moved = diagnostics("\n\n<rethrow name='again'/>").get(0);
        assertThat(first.message()).isEqualTo("<rethrow> again stands outside any fault handler.");
        assertThat(List.of(first.position().line(), moved.position().line())).containsExactly(19, 21);
        assertThat(moved.subject()).isEqualTo(first.subject());
        assertThat(first.parties()).containsExactly("shop");
    }

    @Test
    void aFaultInASharedDocumentIsReportedOnce() throws IOException {
        Fixtures.write(folder, "wsdl <v:property name='neither'/>");
        Files.writeString(
                folder.resolve("other.bpel"), Fixtures.resource("valid.bpel").replace("'shop'", "'other'"));
        assertThat(Fixtures.read(folder).diagnostics()).singleElement().satisfies(found -> {
            assertThat(found.rule()).isEqualTo("SA00019");
            assertThat(found.position().file()).endsWith("valid.wsdl");
        });
    }

    @Test
    void aCycleThroughTwoThousandLinksAndAThousandPartnersIsOneFinding() throws IOException {
        StringBuilder partners = new StringBuilder();
        StringBuilder links = new StringBuilder();
        StringBuilder steps = new StringBuilder();
        for (int index = 0; index < 2000; index++) {
            partners.append(
                    index < 1000
                            ? "<partnerLink name='p" + index + "' partnerLinkType='s:Link' partnerRole='r'/>"
                            : "");
            links.append("<link name='l" + index + "'/>");
            steps.append("<invoke partnerLink='p%d' operation='none'>{target: l%d}{source: l%d}</invoke>"
                    .formatted(index / 2, index, (index + 1) % 2000));
        }
        assertThat(diagnostics("<partnerLinks> => <partnerLinks>" + partners + " && <flow><links>" + links + "</links>"
                        + steps + "</flow>"))
                .extracting(Diagnostic::rule)
                .containsExactly("SA00072");
    }

    private List<Diagnostic> diagnostics(String edits) throws IOException {
        Fixtures.write(folder, edits);
        return Fixtures.read(folder).diagnostics();
    }
}
