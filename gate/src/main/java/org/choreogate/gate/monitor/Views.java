package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;

/**
 * Splits a process that is too wide for one automaton. Each view holds one branch of the flows with all that comes
 * before and after it. Together they lose only the order between branches.
 */
final class Views {
    /** With more branches, a view holds several. */
    private static final int MOST = 1024;

    /** An operation that more concurrent branches use would bring them all into each view, so it gets its own. */
    private static final int MOST_USERS = 3;

    private Views() {}

    static List<Set<Port>> of(Outline outline) {
        Set<Port> crowded = new HashSet<>();
        List<Set<Port>> branches = new ArrayList<>(split(outline.process().root(), outline, crowded));
        branches.forEach(branch -> branch.removeAll(crowded));
        branches.removeIf(Set::isEmpty);
        List<Set<Port>> views = new ArrayList<>();
        for (int i = 0; i < branches.size(); i++) {
            if (i < MOST) {
                views.add(new HashSet<>());
            }
            views.get(i % MOST).addAll(branches.get(i));
        }
        crowded.stream()
                .sorted(Comparator.comparing(Port::link).thenComparing(Port::operation))
                .forEach(port -> views.add(Set.of(port)));
        return views.stream().distinct().toList();
    }

    /** How many branches can run at once. Flows that follow each other do not add up. */
    static int width(Activity activity) {
        IntStream widths = activity.children().stream().mapToInt(Views::width);
        return Math.max(1, isConcurrent(activity) ? widths.sum() : widths.max().orElse(0));
    }

    private static boolean isConcurrent(Activity activity) {
        return activity instanceof Activity.Flow
                || (activity instanceof Activity.Scope scope
                        && !scope.handlers().events().isEmpty());
    }

    private static List<Set<Port>> split(Activity activity, Outline outline, Set<Port> crowded) {
        Set<Port> common = new HashSet<>();
        Outline.inboundMessages(activity).forEach(message -> common.add(Port.of(message)));
        if (activity instanceof Activity.Invoke invoke) {
            outline.endpoints(invoke.request().partnerLink())
                    .forEach(link -> common.add(
                            new Port(link, invoke.request().operation().name())));
        }
        boolean isConcurrent = isConcurrent(activity);
        List<Set<Port>> branches = new ArrayList<>();
        Map<Port, Integer> users = new HashMap<>();
        for (Activity child : activity.children()) {
            List<Set<Port>> inner = split(child, outline, crowded);
            if (isConcurrent) {
                inner.stream()
                        .flatMap(Set::stream)
                        .distinct()
                        .filter(port -> users.merge(port, 1, Integer::sum) > MOST_USERS)
                        .forEach(crowded::add);
            }
            if (inner.size() == 1 && !isConcurrent) {
                common.addAll(inner.get(0));
            } else {
                branches.addAll(inner);
            }
        }
        if (branches.isEmpty() && !common.isEmpty()) {
            branches.add(new HashSet<>());
        }
        branches.forEach(branch -> branch.addAll(common));
        return branches;
    }
}
