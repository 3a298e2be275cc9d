package org.choreogate.translator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Specification;
import org.choreogate.checker.lts.Network;
import org.choreogate.translator.control.Build;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.map.SourceMap;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.Entries;

/**
 * The FSP of one conversation: processes that all run in parallel.
 *
 * @param mayHappen false for a label that was left out because it plainly cannot happen
 */
public record Conversation(
        Entries entries,
        Bounds bounds,
        List<Definition.Primitive> processes,
        SourceMap map,
        Predicate<String> mayHappen) {
    /** The action that ends a conversation in which every instance has completed. */
    public static final String COMPLETE = Build.COMPLETE;

    /** The action that repeats for ever afterwards. */
    public static final String FINISHED = Build.FINISHED;

    public Network network() {
        return compile(processes);
    }

    /** The processes in parallel. */
    public static Network compile(List<Definition.Primitive> processes) {
        List<Definition> definitions = new ArrayList<>(processes);
        definitions.add(Definition.Composite.of(
                "ALL", "", processes.stream().map(Definition::name).toList()));
        return new FspCompiler(new Specification(definitions)).compile("ALL").network();
    }

    /** The labels that excuse a run for going on for ever: it is complete, or the model has no room for it. */
    public Set<String> settling() {
        Set<String> labels = new LinkedHashSet<>(List.of(FINISHED));
        labels.addAll(overflows());
        return labels;
    }

    /** The labels that show a resource to be too small. */
    public Set<String> overflows() {
        return labels(Meaning.Overflow.class::isInstance);
    }

    /** The resources that the model may have too little of. */
    public Set<Resource> scarce() {
        return overflows().stream()
                .flatMap(label -> map.meanings(label).stream())
                .filter(Meaning.Overflow.class::isInstance)
                .map(meaning -> ((Meaning.Overflow) meaning).resource())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The labels that stand for any of these public names, each with those that it stands for, in order. */
    public Map<String, List<String>> labelsFor(Set<String> names) {
        Map<String, List<String>> labels = new LinkedHashMap<>();
        map.publicNames().forEach((label, all) -> {
            if (!Collections.disjoint(all, names) && mayHappen.test(label)) {
                labels.put(label, all.stream().filter(names::contains).toList());
            }
        });
        return labels;
    }

    /** The labels that can happen and have a meaning of this kind. */
    public Set<String> labels(Predicate<Meaning> kind) {
        return map.labelsWithMeaning().stream()
                .filter(label -> map.meanings(label).stream().anyMatch(kind) && mayHappen.test(label))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
