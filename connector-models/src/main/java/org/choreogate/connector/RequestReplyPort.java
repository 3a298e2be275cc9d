package org.choreogate.connector;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The connector of one call at a time: {@code invoke}, {@code receive}, {@code reply}, {@code output}. Each calling
 * activity has its own, which is how a reply reaches the caller that it is meant for. The request of a caller that
 * gives up is still delivered, and the reply is dropped.
 *
 * @param <Q> what is known of a request's content
 * @param <A> what is known of an answer
 */
public final class RequestReplyPort<Q, A> {
    private enum Phase {
        IDLE,
        SENT,
        TAKEN,
        ANSWERED
    }

    private record Call(Phase phase, @Nullable Object content, boolean abandoned) {
        static final Call IDLE = new Call(Phase.IDLE, null, false);

        @Override
        public String toString() {
            return phase + (abandoned ? "_ABANDONED" : "") + (content == null ? "" : "_" + content);
        }
    }

    private final Cell<Call> cell;
    private final Set<Q> requests = new LinkedHashSet<>();
    private final Set<A> answers = new LinkedHashSet<>();

    public RequestReplyPort(Assembly assembly, String name, String comment) {
        cell = assembly.cell("CALL_" + name, comment, Call.IDLE);
    }

    /** The name of the FSP process. */
    public String name() {
        return cell.name();
    }

    /** Whether the provider has yet to take the request, in this state of the finished process. */
    public boolean isWaitingAt(int state) {
        return cell.valueAt(state).phase() == Phase.SENT;
    }

    /** The requests that some label sends. */
    public Set<Q> requests() {
        return Collections.unmodifiableSet(requests);
    }

    /** The answers that some label gives. */
    public Set<A> answers() {
        return Collections.unmodifiableSet(answers);
    }

    public void invoke(String label, Q request) {
        requests.add(request);
        cell.move(label, Call.IDLE, new Call(Phase.SENT, request, false));
    }

    public void receive(String label, Q request) {
        cell.update(
                label,
                call -> call.phase() == Phase.SENT && request.equals(call.content())
                        ? new Call(Phase.TAKEN, null, call.abandoned())
                        : null);
    }

    public void reply(String label, A answer) {
        answers.add(answer);
        cell.update(label, call -> {
            if (call.phase() != Phase.TAKEN) {
                return null;
            }
            return call.abandoned() ? Call.IDLE : new Call(Phase.ANSWERED, answer, false);
        });
    }

    public void output(String label, A answer) {
        cell.move(label, new Call(Phase.ANSWERED, answer, false), Call.IDLE);
    }

    /** Makes the label give up the call, if there is one. */
    public void abandon(String label) {
        cell.update(label, call -> switch (call.phase()) {
            case IDLE, ANSWERED -> Call.IDLE;
            case SENT, TAKEN -> new Call(call.phase(), call.content(), true);
        });
    }

    public void requireBusy(String label) {
        cell.allowIf(label, call -> call.phase() != Phase.IDLE);
    }

    /** Allows the label only while a request waits to be taken, or only while none does. */
    public void requireWaiting(String label, boolean waiting) {
        cell.allowIf(label, call -> (call.phase() == Phase.SENT) == waiting);
    }
}
