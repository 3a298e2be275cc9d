package org.choreogate.conformance.track;

import org.choreogate.conformance.contract.Contracts;
import org.jspecify.annotations.Nullable;

/** A request whose outcome is still to come. */
public sealed class Call permits Reporter.Reported {
    final Conversation conversation;
    /** In the conversation's version. */
    final int route;
    /** The conversation's history before it. */
    final int[] earlier;

    Contracts.@Nullable Call contracts;
    Deadlines.@Nullable Timer timer;
    /** Whether the provider has been seen to go on, so that its answer must be on its way. */
    boolean underWay;

    Call(Conversation conversation, int route) {
        this.conversation = conversation;
        this.route = route;
        earlier = conversation.history;
    }
}
