package org.choreogate.translator.plan;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.Activity;

/** Finds the processes whose instances can, through synchronous calls, start instances of themselves. */
public final class Recursion {
    private Recursion() {}

    /**
     * The processes of a conversation that lie on a cycle of starts, if their instances nest like brackets: each is
     * started by a call that its caller does nothing beside, and takes no later message on that port.
     */
    public static Optional<Set<Outline>> of(Wiring wiring, Entries entries) {
        Set<Outline> all = new LinkedHashSet<>();
        entries.outlines().forEach(entry -> all.addAll(wiring.startedBy(entry)));
        Set<Outline> recursive = new LinkedHashSet<>();
        for (Outline outline : all) {
            if (wiring.starts(outline).stream()
                    .anyMatch(started -> wiring.startedBy(started).contains(outline))) {
                recursive.add(outline);
            }
        }
        for (Outline outline : all) {
            for (Wiring.Send send : wiring.sends(outline)) {
                for (Wiring.Provider provider : send.providers()) {
                    boolean nests = send.invoke().request().operation().hasReply()
                            && !provider.continues()
                            && !(recursive.contains(outline)
                                    && isConcurrent(outline.process().root(), send.invoke(), false));
                    if (recursive.contains(provider.outline()) && provider.creates() && !nests) {
                        return Optional.empty();
                    }
                }
            }
        }
        return Optional.of(recursive)
                .filter(found -> !found.isEmpty() && all.stream().noneMatch(Outline::recalls));
    }

    private static boolean isConcurrent(Activity activity, Activity wanted, boolean inThread) {
        if (activity == wanted) {
            return inThread;
        }
        boolean forks =
                (activity instanceof Activity.Flow && activity.children().size() > 1)
                        || (activity instanceof Activity.ForEach loop && loop.parallel())
                        || (activity instanceof Activity.Scope
                                && Outline.forwardChildren(activity).size() > 1);
        return activity.children().stream().anyMatch(child -> isConcurrent(child, wanted, inThread || forks));
    }
}
