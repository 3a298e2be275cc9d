package org.choreogate.gate.query;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Header;
import org.choreogate.translator.map.SourceMap;
import org.choreogate.translator.plan.Outline;

/** The activities that have a name, as atoms. Namesakes in one process are one atom. */
final class NamedActivities {
    private final Map<String, List<Named>> byAtom = new LinkedHashMap<>();

    record Named(Outline outline, Activity activity, String name) {
        /** Whether it runs as its message is taken, which is the later of a step's two moments. */
        boolean takes() {
            return activity instanceof Activity.Receive
                    || activity instanceof Activity.Pick
                    || outline.leadsToStart(activity);
        }

        /** What stands around a start activity is entered as the instance comes to be. */
        List<String> labels(SourceMap map) {
            return outline.leadsToStart(activity) && !outline.isStart(activity)
                    ? map.starts().getOrDefault(outline.process(), List.of())
                    : map.marks().runs(activity);
        }
    }

    NamedActivities(Collection<Outline> outlines, Vocabulary vocabulary) {
        for (Outline outline : outlines) {
            outline.process().root().children().forEach(child -> collect(outline, child));
        }
        byAtom.forEach((atom, namesakes) -> vocabulary.add(
                atom,
                "the activity in " + namesakes.get(0).activity().header().position()
                        + (namesakes.size() > 1 ? ", and " + (namesakes.size() - 1) + " more of that name" : ""),
                namesakes.get(0).name()));
    }

    /** The import and the weaver wrap some activities in others of the same name and place. The inmost counts. */
    private void collect(Outline outline, Activity activity) {
        activity.header()
                .name()
                .filter(name -> !name.equals(Header.ADVICE_ON_ARRIVAL))
                .ifPresent(name -> {
                    List<Named> namesakes =
                            byAtom.computeIfAbsent(outline.process() + "." + name, key -> new ArrayList<>(1));
                    if (!namesakes.isEmpty()
                            && wraps(namesakes.get(namesakes.size() - 1).activity(), activity)) {
                        namesakes.remove(namesakes.size() - 1);
                    }
                    namesakes.add(new Named(outline, activity, name));
                });
        activity.children().forEach(child -> collect(outline, child));
    }

    private static boolean wraps(Activity outer, Activity inner) {
        return outer.header().position().equals(inner.header().position()) && holds(outer, inner);
    }

    private static boolean holds(Activity outer, Activity inner) {
        return outer.children().stream().anyMatch(child -> child == inner || holds(child, inner));
    }

    List<Named> of(String atom) {
        return byAtom.getOrDefault(atom, List.of());
    }
}
