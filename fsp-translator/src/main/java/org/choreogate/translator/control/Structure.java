package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Header;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Wiring;
import org.jspecify.annotations.Nullable;

/** What the translation needs to know of a process's text beyond the activity at hand. */
final class Structure {
    private final Outline outline;
    private final Build.Setting setting;
    private final IdentityHashMap<Activity, Set<String>> outgoing = new IdentityHashMap<>();
    private final IdentityHashMap<Activity, Boolean> compensable = new IdentityHashMap<>();
    private final IdentityHashMap<Activity, List<Wiring.Send>> sends = new IdentityHashMap<>();
    private final Set<String> doubtfulSets;
    private @Nullable ControlGraph graph;
    private @Nullable Isolation isolation;

    Structure(Outline outline, Build.Setting setting) {
        this.outline = outline;
        this.setting = setting;
        doubtfulSets = Correlations.doubtful(outline.process().root());
        setting.wiring().sends(outline).forEach(send -> sends.computeIfAbsent(send.invoke(), key -> new ArrayList<>(1))
                .add(send));
    }

    Set<String> doubtfulSets() {
        return doubtfulSets;
    }

    List<Wiring.Send> sends(Activity.Invoke invoke) {
        return sends.getOrDefault(invoke, List.of());
    }

    /** The links that start at or inside the activity, and that are declared outside it. */
    Set<String> outgoingLinks(Activity activity) {
        Set<String> links = outgoing.get(activity);
        if (links == null) {
            links = new LinkedHashSet<>();
            for (Activity child : activity.children()) {
                links.addAll(outgoingLinks(child));
            }
            if (activity instanceof Activity.Flow flow) {
                flow.links().forEach(links::remove);
            }
            for (Header.LinkSource source : activity.header().sources()) {
                links.add(source.link());
            }
            outgoing.put(activity, links);
        }
        return links;
    }

    /** The links that enter {@code within} and come before the source of a link that leaves it. */
    Set<String> linksBefore(String link, Activity within) {
        return graph().linksBefore(link, within);
    }

    ControlGraph graph() {
        if (graph == null) {
            graph = new ControlGraph(outline.process().root());
        }
        return graph;
    }

    /** The names that an isolated scope locks. */
    Set<String> locks(Activity.Scope scope) {
        if (!scope.isolated()) {
            return Set.of();
        }
        if (isolation == null) {
            isolation = new Isolation(outline.process().root());
        }
        return isolation.locks(scope);
    }

    /** Whether the activity is, or holds, a scope with a compensation handler. */
    boolean isCompensable(Activity activity) {
        Boolean known = compensable.get(activity);
        if (known == null) {
            known = (activity instanceof Activity.Scope scope
                            && scope.handlers().compensation().isPresent())
                    || Outline.forwardChildren(activity).stream().anyMatch(this::isCompensable);
            compensable.put(activity, known);
        }
        return known;
    }

    /** Whether running it again can leave the conversation in another state. A service keeps nothing of a call. */
    boolean hasEffect(Activity activity) {
        if (setting.marked().test(activity)) {
            return true;
        }
        if (activity instanceof Activity.Invoke invoke) {
            return !setting.observed().isEmpty()
                    || !sends(invoke).stream()
                            .flatMap(send -> send.providers().stream())
                            .allMatch(setting.wiring()::isService);
        }
        if (activity instanceof Activity.Assign assign) {
            return assign.copies().stream().anyMatch(copy -> copy.to()
                    .variable()
                    .filter(name -> setting.slice().steers(outline.process(), name))
                    .isPresent());
        }
        return activity instanceof Activity.Reply
                || (activity instanceof Activity.If choice && choice.recalls())
                || !Outline.inboundMessages(activity).isEmpty()
                || activity.children().stream().anyMatch(this::hasEffect);
    }

    /** The activity and all inside it. */
    static List<Activity> descendants(Activity activity) {
        List<Activity> all = new ArrayList<>(List.of(activity));
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).children());
        }
        return all;
    }
}
