package org.choreogate.checker.fsp.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One or more action labels: every way to take a value from each part, joined by dots. */
public record Label(List<Part> parts, Place at) {
    public Label {
        parts = List.copyOf(parts);
        if (parts.isEmpty()) {
            throw new IllegalArgumentException("A label needs a part");
        }
    }

    /**
     * The one label that is spelled like {@code pay.12.0}, and printed as {@code pay[12][0]}. For the print to be FSP,
     * each segment must be an integer, or an identifier that starts in lower case and is no keyword.
     */
    public static Label of(String dotted) {
        return new Label(List.of(new Word(dotted)), Place.NONE);
    }

    public sealed interface Part {}

    /** Fixed text, which may hold dots. */
    public record Word(String text) implements Part {}

    /** {@code [variable:domain]}, {@code [domain]} or a set. The variable is bound in whatever follows. */
    public record Index(@Nullable String variable, Domain domain) implements Part {}
}
