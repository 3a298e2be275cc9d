package org.choreogate.gate.adaptation;

import java.util.Collection;
import org.choreogate.bpel.model.Spelling;

/** Why a pointcut's state or pattern cannot be followed at an operation. Its message ends a finding's sentence. */
final class Unfit extends Exception {
    private static final long serialVersionUID = 1;

    /** Whether the pointcut just does not match there, which is fine if it does elsewhere. */
    final boolean isMiss;

    private Unfit(String text, boolean isMiss) {
        super(text, null, false, false);
        this.isMiss = isMiss;
    }

    static Unfit miss(String why) {
        return new Unfit(why, true);
    }

    static Unfit unknown(String why, String name, Collection<String> known) {
        return miss(why + " " + name + Spelling.hint(name, known));
    }

    static Unfit misfit(String text) {
        return new Unfit(text, false);
    }
}
