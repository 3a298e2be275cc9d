package org.choreogate.checker.fsp.syntax;

import java.util.List;

/** Processes in parallel. */
public sealed interface Composition {
    /** {@code NAME(argument, ...)}. Without arguments, the parameters keep their defaults. */
    record Call(String name, List<Expr> arguments, Place at) implements Composition {
        public Call {
            arguments = List.copyOf(arguments);
        }

        public static Call of(String name) {
            return new Call(name, List.of(), Place.NONE);
        }
    }

    record Parallel(List<Composition> parts) implements Composition {
        public Parallel {
            parts = List.copyOf(parts);
        }
    }

    /** {@code prefix:body}: a copy of the body for each prefix. */
    record Labelled(Label prefix, Composition body) implements Composition {}

    /** {@code prefixes::body}: one body, each of whose actions happens under any of the prefixes. */
    record Shared(Label prefixes, Composition body) implements Composition {}

    /** <code>body / {...}</code>, which applies to each process of the body before they are composed. */
    record Relabelled(Composition body, List<Relabel> relabels) implements Composition {
        public Relabelled {
            relabels = List.copyOf(relabels);
        }
    }

    /** {@code forall [i:R]... body} */
    record Replicated(List<Label.Index> ranges, Composition body) implements Composition {
        public Replicated {
            ranges = List.copyOf(ranges);
        }
    }

    /** Without {@code else} in the text, {@code otherwise} is an empty {@link Parallel}. */
    record Conditional(Expr condition, Composition then, Composition otherwise) implements Composition {}
}
