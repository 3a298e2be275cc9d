package org.choreogate.bpel.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a mistyped name was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** The first of the known names that the fewest edits reach. */
    public static Optional<String> nearest(String name, Collection<String> known) {
        String typed = name.toLowerCase(Locale.ROOT);
        return known.stream().min(Comparator.comparingInt(candidate -> LevenshteinDistance.getDefaultInstance()
                .apply(typed, candidate.toLowerCase(Locale.ROOT))));
    }

    /** The end of a sentence that names the {@link #nearest} one; empty if none is known. */
    public static String hint(String name, Collection<String> known) {
        return nearest(name, known)
                .map(nearest -> "; the nearest is " + nearest)
                .orElse("");
    }
}
