package org.choreogate.gate.adaptation;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Declarations;
import org.choreogate.bpel.model.Handlers;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Variable;

/** Copies the activities of a process, with others in the place of those that send or take a message. */
record Rewriting(Splice splice) implements Activity.Visitor<Activity> {
    interface Splice {
        Activity around(Activity.Invoke invoke);

        Optional<Activity> after(Activity.Reply reply);

        /** @param taker a receive, a pick, or the scope of an event handler */
        Optional<Activity> after(Message taken, Activity taker);

        Message admitted(Message taken, Activity taker);

        /** What must be kept from taking such a message until replying to it. */
        List<Variable> keptFor(Message taken);
    }

    /** @param taken the messages that are taken in it, and that it keeps variables for */
    Activity.Scope scope(Activity.Scope scope, Optional<Activity> first, List<Message> taken) {
        Declarations own = scope.declarations();
        List<Variable> variables = Stream.concat(
                        own.variables().stream(),
                        taken.stream()
                                .flatMap(message -> splice.keptFor(message).stream())
                                .distinct())
                .toList();
        Handlers handlers = scope.handlers();
        return new Activity.Scope(
                scope.header(),
                new Declarations(own.partnerLinks(), variables, own.exchanges(), own.correlationSets()),
                new Handlers(
                        map(
                                handlers.catches(),
                                one -> new Handlers.Catch(one.faultName(), one.variable(), copy(one.activity()))),
                        handlers.catchAll().map(this::copy),
                        handlers.compensation().map(this::copy),
                        handlers.termination().map(this::copy),
                        map(
                                handlers.events(),
                                one -> new Handlers.OnEvent(
                                        splice.admitted(one.message(), scope),
                                        scope(
                                                one.scope(),
                                                splice.after(one.message(), scope),
                                                List.of(one.message())))),
                        map(
                                handlers.alarms(),
                                one -> new Handlers.OnAlarm(one.timer(), one.repeats(), visit(one.scope())))),
                scope.isolated(),
                scope.exitsOnStandardFault(),
                preceded(first, scope.body()));
    }

    /** The header for an activity whose links have moved to one around it. */
    static Header unlinked(Header header) {
        return new Header(header.name(), header.position(), List.of(), Optional.empty(), true, List.of());
    }

    private Activity copy(Activity activity) {
        return activity.accept(this);
    }

    private Activity preceded(Optional<Activity> first, Activity then) {
        return first.isEmpty()
                ? copy(then)
                : new Activity.Sequence(unlinked(then.header()), List.of(first.get(), copy(then)));
    }

    private static Activity followed(Activity first, Function<Header, Activity> renew, Optional<Activity> then) {
        return then.isEmpty()
                ? first
                : new Activity.Sequence(first.header(), List.of(renew.apply(unlinked(first.header())), then.get()));
    }

    private static <T> List<T> map(List<T> all, UnaryOperator<T> change) {
        return all.stream().map(change).toList();
    }

    @Override
    public Activity visit(Activity.Receive receive) {
        Message admitted = splice.admitted(receive.message(), receive);
        return followed(
                new Activity.Receive(receive.header(), admitted, receive.createsInstance()),
                header -> new Activity.Receive(header, admitted, receive.createsInstance()),
                splice.after(receive.message(), receive));
    }

    @Override
    public Activity visit(Activity.Reply reply) {
        return followed(
                reply, header -> new Activity.Reply(header, reply.message(), reply.fault()), splice.after(reply));
    }

    @Override
    public Activity visit(Activity.Invoke invoke) {
        return splice.around(invoke);
    }

    @Override
    public Activity visit(Activity.Pick pick) {
        return new Activity.Pick(
                pick.header(),
                map(
                        pick.messages(),
                        one -> new Activity.Pick.OnMessage(
                                splice.admitted(one.message(), pick),
                                preceded(splice.after(one.message(), pick), one.activity()))),
                map(pick.alarms(), one -> new Activity.Pick.OnAlarm(one.timer(), copy(one.activity()))),
                pick.createsInstance());
    }

    @Override
    public Activity.Scope visit(Activity.Scope scope) {
        return scope(scope, Optional.empty(), List.of());
    }

    @Override
    public Activity visit(Activity.Sequence sequence) {
        return new Activity.Sequence(sequence.header(), map(sequence.children(), this::copy));
    }

    @Override
    public Activity visit(Activity.Flow flow) {
        return new Activity.Flow(flow.header(), flow.links(), map(flow.children(), this::copy));
    }

    @Override
    public Activity visit(Activity.If choice) {
        return new Activity.If(
                choice.header(),
                map(choice.branches(), one -> new Activity.If.Branch(one.condition(), copy(one.activity()))),
                choice.otherwise().map(this::copy));
    }

    @Override
    public Activity visit(Activity.While loop) {
        return new Activity.While(loop.header(), loop.condition(), copy(loop.body()));
    }

    @Override
    public Activity visit(Activity.RepeatUntil loop) {
        return new Activity.RepeatUntil(loop.header(), copy(loop.body()), loop.condition());
    }

    @Override
    public Activity visit(Activity.ForEach loop) {
        return new Activity.ForEach(
                loop.header(),
                loop.counter(),
                loop.first(),
                loop.last(),
                loop.parallel(),
                loop.completion(),
                visit(loop.body()));
    }

    @Override
    public Activity visit(Activity.Assign activity) {
        return activity;
    }

    @Override
    public Activity visit(Activity.Empty activity) {
        return activity;
    }

    @Override
    public Activity visit(Activity.Wait activity) {
        return activity;
    }

    @Override
    public Activity visit(Activity.Throw activity) {
        return activity;
    }

    @Override
    public Activity visit(Activity.Rethrow activity) {
        return activity;
    }

    @Override
    public Activity visit(Activity.Exit activity) {
        return activity;
    }

    @Override
    public Activity visit(Activity.Compensate activity) {
        return activity;
    }
}
