package org.choreogate.checker.fsp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.choreogate.checker.analysis.Priority;
import org.choreogate.checker.fsp.syntax.Composition;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Place;

/**
 * Evaluates the body of one composite. The result is a list of groups, one for each process that the body names: a
 * relabelling applies to each group on its own, before the groups are composed.
 */
final class Operators {
    private final Definition.Composite composite;
    private final Evaluator evaluator;
    private final Composer composer;

    Operators(Definition.Composite composite, Evaluator evaluator, Composer composer) {
        this.composite = composite;
        this.evaluator = evaluator;
        this.composer = composer;
    }

    List<List<Component>> groups(Composition body, Scope scope) {
        Place at = body instanceof Composition.Call call ? call.at() : composite.at();
        int outer = evaluator.budget.enter(1, at);
        List<List<Component>> groups = new ArrayList<>();
        if (body instanceof Composition.Call call) {
            groups.add(composer.components(call, scope));
        } else if (body instanceof Composition.Parallel parallel) {
            for (Composition part : parallel.parts()) {
                groups.addAll(groups(part, scope));
            }
        } else if (body instanceof Composition.Replicated replicated) {
            for (Evaluator.Expansion each : evaluator.expand(replicated.ranges(), scope, at)) {
                groups.addAll(groups(replicated.body(), each.scope()));
            }
        } else if (body instanceof Composition.Conditional conditional) {
            boolean holds = evaluator.holds(conditional.condition(), scope);
            groups.addAll(groups(holds ? conditional.then() : conditional.otherwise(), scope));
        } else if (body instanceof Composition.Labelled labelled) {
            for (Evaluator.Expansion each : evaluator.expand(labelled.prefix().parts(), scope, at)) {
                for (List<Component> group : groups(labelled.body(), each.scope())) {
                    String prefix = each.label();
                    groups.add(rename(group, prefix + ":", label -> List.of(join(prefix, label))));
                }
            }
        } else if (body instanceof Composition.Shared shared) {
            Set<String> prefixes = evaluator.labels(shared.prefixes(), scope);
            for (List<Component> group : groups(shared.body(), scope)) {
                groups.add(prefixes.isEmpty() ? group : rename(group, "", label -> share(prefixes, label)));
            }
        } else if (body instanceof Composition.Relabelled relabelled) {
            Map<String, Set<String>> relation = evaluator.relation(relabelled.relabels(), scope, at);
            for (List<Component> group : groups(relabelled.body(), scope)) {
                List<Component> exact = joinsProcesses(group, relation)
                        ? List.of(new Component(composer.product(nameOf(group), group, Priority.NONE), composite))
                        : group;
                groups.add(rename(exact, "", label -> Labels.relabel(label, relation)));
            }
        }
        evaluator.budget.leave(outer);
        return groups;
    }

    private static String nameOf(List<Component> group) {
        return group.stream().map(part -> part.lts().name()).collect(Collectors.joining(" || ", "(", ")"));
    }

    private String join(String prefix, String label) {
        return evaluator.budget.join(prefix, label, composite.at());
    }

    private List<String> share(Set<String> prefixes, String label) {
        return Labels.isApart(label)
                ? List.of(label)
                : prefixes.stream().map(prefix -> join(prefix, label)).toList();
    }

    private List<Component> rename(List<Component> group, String prefix, Function<String, List<String>> images) {
        List<Component> renamed = new ArrayList<>(group.size());
        for (Component part : group) {
            renamed.add(
                    part.with(composer.rename(part.lts(), prefix + part.lts().name(), images, composite.at())));
        }
        return renamed;
    }

    /** Whether two labels become one, other than within a process that has both to itself. */
    private static boolean joinsProcesses(List<Component> group, Map<String, Set<String>> relation) {
        if (group.size() < 2) {
            return false;
        }
        int several = -1;
        Map<String, Integer> owners = new HashMap<>();
        for (int i = 0; i < group.size(); i++) {
            for (String label : group.get(i).lts().alphabet()) {
                owners.merge(label, i, (first, second) -> several);
            }
        }
        Map<String, Integer> images = new HashMap<>();
        for (Map.Entry<String, Integer> owner : owners.entrySet()) {
            for (String image : Labels.relabel(owner.getKey(), relation)) {
                Integer earlier = images.put(image, owner.getValue());
                if (earlier != null && (earlier == several || !earlier.equals(owner.getValue()))) {
                    return true;
                }
            }
        }
        return false;
    }
}
