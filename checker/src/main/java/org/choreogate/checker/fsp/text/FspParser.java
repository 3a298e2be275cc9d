package org.choreogate.checker.fsp.text;

import org.choreogate.checker.fsp.syntax.Specification;

/** Reads FSP, and throws an FspException at the first error. */
public final class FspParser {
    private FspParser() {}

    public static Specification parse(String text) {
        throw new UnsupportedOperationException();
    }
}
