package org.choreogate.integration.benchmark;

import java.io.PrintStream;
import java.util.Locale;

/** A Markdown table that is printed as it grows. */
final class Table {
    private final PrintStream out;

    Table(PrintStream out, String... columns) {
        this.out = out;
        out.println("\n| " + String.join(" | ", columns) + " |\n|" + "---|".repeat(columns.length));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is Error Prone's own, and not on the class path.
    void row(String format, Object... cells) {
        out.println("| " + String.format(Locale.ROOT, format, cells) + " |");
    }
}
