package org.choreogate.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** Runs the usual commands once, so that the launcher learns which classes to put in its class-data archive. */
public final class Rehearsal {
    private Rehearsal() {}

    /** @param samples the folders of some deployments */
    public static void main(String[] samples) throws InterruptedException {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        for (String format : List.of("text", "json")) {
            List<String> arguments = new ArrayList<>(List.of("check", "--each", "--format", format));
            arguments.addAll(List.of(samples));
            Main.run(nowhere, nowhere, arguments.toArray(String[]::new));
        }
    }
}
