package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import org.choreogate.integration.builder.Family;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SamplesTest {
    private static final List<String> PASSING =
            List.of("async-order", "hotel", "marketplace", "pay-before-shipping", "shopping-cart", "travel-booking");
    private static final Pattern ANSWER = Pattern.compile("<reply [^>]*/>|<invoke name=\"Call\\w+Back\"[^>]*/>");

    @TempDir
    Path folder;

    static List<String> passing() {
        return PASSING;
    }

    @ParameterizedTest
    @MethodSource("passing")
    void aSoundSamplePasses(String sample) {
        Result result = Checks.check(Checks.SAMPLES.resolve(sample));

        assertThat(Checks.rules(result)).isEmpty();
        assertThat(result.verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void theMarketplaceWithoutItsReplyIsBlockedAtTheReceiveThatGoesUnanswered() throws IOException {
        Result result = Checks.check(Checks.SAMPLES.resolve("marketplace-no-reply"));

        assertThat(result.verdict()).isEqualTo(Verdict.BLOCK);
        assertThat(Checks.rules(result)).containsExactly("missing-reply");
        Position place = result.findings().get(0).position();
        assertThat(Files.readAllLines(Path.of(place.file())).get(place.line() - 1))
                .contains("TakeOffer");
    }

    static Stream<Arguments> answers() throws IOException {
        List<Arguments> answers = new ArrayList<>();
        for (String sample : PASSING) {
            for (Path process : Checks.files(Checks.SAMPLES.resolve(sample), ".bpel")) {
                ANSWER.matcher(Files.readString(process))
                        .results()
                        .forEach(answer -> answers.add(
                                Arguments.of(sample, process.getFileName().toString(), answer.group())));
            }
        }
        assertThat(answers).hasSize(19);
        return answers.stream();
    }

    @ParameterizedTest
    @MethodSource("answers")
    void deletingAnyOneReplyOrCallbackChangesTheVerdict(String sample, String process, String answer)
            throws IOException {
        Checks.edit(Checks.copy(Checks.SAMPLES.resolve(sample), folder).resolve(process), answer, "<empty/>");

        assertThat(Checks.check(folder).verdict()).isIn(Verdict.BLOCK, Verdict.ANNOTATE);
    }

    @Test
    void withoutItsCompensationTheTravelBookingLeavesTheHotelWaiting() throws IOException {
        Checks.copy(Checks.SAMPLES.resolve("travel-booking"), folder);
        Checks.edit(folder.resolve("agency.bpel"), "<compensate name=\"UndoReservations\"/>", "");

        assertThat(Checks.rules(Checks.check(folder))).containsExactly("deadlock");
    }

    @Test
    void withoutItsLinkTheShopMayShipBeforeItIsPaid() throws IOException {
        Path shop = Checks.copy(Checks.SAMPLES.resolve("pay-before-shipping"), folder)
                .resolve("shop.bpel");
        Files.writeString(shop, Files.readString(shop).replaceAll(".*\"paid\".*", ""));

        assertThat(Checks.rules(Checks.check(folder))).containsExactly("property-violation");
    }

    /** ODE needs an old Saxon, so it runs in a JVM of its own, on jars that the build copies. It writes beside its input. */
    @Test
    void odesCompilerAcceptsEverySampleAndWhatTheBuilderWrites() throws IOException, InterruptedException {
        Path driver = Files.writeString(
                folder.resolve("Compile.java"),
                """
                class Compile {
                    public static void main(String[] files) throws Exception {
                        for (String file : files) {
                            var compiler = org.apache.ode.bpel.compiler.BpelC.newBpelCompiler();
                            compiler.compile(new java.io.File(file), 0);
                            System.out.println(file);
                        }
                    }
                }
                """);
        for (Family family : Family.values()) {
            family.sound(1).writeTo(folder.resolve(family.name()));
        }
        List<Path> processes = Checks.files(Checks.copy(Checks.SAMPLES, folder), ".bpel");
        List<Object> arguments =
                new ArrayList<>(List.of("-cp", Checks.CHECKOUT.resolve("ode-host/target/lib") + "/*", driver));
        arguments.addAll(processes);

        Checks.Outcome outcome = Checks.java(folder, arguments.toArray());

        assertThat(outcome.status()).as(outcome.err()).isZero();
        assertThat(outcome.out().lines()).hasSameSizeAs(processes);
    }
}
