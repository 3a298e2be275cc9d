package org.choreogate.translator.control;

import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The innermost construct of a thread that has a say when its activities end abruptly. */
interface Frame {
    /** The state in which the thread deals with a fault. */
    int onFault(Thrown thrown);

    /** The state in which the thread, terminated from outside, starts to unwind. */
    int onStop();

    /** The fork whose parent takes this thread's faults, if no scope lies between. */
    default @Nullable Fork catcher() {
        return null;
    }

    /** The frame of a handler, which nothing outside terminates. */
    static Frame shielded(ToIntFunction<Thrown> onFault) {
        Memo<Thrown> states = new Memo<>(onFault);
        return new Frame() {
            @Override
            public int onFault(Thrown thrown) {
                return states.state(thrown);
            }

            @Override
            public int onStop() {
                throw new IllegalStateException("A shielded thread does not unwind");
            }
        };
    }
}
