package org.choreogate.bpel.settings;

import java.util.Collection;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Spelling;

/** A mistake in {@code choreogate.yaml}. Going on without the setting would check something else than was meant. */
public final class SettingsException extends Exception {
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
}
