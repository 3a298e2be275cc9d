package org.choreogate.integration.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.choreogate.integration.Checks;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A WSDL may name an element that none of its schemas declares. */
class UndeclaredElementTest {
    @TempDir
    Path folder;

    private Path hotel;
    private Path log;

    @BeforeEach
    void generateTheTestsOfSuchAHotel() throws Exception {
        hotel = Checks.copy(Checks.SAMPLES.resolve("hotel"), folder.resolve("hotel"));
        Checks.edit(hotel.resolve("hotel.wsdl"), "element=\"tns:enter\"", "element=\"tns:booking\"");
        log = folder.resolve("tests.jsonl");
        Command.run("simulate", hotel, "--tests", "--out", log);
    }

    @Test
    void itsMessageIsNotToBlame() throws Exception {
        Command replay = Command.run("replay", "--validate", hotel, log, "--format", "json");

        assertThat(log).content().contains(":booking");
        assertThat(replay.each("findings", "rule")).isEmpty();
        assertThat(replay.status()).isZero();
    }

    @Test
    void otherMessagesAreStillValidatedWhateverTheirValuesSay() throws Exception {
        Files.writeString(log, Files.readString(log).replaceFirst("beds>\\d+<", "beds>cvc-elt.1.a: many<"));

        assertThat(Command.run("replay", "--validate", hotel, log, "--format", "json")
                        .each("findings", "rule"))
                .contains("invalid-message");
    }
}
