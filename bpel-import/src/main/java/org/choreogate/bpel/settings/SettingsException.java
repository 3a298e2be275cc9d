package org.choreogate.bpel.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Position;

/** A mistake in {@code choreogate.yaml}. Going on without the setting would check something else than was meant. */
public final class SettingsException extends Exception {
    private static final long serialVersionUID = 1;

    public SettingsException(String message, Position position) {
        super(position + ": " + message);
    }

    /** @param what such as {@code key} */
    public static SettingsException unknown(String what, String name, Collection<String> known, Position position) {
        String hint = known.stream()
                .min(Comparator.comparingInt(candidate -> distance(name, candidate)))
                .map(nearest -> "; did you mean \"" + nearest + "\"?")
                .orElse("");
        return new SettingsException("unknown " + what + " \"" + name + "\"" + hint, position);
    }

    /** The number of characters to insert, delete or replace. */
    private static int distance(String one, String other) {
        int[] row = IntStream.rangeClosed(0, other.length()).toArray();
        for (int done = 0; done < one.length(); done++) {
            int diagonal = row[0]++;
            for (int column = 1; column < row.length; column++) {
                int replaced = diagonal + (one.charAt(done) == other.charAt(column - 1) ? 0 : 1);
                diagonal = row[column];
                row[column] = Math.min(replaced, Math.min(row[column], row[column - 1]) + 1);
            }
        }
        return row[other.length()];
    }
}
