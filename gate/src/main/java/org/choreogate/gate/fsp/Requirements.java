package org.choreogate.gate.fsp;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.ProgressSet;
import org.choreogate.checker.ltl.Assertion;

/**
 * What a file asks of each of its targets, beside the properties that are composed into them.
 *
 * @param applied the assertions, by name, that were about some target so far
 */
record Requirements(List<ProgressSet> progress, List<Assertion> assertions, Set<String> applied) {
    static Requirements none() {
        return new Requirements(List.of(), List.of(), new HashSet<>());
    }

    static Requirements of(FspCompiler compiler) {
        return new Requirements(compiler.progress(), compiler.assertions(), new HashSet<>());
    }
}
