package org.choreogate.bpel.settings;

import java.util.Collection;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Spelling;

/** A mistake in what users write beside their processes. Going on would check something else than was meant. */
public final class SettingsException extends UnusableInputException {
    private static final long serialVersionUID = 1;

    public SettingsException(String message, Position position) {
        super(position + ": " + message);
    }

    /** @param what such as {@code key} */
    public static SettingsException unknown(String what, String name, Collection<String> known, Position position) {
        String hint = Spelling.nearest(name, known)
                .map(nearest -> "; did you mean \"" + nearest + "\"?")
                .orElse("");
        return new SettingsException("unknown " + what + " \"" + name + "\"" + hint, position);
    }

    /** Throws {@link #unknown} unless the name is known. */
    public static void require(String what, String name, Collection<String> known, Position position)
            throws SettingsException {
        if (!known.contains(name)) {
            throw unknown(what, name, known, position);
        }
    }
}
