package org.choreogate.gate.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RuleTextsTest {
    private static final Path REFERENCE = Path.of("../docs/rules.md");
    private static final String FIRST_SECTION = "## Interfaces, behaviour and deployment\n";

    @Test
    void everyRuleIsExplainedOnceAndInFull() {
        assertThat(RuleTexts.all()).extracting(RuleText::id).containsExactlyElementsOf(Rules.ids());
        assertThat(RuleTexts.all()).allSatisfy(text -> {
            assertThat(List.of(text.summary(), text.meaning(), text.mend())).allMatch(prose -> prose.endsWith("."));
            assertThat(text.example()).isNotEmpty();
        });
    }

    /** With {@code -Drules.write}, this writes the reference anew. */
    @Test
    void theReferenceHoldsTheSameTexts() throws IOException {
        String written = Files.readString(REFERENCE).replace("\r\n", "\n");
        StringBuilder expected =
                new StringBuilder(written.substring(0, written.indexOf(FIRST_SECTION)) + FIRST_SECTION);
        for (RuleText text : RuleTexts.all()) {
            expected.append(text.id().equals("SA00001") ? "\n## The standard's static rules\n\n" : "\n")
                    .append(text.markdown());
        }
        if (System.getProperty("rules.write") != null) {
            Files.writeString(REFERENCE, expected);
        }
        assertThat(REFERENCE).as("run this test with -Drules.write").hasContent(expected.toString());
    }

    @Test
    void aNameIsFoundInAnyCaseAndWithoutItsZeros() {
        assertThat(Stream.of("Deadlock", "sa00023", "SA23", "7")
                        .map(name -> RuleTexts.named(name).orElseThrow().id()))
                .containsExactly("deadlock", "SA00023", "SA00023", "SA00007");
        assertThat(RuleTexts.named("SA00049")).isEmpty();
    }

    @Test
    void theNearestRuleHoldsTheNameOrIsSpelledLikeIt() {
        assertThat(RuleTexts.nearest("dedlock")).isEqualTo("deadlock");
        assertThat(RuleTexts.nearest("orphan")).isEqualTo("orphan-message");
    }

    @Test
    void theTextForATerminalIsWrappedAndHasNoMarkup() {
        assertThat(RuleTexts.named("never-received").orElseThrow().plain())
                .startsWith("never-received (error): A process invokes")
                .contains("has no receive, onMessage", "\nExample:\n    shop:", "\nTo mend it: Take")
                .satisfies(text -> assertThat(text.lines()).allMatch(line -> line.length() <= 100));
    }
}
