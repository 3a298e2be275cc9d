package org.choreogate.translator.control;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Header;
import org.choreogate.connector.Cell;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;

/** Translates one activity. Each visit gives the state at which the activity starts. */
final class Activities implements Activity.Visitor<Integer> {
    private final Context context;
    private final int next;

    private Activities(Context context, int next) {
        this.context = context;
        this.next = next;
    }

    /** The state from which the thread runs the activity, with its links, and then goes to {@code next}. */
    static int translate(Activity activity, Context context, int next) {
        Context inside = activity.header().targets().isEmpty() ? context : context.later();
        int entry = activity.accept(new Activities(inside, Links.leave(activity.header(), context, next)));
        return Links.enter(activity, context, context.strand().arrive(activity, entry), next);
    }

    @Override
    public Integer visit(Activity.Receive receive) {
        int state = context.begin("receive", receive.header());
        Marking.at(receive, context.strand(), state);
        context.instance().receiving.add(new Receiver(context, receive, receive.message(), state, next));
        return context.instance().correlations.beforeReceiving(receive, context, state);
    }

    @Override
    public Integer visit(Activity.Reply reply) {
        int state = context.begin("reply", reply.header());
        Marking.at(reply, context.strand(), state);
        context.instance().receiving.exchange(reply.message(), context).reply(reply, context, state, next);
        return context.instance().correlations.beforeSending(reply.message(), context, state);
    }

    @Override
    public Integer visit(Activity.Invoke invoke) {
        int state = context.instance().sending.invoke(invoke, context, next);
        Marking.at(invoke, context.strand(), state);
        return context.instance().correlations.beforeSending(invoke.request(), context, state);
    }

    @Override
    public Integer visit(Activity.Assign assign) {
        int state = context.begin("assign", assign.header());
        copy(assign.copies(), context, state, next);
        if (!assign.header().name().equals(Optional.of(Header.ADVICE_BOOKKEEPING))) {
            Outages.ofAssign(context, state, assign.header().position());
        }
        return state;
    }

    static void copy(List<Copy> copies, Context context, int from, int next) {
        List<List<Consumer<String>>> steps = context.instance().data.assign(copies, context.variables());
        int state = from;
        for (int i = 0; i < steps.size(); i++) {
            int to = i == steps.size() - 1 ? next : context.strand().state("ASSIGN");
            for (Consumer<String> effect : steps.get(i)) {
                String label = context.strand().edge(state, "assign", to);
                effect.accept(label);
                if (i == 0) {
                    copies.forEach(copy -> context.instance().sending.redirect(label, copy));
                }
            }
            state = to;
        }
    }

    @Override
    public Integer visit(Activity.Empty empty) {
        int state = context.begin("empty", empty.header());
        context.strand().edge(state, "empty", next);
        return state;
    }

    @Override
    public Integer visit(Activity.Wait wait) {
        int state = context.begin("wait", wait.header());
        String label = Race.fire(wait.timer(), context, state, next);
        context.decide(
                label,
                "comes to the end of a wait",
                Optional.empty(),
                wait.header().position());
        return state;
    }

    @Override
    public Integer visit(Activity.Throw activity) {
        int state = context.begin("throw", activity.header());
        String label = context.raise(
                state, "throw", Thrown.of(activity.fault()), activity.header().position());
        context.decide(
                label,
                (activity.fault().name().getNamespaceURI().equals(Fault.OF_ADVICE) ? "has " : "throws ")
                        + activity.fault().name().getLocalPart(),
                Optional.empty(),
                activity.header().position());
        return state;
    }

    @Override
    public Integer visit(Activity.Rethrow rethrow) {
        int state = context.begin("rethrow", rethrow.header());
        Caught caught = context.caught();
        if (caught == null) {
            context.strand().edge(state, "empty", next);
        } else {
            caught.rethrowAt(context, state);
        }
        return state;
    }

    @Override
    public Integer visit(Activity.Exit exit) {
        int state = context.begin("exit", exit.header());
        String label = context.instance().lifecycle.exit(context.strand(), state);
        context.decide(label, "exits", Optional.empty(), exit.header().position());
        return state;
    }

    @Override
    public Integer visit(Activity.Compensate compensate) {
        ScopeRun scope = context.handling();
        int state = context.begin("compensate", compensate.header());
        context.strand()
                .edge(
                        state,
                        "compensate",
                        scope == null ? next : scope.compensation.compensateInside(compensate.target(), context, next));
        return state;
    }

    @Override
    public Integer visit(Activity.Sequence sequence) {
        List<Activity> steps = sequence.children();
        int instant = 0;
        while (instant < steps.size() && takesNoTime(steps.get(instant))) {
            instant++;
        }
        int state = next;
        for (int i = steps.size() - 1; i >= 0; i--) {
            state = translate(steps.get(i), i <= instant ? context : context.later(), state);
        }
        return state;
    }

    /** The clocks of an instance start with it, so its only start activity counts too. */
    private boolean takesNoTime(Activity activity) {
        Outline outline = context.instance().outline;
        return !context.races().isEmpty()
                && activity.header().targets().isEmpty()
                && (activity instanceof Activity.Assign
                        || activity instanceof Activity.Empty
                        || activity.header().name().equals(Optional.of(Header.ADVICE_ON_ARRIVAL))
                        || (activity instanceof Activity.Receive && !outline.runsInInstance(activity))
                        || (activity instanceof Activity.Sequence
                                && activity.children().stream().allMatch(this::takesNoTime)));
    }

    @Override
    public Integer visit(Activity.Flow flow) {
        Outline outline = context.instance().outline;
        Map<String, Cell<Links.Status>> links = Links.declare(flow, context.instance());
        Names outer = context.names();
        Fork fork = new Fork(
                context.with(new Names(outer.variables(), outer.links().with(links), outer.owners())),
                "flow",
                flow.header(),
                next);
        String forgetting = Links.outlast(flow, context.instance()) ? fork.start : fork.join;
        links.values().forEach(link -> link.reset(forgetting));
        for (Activity child : flow.children()) {
            fork.branch("A branch of the flow", inside -> {
                int entry = translate(child, inside, Strand.REST);
                return outline.leadsToStart(flow) && !outline.leadsToStart(child)
                        ? inside.onceStarted(entry, child.header().position())
                        : entry;
            });
        }
        return fork.entry;
    }

    @Override
    public Integer visit(Activity.If choice) {
        if (choice.recalls()) {
            int state = context.begin("recall", choice.header());
            for (Activity.If.Branch branch : choice.branches()) {
                String label = context.strand().edge(state, "recall", alternative(choice, branch.activity()));
                context.build().memories.recall(branch.condition().recalls(), context.strand(), label);
            }
            return state;
        }
        int otherwise = choice.otherwise().isPresent()
                ? alternative(choice, choice.otherwise().get())
                : Links.skip(choice.children(), context, next);
        for (int i = choice.branches().size() - 1; i >= 0; i--) {
            Activity.If.Branch branch = choice.branches().get(i);
            int state = i == 0
                    ? context.begin("if", choice.header())
                    : context.begin("if", "elseif", branch.condition().position());
            Decisions.branch(branch.condition(), context, state, alternative(choice, branch.activity()), otherwise);
            otherwise = state;
        }
        return otherwise;
    }

    /** Runs one child of an if or a pick, and eliminates the paths that leave the others. */
    private int alternative(Activity parent, Activity chosen) {
        int entry = translate(chosen, context.later(), next);
        return context.instance().structure.outgoingLinks(parent).isEmpty()
                ? entry
                : Links.skip(
                        parent.children().stream()
                                .filter(child -> child != chosen)
                                .toList(),
                        context,
                        entry);
    }

    @Override
    public Integer visit(Activity.Pick pick) {
        int state = context.begin("pick", pick.header());
        Marking.at(pick, context.strand(), state);
        for (Activity.Pick.OnMessage branch : pick.messages()) {
            if (isForOthers(pick, branch)) {
                continue;
            }
            context.instance()
                    .receiving
                    .add(new Receiver(context, pick, branch.message(), state, alternative(pick, branch.activity())));
        }
        Optional<Duration> first = pick.alarms().stream()
                .flatMap(alarm -> alarm.timer().duration().stream())
                .min(Comparator.naturalOrder());
        for (Activity.Pick.OnAlarm alarm : pick.alarms()) {
            int entry = alternative(pick, alarm.activity());
            if (alarm.timer().duration().isEmpty() || alarm.timer().duration().equals(first)) {
                String label = Race.fire(alarm.timer(), context, state, entry);
                context.decide(
                        label, "times out", Optional.empty(), alarm.timer().position());
                if (context.instance().outline.isStart(pick)) {
                    context.instance().lifecycle.requireRunning(label);
                }
            }
        }
        return context.instance().correlations.beforeReceiving(pick, context, state);
    }

    /**
     * Whether the branch starts a shared service for a caller of another conversation. Each conversation would otherwise
     * be as large as all that the service offers. Links and compensation refer to a branch from outside, and keep it.
     */
    private boolean isForOthers(Activity.Pick pick, Activity.Pick.OnMessage branch) {
        Instance instance = context.instance();
        return !instance.outline.runsInInstance(pick)
                && !context.build().boundary.servesCall()
                && context.build().cast.isForOthers(instance.outline, Port.of(branch.message()))
                && instance.structure.outgoingLinks(pick).isEmpty()
                && !instance.structure.isCompensable(branch.activity());
    }

    @Override
    public Integer visit(Activity.While loop) {
        return laps(loop, loop.body(), (head, again) -> Decisions.branch(loop.condition(), context, head, again, next))
                .test();
    }

    @Override
    public Integer visit(Activity.RepeatUntil loop) {
        return laps(loop, loop.body(), (head, again) -> Decisions.branch(loop.condition(), context, head, next, again))
                .body();
    }

    private Laps laps(Activity loop, Activity body, BiConsumer<Integer, Integer> decision) {
        return Laps.of(loop, body, context, next, (inside, head) -> translate(body, inside, head), decision);
    }

    @Override
    public Integer visit(Activity.ForEach loop) {
        return loop.parallel()
                ? new ParallelForEach(loop, context.later(), next).translate()
                : new SerialForEach(loop, context.later(), next).translate();
    }

    @Override
    public Integer visit(Activity.Scope scope) {
        return ScopeRun.of(scope, context).translate(next, next);
    }
}
