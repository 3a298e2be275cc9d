package org.choreogate.bpel.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    @Test
    void scrambledProcessesAndDefinitionsAreJudgedWithoutAFailure() throws IOException {
        Random random = new Random(4);
        List<String> fixtures = fixtures().toList();
        Set<String> rules = new HashSet<>();
        for (int round = 0; round < Integer.getInteger("rules.cases", 300); round++) {
            Fixtures.write(folder, fixtures.get(random.nextInt(fixtures.size())).split(" ", 2)[1]);
            Fixtures.write(
                    folder.resolve("other"),
                    "name='shop' => name='other' && <receive partnerLink='in' operation='tell' variable='a'/>");
            scramble(folder.resolve("valid.bpel"), random);
            scramble(folder.resolve("valid.wsdl"), random);
            Fixtures.read(folder).diagnostics().forEach(found -> rules.add(found.rule()));
        }
        assertThat(rules).hasSizeGreaterThan(50);
    }

    /** Puts names and values of the file in each other's places, so that it stays well-formed. */
    private static void scramble(Path file, Random random) throws IOException {
        String text = Files.readString(file);
        List<String> tags = matches("(?<=<)(?!process|definitions)[\\w:]+", text);
        List<String> values = matches("='(?!http)[^']*'", text);
        for (int edit = 0; edit < 2; edit++) {
            text = text.replaceAll("(?<=<|</)" + any(tags, random) + "(?=[\\s/>])", any(tags, random));
            text = text.replaceFirst(Pattern.quote(any(values, random)), Matcher.quoteReplacement(any(values, random)));
        }
        Files.writeString(file, text);
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(found -> found.group())
                .toList();
    }

    private static String any(List<String> options, Random random) {
        return options.get(random.nextInt(options.size()));
    }

    private List<Diagnostic> diagnostics(String edits) throws IOException {
        Fixtures.write(folder, edits);
        return Fixtures.read(folder).diagnostics();
    }
}
