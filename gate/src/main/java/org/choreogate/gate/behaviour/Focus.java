package org.choreogate.gate.behaviour;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Domain;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.Conversation;

/**
 * Groups the parties that an adaptation does not touch into one minimised machine.
 *
 * @param touched the names of the processes that stay as they are
 */
record Focus(Set<String> touched) {
    /**
     * Adds the group's definition, and gives the parts of the conversation. A port or a variable joins the group if no
     * thread of a touched process uses it.
     *
     * @param watched the labels that must stay visible, beside those that the group shares with the rest
     */
    List<String> group(Conversation conversation, Set<String> watched, String name, List<Definition> definitions) {
        List<Lts> components = conversation.network().components();
        Set<String> used = new HashSet<>();
        for (Lts component : components) {
            if (conversation
                    .map()
                    .processOfThread(component.name())
                    .filter(touched::contains)
                    .isPresent()) {
                used.addAll(component.alphabet());
            }
        }
        used.removeAll(List.of(Conversation.COMPLETE, Conversation.FINISHED));
        Map<Boolean, List<Lts>> isKept = components.stream().collect(Collectors.partitioningBy(component -> conversation
                .map()
                .processOfThread(component.name())
                .map(touched::contains)
                .orElseGet(() -> !Collections.disjoint(used, component.alphabet()))));
        List<Lts> kept = Objects.requireNonNull(isKept.get(true));
        List<Lts> others = Objects.requireNonNull(isKept.get(false));
        Set<String> outside = new HashSet<>(watched);
        outside.addAll(conversation.settling());
        outside.add(Conversation.COMPLETE);
        kept.forEach(component -> outside.addAll(component.alphabet()));
        Set<String> visible = others.stream()
                .flatMap(component -> component.alphabet().stream())
                .filter(outside::contains)
                .collect(Collectors.toCollection(TreeSet::new));

        Definition.Composite plain = Definition.Composite.of(
                name,
                "All but " + String.join(", ", new TreeSet<>(touched)) + ", as one machine.",
                others.stream().map(Lts::name).toList());
        definitions.add(new Definition.Composite(
                Set.of(Definition.Modifier.MINIMAL),
                name,
                List.of(),
                plain.body(),
                null,
                new Definition.Hiding(true, Domain.of(visible)),
                plain.comment(),
                plain.at()));
        return Stream.concat(kept.stream().map(Lts::name), Stream.of(name)).toList();
    }
}
