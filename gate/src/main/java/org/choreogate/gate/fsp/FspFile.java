package org.choreogate.gate.fsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.model.Position;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.checker.fsp.syntax.Place;
import org.choreogate.checker.fsp.text.FspParser;

/** An FSP file that was read. What makes it unusable as a whole is an {@link FspException} without a place. */
record FspFile(String input, FspCompiler compiler) {
    private static final long MOST_BYTES = 128L << 20;

    static FspFile read(String input, Limits limits) {
        try {
            Path path = Path.of(input);
            if (!Files.exists(path) || Files.isDirectory(path)) {
                throw unusable(Files.exists(path) ? "this is a folder, not an FSP file" : "there is no such file");
            }
            try (InputStream stream = Files.newInputStream(path)) {
                byte[] bytes = stream.readNBytes((int) MOST_BYTES + 1);
                if (bytes.length > MOST_BYTES) {
                    throw unusable("the file is larger than " + (MOST_BYTES >> 20) + " MB");
                }
                return parse(input, new String(bytes, UTF_8), limits);
            }
        } catch (IOException | InvalidPathException e) {
            throw unusable("the file cannot be read (" + e.getMessage() + ")");
        }
    }

    static FspFile parse(String input, String text, Limits limits) {
        return new FspFile(input, new FspCompiler(FspParser.parse(text), limits));
    }

    /** The process of that name; without one, each composite or, if there is none, each primitive process. */
    List<Definition.Behaviour> targets(Optional<String> name) {
        List<Definition.Behaviour> processes = compiler.processes();
        if (processes.isEmpty()) {
            throw unusable("the file defines no process");
        }
        List<Definition.Behaviour> composites = processes.stream()
                .filter(Definition.Composite.class::isInstance)
                .toList();
        List<Definition.Behaviour> defaults = composites.isEmpty() ? processes : composites;
        if (name.isEmpty()) {
            return defaults;
        }
        return List.of(processes.stream()
                .filter(process -> process.name().equals(name.get()))
                .findFirst()
                .orElseThrow(() -> unusable("there is no process " + name.get() + "; the file has "
                        + Wording.some(defaults.stream().map(Definition::name).toList()))));
    }

    Position position(Place at) {
        return new Position(input, at.line(), at.column());
    }

    private static FspException unusable(String reason) {
        return new FspException(Place.NONE, reason);
    }
}
