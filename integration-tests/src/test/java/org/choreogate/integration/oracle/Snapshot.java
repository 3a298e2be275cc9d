package org.choreogate.integration.oracle;

import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Map;

/** Spells out a state, so that equal states are explored once. */
final class Snapshot {
    private final StringBuilder text = new StringBuilder();
    private final IdentityHashMap<Message, Integer> numbers = new IdentityHashMap<>();

    Snapshot add(Object value) {
        if (value instanceof Message message) {
            numbers.putIfAbsent(message, numbers.size());
            text.append('#').append(numbers.get(message)).append(message.answered ? "!" + message.fault : "");
        } else if (value instanceof Collection<?> items) {
            text.append('[');
            items.forEach(this::add);
            text.append(']');
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) -> add(key).add(item));
        } else if (value instanceof Node node) {
            text.append(node.site.index()).append(node.doomed ? "x(" : "(");
            node.describe(this);
            add(node.children.stream()
                    .sorted(Comparator.comparingInt(child -> child.site.index()))
                    .toList());
        } else {
            text.append(value);
        }
        text.append(',');
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
