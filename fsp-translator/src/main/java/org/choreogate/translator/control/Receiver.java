package org.choreogate.translator.control;

import java.util.function.Consumer;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Message;

/**
 * A receive, an onMessage or an onEvent in one thread.
 *
 * @param activity the receive or pick, or the scope that has the event handler
 * @param guard ties a label that takes the message to whatever else must allow it
 */
record Receiver(Context context, Activity activity, Message message, int from, int to, Consumer<String> guard) {
    Receiver(Context context, Activity activity, Message message, int from, int to) {
        this(context, activity, message, from, to, label -> {});
    }

    Strand strand() {
        return context.strand();
    }

    boolean isEvent() {
        return activity instanceof Activity.Scope;
    }
}
