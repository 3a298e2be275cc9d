package org.choreogate.integration.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.start;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.result.Verdict;
import org.choreogate.gate.rules.Severity;
import org.choreogate.gate.simulation.Account;
import org.choreogate.gate.simulation.Prompt;
import org.choreogate.gate.simulation.Subject;
import org.choreogate.integration.Checks;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Condition;
import org.choreogate.integration.differential.Generator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SteppingTest {
    @TempDir
    Path folder;

    private final StringWriter dialogue = new StringWriter();

    private Account type(Path deployment, boolean isPiped, String commands) throws Exception {
        Subject subject = Subject.read(
                new Subject.Choice(List.of(deployment.toString()), Optional.empty(), false), false, Limits.none());
        return Prompt.run(
                subject,
                new Prompt.Console(new BufferedReader(new StringReader(commands)), new PrintWriter(dialogue), isPiped),
                1);
    }

    private Composition forgetful() {
        return new Composition()
                .process("shop", forClient(send("depot", "open"), receive("depot", "done")))
                .process(
                        "depot",
                        start("shop", "open"),
                        new Act.If(Condition.Free.UNKNOWN, send("shop", "done"), EMPTY));
    }

    @Test
    void thePromptNamesPartiesOperationsAndLinesAndFollowsNumbersAndWords() throws Exception {
        Account account = type(
                Command.SAMPLES.resolve("async-order"),
                true,
                "\uFEFF1\r\n# a comment\r\nSHIP\r\nstate\r\n\r\nrandom 9\r\n");

        assertThat(dialogue.toString())
                .containsSubsequence(
                        "1) customer sends place to shop  (",
                        "shop.bpel:22)",
                        "> SHIP",
                        "shop waits for shipped from warehouse",
                        "warehouse takes ship",
                        "shop sends delivered to customer",
                        "The conversation is complete.");
        assertThat(account.result().verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void aDeadlockIsToldAndCanBeUndone() throws Exception {
        Path deployment = forgetful().writeTo(folder);

        assertThat(type(deployment, true, "run\nsends open\ntakes open\nfalse\n")
                        .result()
                        .findings())
                .extracting(Finding::fingerprint)
                .containsExactly(Checks.check(deployment).findings().get(0).fingerprint());
        assertThat(dialogue.toString())
                .contains("The conversation is stuck.", "[deadlock] shop waits for done from depot");
        assertThat(type(deployment, true, "run\nsends open\ntakes open\nfalse\nundo\ntrue\nrandom 5\n")
                        .result()
                        .findings())
                .isEmpty();
        assertThat(dialogue.toString()).endsWith("The conversation is complete.\n> quit\n");
    }

    @Test
    void aWrongCommandEndsPipedInputAndNotADialogue() throws Exception {
        Path deployment = forgetful().writeTo(folder);

        assertThatThrownBy(() -> type(deployment, true, "run\n7\n"))
                .hasMessage("line 2 of the input: no step here is '7'");
        type(deployment, false, "nonsense\nrun\nrestart\n");
        assertThat(dialogue.toString()).containsSubsequence("no step here is 'nonsense'", "took back 1 choice");
    }

    @Test
    void randomRunsDependOnTheSeedAloneAndMeetTheDeadlock() throws Exception {
        Path deployment = forgetful().writeTo(folder);
        Command runs = Command.run("simulate", deployment, "--random", 20, "--seed", 5, "--format", "json");

        assertThat(runs.status()).isEqualTo(1);
        assertThat(runs.each("findings", "rule")).containsExactly("deadlock");
        assertThat(runs.each("conversations", "ending")).hasSize(20).containsOnly("is complete", "is stuck");
        assertThat(Command.run("simulate", deployment, "--random", 20, "--seed", 5, "--format", "json"))
                .isEqualTo(runs);
        assertThat(Command.run("simulate", deployment, "--random", 20, "--seed", 6, "--format", "json"))
                .isNotEqualTo(runs);
    }

    @Test
    void theRunOfEveryFindingOfRandomCompositionsEndsWhereTheFindingSays() throws Exception {
        Set<String> rules = new TreeSet<>();
        for (int seed = 0; seed < 25; seed++) {
            Path deployment = new Generator(seed).composition().writeTo(folder.resolve("seed" + seed));
            for (Finding finding : Checks.check(deployment).findings()) {
                if (finding.severity() == Severity.ERROR && finding.run().isPresent()) {
                    Command replay =
                            Command.run("simulate", deployment, "--finding", finding.fingerprint(), "--format", "json");
                    JsonNode run = replay.json().at("/conversations/0");
                    JsonNode last = run.path("steps").get(run.path("steps").size() - 1);
                    assertThat(replay.status()).isEqualTo(1);
                    assertThat(run.findValuesAsText("operation"))
                            .containsSubsequence(finding.trace().stream()
                                    .map(Step::operation)
                                    .toList());
                    if (run.path("ending").asText().equals("ends in an error")) {
                        assertThat(last.path("line").asInt())
                                .as("seed %d", seed)
                                .isEqualTo(finding.position().line());
                    } else if (finding.message().contains(" waits for ")
                            && !finding.message().contains("no message")) {
                        assertThat(run.path("waits").toString())
                                .as("seed %d", seed)
                                .contains(finding.position() + ": ");
                    }
                    rules.add(finding.rule());
                }
            }
        }
        assertThat(rules).contains("deadlock").hasSizeGreaterThan(1);
    }

    @Test
    void aFindingOfAResultIsPlayedAndOnceMendedIsFollowedAsFarAsItGoes() throws Exception {
        Path deployment = forgetful().writeTo(folder.resolve("shop"));
        Path result = Files.writeString(
                folder.resolve("result.json"),
                Command.run("check", deployment, "--format", "json").out());

        assertThat(Command.run("simulate", deployment, "--result", result).out())
                .containsSubsequence(
                        "depot takes open", "to be false", "The conversation is stuck.", "error [deadlock]");

        new Composition()
                .process("shop", forClient(send("depot", "ship")))
                .process("depot", start("shop", "ship"), EMPTY)
                .writeTo(deployment);
        Command mended = Command.run("simulate", deployment, "--result", result);
        assertThat(mended.status()).isZero();
        assertThat(mended.out())
                .containsSubsequence(
                        "client sends run to shop",
                        "no longer has the finding",
                        "does not allow message 2",
                        "shop sends open to depot");
    }

    @Test
    void unusableArgumentsAreRefusedWithTheirCause() throws Exception {
        Path sample = Command.SAMPLES.resolve("async-order");
        Map<List<Object>, String> causes = Map.of(
                List.of("--finding", "abcdef"), "no finding has the fingerprint abcdef",
                List.of("--result", Files.writeString(folder.resolve("result.json"), "{\n[")),
                        "result.json:2: not JSON",
                List.of("--tests", "--conversation", "shp"), "no conversation starts at shp; the nearest is shop",
                List.of("--tests", "--random", 2), "--random and --tests do not go together",
                List.of("--port", 80), "--port goes with --against",
                List.of("--against", "file:/service"), "--against needs a URL");
        for (Map.Entry<List<Object>, String> cause : causes.entrySet()) {
            Command refused = Command.run(Stream.concat(Stream.of("simulate", sample), cause.getKey().stream())
                    .toArray());
            assertThat(refused.status()).isEqualTo(2);
            assertThat(refused.err()).contains(cause.getValue());
        }
    }

    @Test
    void theOtherCommandsThatStudyTheModelSayWhatIsWrongWithTheirOptions() throws Exception {
        Path hotel = Command.SAMPLES.resolve("hotel");

        assertThat(Command.run("export", hotel, "--to", "fsp", "--focus", "serch")
                        .err())
                .contains("the nearest is search");
        assertThat(Command.run("query", hotel, "--names", "--format", "json").err())
                .contains("do not go together");
    }
}
