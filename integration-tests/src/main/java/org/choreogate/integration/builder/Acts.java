package org.choreogate.integration.builder;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.choreogate.integration.builder.Act.Flow;
import org.choreogate.integration.builder.Act.Linked;
import org.choreogate.integration.builder.Act.On;
import org.choreogate.integration.builder.Act.Pick;
import org.choreogate.integration.builder.Act.Receive;
import org.choreogate.integration.builder.Act.Scope;

/** Short ways to write terms. */
public final class Acts {
    public static final Act EMPTY = Act.Basic.EMPTY;
    public static final Act EXIT = Act.Basic.EXIT;
    public static final Act COMPENSATE = new Act.Compensate(Optional.empty());

    private Acts() {}

    public static Act send(String partner, String operation) {
        return new Act.Invoke(partner, operation, false);
    }

    public static Act call(String partner, String operation) {
        return new Act.Invoke(partner, operation, true);
    }

    public static Receive start(String partner, String operation) {
        return new Receive(partner, operation, true);
    }

    public static Receive receive(String partner, String operation) {
        return new Receive(partner, operation, false);
    }

    public static Act reply(String partner, String operation) {
        return new Act.Reply(partner, operation, Optional.empty());
    }

    public static Act refuse(String partner, String operation, String fault) {
        return new Act.Reply(partner, operation, Optional.of(fault));
    }

    public static Act set(String flag, boolean value) {
        return new Act.Assign(flag, value);
    }

    public static Condition is(String flag) {
        return new Condition.Flag(flag, true);
    }

    public static Act raise(String fault) {
        return new Act.Throw(fault, Act.Payload.NONE);
    }

    public static Act sequence(Act... steps) {
        return new Act.Sequence(List.of(steps));
    }

    public static Act flow(Act... branches) {
        return new Flow(List.of(), List.of(branches));
    }

    public static Act flow(List<String> links, Act... branches) {
        return new Flow(links, List.of(branches));
    }

    public static Linked linked(Act body) {
        return body instanceof Linked linked ? linked : new Linked(body, List.of(), false, false, List.of());
    }

    /** A decision that an open partner's answer settles, afresh each time. */
    public static Act either(Act then, Act otherwise) {
        return new Act.If(Condition.Free.ADVICE, then, otherwise);
    }

    public static On on(String partner, String operation, Act body) {
        return new On(receive(partner, operation), body);
    }

    public static Act pick(On... messages) {
        return new Pick(List.of(messages), Optional.empty());
    }

    public static Act pickOrAlarm(On message, Act alarm) {
        return new Pick(List.of(message), Optional.of(alarm));
    }

    /** The usual loop over a flag and a pick: takes one kind of message until the other comes. */
    public static Act serveUntil(String flag, On step, On stop) {
        On stopping = new On(stop.message(), sequence(stop.body(), set(flag, false)));
        return sequence(set(flag, true), new Act.While(is(flag), pick(step, stopping)));
    }

    public static Scope scope(Act body) {
        return new Scope(
                Optional.empty(), body, List.of(), Optional.empty(), Optional.empty(), List.of(), Optional.empty());
    }

    /** A process that an open client calls, and that answers when the steps are done. */
    public static Act forClient(Act... steps) {
        List<Act> all = new ArrayList<>(List.of(steps));
        all.add(0, start("client", "run"));
        all.add(reply("client", "run"));
        return new Act.Sequence(all);
    }
}
