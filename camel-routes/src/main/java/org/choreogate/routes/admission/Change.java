package org.choreogate.routes.admission;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What someone asks of an environment. All of it is admitted, or none.
 *
 * @param override why it must be admitted whatever the verdict, in an emergency
 */
public record Change(String environment, List<Item> items, String actor, boolean dryRun, Optional<String> override) {
    /** What is to happen to one deployment. */
    public sealed interface Item {
        String name();
    }

    /** @param archive stays in place until the decision is made */
    public record Deploy(String name, Path archive) implements Item {}

    /** An earlier version's archive becomes the next version. */
    public record Restore(String name, long version) implements Item {}

    public record Retire(String name) implements Item {}

    public Change {
        Names.checked("an environment", environment);
        items = items.stream().sorted(Comparator.comparing(Item::name)).toList();
        Set<String> names = new HashSet<>();
        for (Item item : items) {
            if (!names.add(Names.checked("a deployment", item.name()))) {
                throw Refusal.unusable("the release names " + item.name() + " twice");
            }
        }
        if (items.isEmpty()) {
            throw Refusal.unusable("the release holds no archive and retires nothing");
        }
        if (override.filter(String::isBlank).isPresent()) {
            throw Refusal.unusable("an override needs a reason");
        }
    }

    List<String> names() {
        return items.stream().map(Item::name).toList();
    }
}
