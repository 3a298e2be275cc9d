package org.choreogate.checker.fsp.syntax;

import java.util.List;

/** The definitions of one FSP file, in order. */
public record Specification(List<Definition> definitions) {
    public Specification {
        definitions = List.copyOf(definitions);
    }
}
