package org.choreogate.checker.fsp.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a sequential process does. */
public sealed interface Body {
    Body STOP = Terminal.STOP;
    Body END = Terminal.END;
    Body ERROR = Terminal.ERROR;

    /** Goes on as the local process of this name, which has no indices. */
    static Body local(String name) {
        return new Reference(name, List.of(), Place.NONE);
    }

    /** Without a branch it prints as {@code STOP}, but is a state of its own, while all {@code STOP}s share one. */
    static Body choice(List<Branch> branches) {
        return new Choice(branches);
    }

    enum Terminal implements Body {
        STOP,
        END,
        ERROR
    }

    /** {@code NAME[index]...} */
    record Reference(String name, List<Expr> indices, Place at) implements Body {
        public Reference {
            indices = List.copyOf(indices);
        }
    }

    record Choice(List<Branch> branches) implements Body {
        public Choice {
            branches = List.copyOf(branches);
        }
    }

    /** Without {@code else} in the text, {@code otherwise} is {@code STOP}. */
    record Conditional(Expr condition, Body then, Body otherwise) implements Body {}

    /** {@code P; Q(1); then}: each process starts where the one before it ends. */
    record Sequence(List<Composition.Call> steps, Body then) implements Body {
        public Sequence {
            steps = List.copyOf(steps);
        }
    }

    /** {@code when guard a -> b -> then} */
    record Branch(@Nullable Expr guard, List<Label> actions, Body then) {
        public Branch {
            actions = List.copyOf(actions);
            if (actions.isEmpty()) {
                throw new IllegalArgumentException("A branch needs an action");
            }
        }

        /** One action, spelled as for {@link Label#of}. */
        public static Branch of(String dotted, Body then) {
            return new Branch(null, List.of(Label.of(dotted)), then);
        }
    }
}
