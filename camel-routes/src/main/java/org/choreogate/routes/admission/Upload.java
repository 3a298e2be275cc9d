package org.choreogate.routes.admission;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.choreogate.bpel.Importer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Digests;
import org.choreogate.bpel.wiring.Footprint;
import org.choreogate.routes.store.WiringIndex;

/**
 * An archive that has been read on its own.
 *
 * @param footprint with hashed keys
 */
record Upload(Path file, String digest, Footprint footprint) {
    /** @throws Refusal if it is no usable deployment */
    static Upload read(String name, Path file) {
        try {
            Contents.inspect(Names.archive(name), file);
            Footprint footprint = Importer.footprint(Names.archive(name), file);
            return new Upload(file, Digests.of(Files.readAllBytes(file)), WiringIndex.hashed(footprint));
        } catch (UnusableInputException e) {
            throw Refusal.unusable(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
