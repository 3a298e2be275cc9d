package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.translator.plan.Outline;

/** Tells which rounds of a loop, or runs of an event handler, the model must keep apart until they are compensated. */
final class Repeats {
    enum Kept {
        /** Nothing shows whether, or how often, they are compensated. */
        NONE,
        /** All leave the same work, which changes nothing. It can end only as it can the first time. */
        FIRST,
        ALL
    }

    private final Instance instance;
    private final Structure structure;
    private final Activity holder;
    private final Activity body;
    private final List<Handler> handlers = new ArrayList<>();

    /** @param isNested whether a scope lies around its own, so that the next round would forget it */
    private record Handler(Activity activity, boolean isNested) {}

    /** @param holder the loop that has the body, or the event handler that is it */
    Repeats(Instance instance, Activity holder, Activity body) {
        this.instance = instance;
        this.holder = holder;
        this.body = body;
        structure = instance.structure;
        collect(body, false);
    }

    private void collect(Activity activity, boolean isNested) {
        handlerOf(activity).ifPresent(handler -> handlers.add(new Handler(handler, isNested)));
        for (Activity child : compensable(activity)) {
            collect(child, isNested || activity instanceof Activity.Scope);
        }
    }

    /** For rounds that follow each other in one copy of the body, as far as they may. */
    Kept inSequence() {
        if (hasEffect()) {
            return Kept.ALL;
        }
        if (handlers.stream().noneMatch(handler -> callsProcess(handler) || mayEndEarly(handler))) {
            return Kept.NONE;
        }
        return areAlike() ? Kept.FIRST : Kept.ALL;
    }

    /** Whether the branches of a parallel forEach can do more to compensate than a few of them would. */
    boolean countsBranches() {
        return showsHowOften() && inSequence() == Kept.ALL;
    }

    /** Whether a later event must not take over the copy in which an earlier one has left something to compensate. */
    boolean countsEvents() {
        return showsHowOften() || handlers.stream().anyMatch(this::mayEndEarly);
    }

    private boolean showsHowOften() {
        return hasEffect() || handlers.stream().anyMatch(this::callsProcess);
    }

    private boolean hasEffect() {
        return handlers.stream().anyMatch(handler -> structure.hasEffect(handler.activity()));
    }

    private boolean callsProcess(Handler handler) {
        return Structure.descendants(handler.activity()).stream()
                .anyMatch(step -> step instanceof Activity.Invoke invoke
                        && structure.sends(invoke).stream()
                                .anyMatch(send -> !send.providers().isEmpty()));
    }

    /** An open provider need not answer with a fault, so it is enough there that the handler is not forgotten. */
    private boolean mayEndEarly(Handler handler) {
        return Structure.descendants(handler.activity()).stream()
                .anyMatch(step -> step instanceof Activity.Throw
                        || step instanceof Activity.Exit
                        || (handler.isNested()
                                && step instanceof Activity.Invoke invoke
                                && (instance.build.setting.failures()
                                        || !invoke.request()
                                                .operation()
                                                .faults()
                                                .isEmpty())));
    }

    private boolean areAlike() {
        Set<String> perRound = new Access(body).local;
        for (Activity activity : Structure.descendants(holder)) {
            if (activity instanceof Activity.ForEach loop) {
                perRound.add("$" + loop.counter().name());
            }
        }
        for (Handler handler : handlers) {
            Access access = new Access(handler.activity());
            if (Stream.concat(access.writes.stream(), access.reads.stream().filter(perRound::contains))
                    .anyMatch(name -> instance.build.setting.slice().steers(instance.process, name.substring(1)))) {
                return false;
            }
        }
        return leavesAllOrNothing(body);
    }

    /** Whether a run of the activity that leaves one handler installed leaves all of them. */
    private boolean leavesAllOrNothing(Activity activity) {
        List<Activity> inner = compensable(activity);
        if (isConcurrent(activity, inner)) {
            return false;
        }
        return (inner.size() == 1 && handlerOf(activity).isEmpty())
                ? leavesAllOrNothing(inner.get(0))
                : runsAll(activity);
    }

    /** Whether all scopes inside the activity have completed when it has. */
    private boolean runsAll(Activity activity) {
        List<Activity> inner = compensable(activity);
        return (activity instanceof Activity.Sequence
                        || activity instanceof Activity.Flow
                        || activity instanceof Activity.Scope)
                && !isConcurrent(activity, inner)
                && inner.stream()
                        .allMatch(child -> child.header().targets().isEmpty() && !catches(child) && runsAll(child));
    }

    private static boolean isConcurrent(Activity activity, List<Activity> inner) {
        return (activity instanceof Activity.ForEach loop && loop.parallel())
                || (activity instanceof Activity.Scope scope
                        && inner.stream().anyMatch(child -> child != scope.body()));
    }

    private static boolean catches(Activity activity) {
        return activity instanceof Activity.Scope scope
                && (!scope.handlers().catches().isEmpty()
                        || scope.handlers().catchAll().isPresent());
    }

    private List<Activity> compensable(Activity parent) {
        return Outline.forwardChildren(parent).stream()
                .filter(structure::isCompensable)
                .toList();
    }

    private static Optional<Activity> handlerOf(Activity activity) {
        return activity instanceof Activity.Scope scope ? scope.handlers().compensation() : Optional.empty();
    }
}
