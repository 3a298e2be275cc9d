package org.choreogate.checker.fsp.text;

import org.choreogate.checker.fsp.syntax.Specification;

/** Writes FSP that LTSA loads. */
public final class FspPrinter {
    private FspPrinter() {}

    public static String print(Specification specification) {
        throw new UnsupportedOperationException();
    }
}
