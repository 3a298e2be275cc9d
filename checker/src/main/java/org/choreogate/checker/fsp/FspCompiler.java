package org.choreogate.checker.fsp;

import org.choreogate.checker.fsp.syntax.Specification;

/** Compiles the definitions of a specification. Throws an FspException for one that has no meaning. */
public final class FspCompiler {
    public FspCompiler(Specification specification) {}

    /** The primitive or composite process of this name. */
    public Model compile(String name) {
        throw new UnsupportedOperationException();
    }
}
