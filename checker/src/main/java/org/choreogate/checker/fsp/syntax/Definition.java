package org.choreogate.checker.fsp.syntax;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A definition at the top level of a file. A comment is any text, and the empty string for none. */
public sealed interface Definition {
    String name();

    Place at();

    /** {@code const NAME = value} */
    record Constant(String name, Expr value, Place at) implements Definition {}

    /** {@code range NAME = low..high} or <code>set NAME = {...}</code> */
    record Values(String name, Domain values, Place at) implements Definition {}

    /** A definition that stands for behaviour. */
    sealed interface Behaviour extends Definition {
        Set<Modifier> modifiers();

        List<Parameter> parameters();

        @Nullable
        Hiding hiding();

        String comment();
    }

    /** {@code NAME(parameters) = body, locals + extension / relabels \ hiding.} */
    record Primitive(
            Set<Modifier> modifiers,
            String name,
            List<Parameter> parameters,
            Body body,
            List<Local> locals,
            @Nullable Domain extension,
            List<Relabel> relabels,
            @Nullable Hiding hiding,
            String comment,
            Place at)
            implements Behaviour {
        public Primitive {
            modifiers = Set.copyOf(modifiers);
            parameters = List.copyOf(parameters);
            locals = List.copyOf(locals);
            relabels = List.copyOf(relabels);
        }

        /** A process that starts as the first of its local processes, and also has the extra dotted labels. */
        public static Primitive of(String name, String comment, List<Local> locals, Collection<String> extraLabels) {
            Domain extension = extraLabels.isEmpty() ? null : Domain.of(extraLabels);
            Body start = Body.local(locals.get(0).name());
            return new Primitive(
                    Set.of(), name, List.of(), start, locals, extension, List.of(), null, comment, Place.NONE);
        }
    }

    /** {@code ||NAME(parameters) = body << priority \ hiding.} */
    record Composite(
            Set<Modifier> modifiers,
            String name,
            List<Parameter> parameters,
            Composition body,
            @Nullable Priority priority,
            @Nullable Hiding hiding,
            String comment,
            Place at)
            implements Behaviour {
        public Composite {
            modifiers = Set.copyOf(modifiers);
            parameters = List.copyOf(parameters);
        }

        /** The processes with these names in parallel. */
        public static Composite of(String name, String comment, List<String> processes) {
            List<Composition> calls = new ArrayList<>(processes.size());
            for (String process : processes) {
                calls.add(Composition.Call.of(process));
            }
            return new Composite(
                    Set.of(), name, List.of(), new Composition.Parallel(calls), null, null, comment, Place.NONE);
        }
    }

    /** {@code progress NAME[indices] = if condition then actions} */
    record Progress(String name, List<Label.Index> indices, @Nullable Domain condition, Domain actions, Place at)
            implements Definition {
        public Progress {
            indices = List.copyOf(indices);
        }

        public static Progress of(String name, Collection<String> dotted) {
            return new Progress(name, List.of(), null, Domain.of(dotted), Place.NONE);
        }
    }

    /** {@code fluent NAME[indices] = <initiating, terminating> initially condition} */
    record Fluent(
            String name,
            List<Label.Index> indices,
            Label initiating,
            Label terminating,
            @Nullable Expr initially,
            Place at)
            implements Definition {
        public Fluent {
            indices = List.copyOf(indices);
        }
    }

    /** {@code assert NAME(parameters) = formula + extension} */
    record Assertion(String name, List<Parameter> parameters, Formula formula, @Nullable Domain extension, Place at)
            implements Definition {
        public Assertion {
            parameters = List.copyOf(parameters);
        }
    }

    /** {@code NAME[indices] = body} inside a primitive process. */
    record Local(String name, List<Label.Index> indices, Body body, String comment, Place at) {
        public Local {
            indices = List.copyOf(indices);
        }

        public static Local of(String name, String comment, Body body) {
            return new Local(name, List.of(), body, comment, Place.NONE);
        }
    }

    record Parameter(String name, Expr byDefault) {}

    /** {@code @ labels} if they are the ones that are kept, and otherwise {@code \ labels}. */
    record Hiding(boolean keeps, Domain labels) {}

    /** {@code << labels} if high, and otherwise {@code >> labels}. */
    record Priority(boolean high, Domain labels) {}

    /** The keywords that may stand before a process, in the order in which they are written. */
    enum Modifier {
        DETERMINISTIC,
        MINIMAL,
        PROPERTY,
        COMPOSE;

        public String keyword() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
