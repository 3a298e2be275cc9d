package org.choreogate.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs the usual commands once, so that the launcher learns which classes to put in its class-data archive. */
public final class Rehearsal {
    private Rehearsal() {}

    /** @param samples the folders of some deployments */
    public static void main(String[] samples) throws InterruptedException {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        for (String format : List.of("text", "json")) {
            List<String> arguments = new ArrayList<>(List.of("check", "--each", "--format", format));
            // What only adaptations load would make the archive a quarter larger for every other check.
            Stream.of(samples)
                    .filter(sample -> !Files.exists(Path.of(sample, "adaptations.xml")))
                    .forEach(arguments::add);
            Main.run(nowhere, nowhere, arguments.toArray(String[]::new));
        }
    }
}
