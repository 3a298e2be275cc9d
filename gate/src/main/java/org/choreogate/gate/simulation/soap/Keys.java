package org.choreogate.gate.simulation.soap;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.value.SimpleType;
import org.jspecify.annotations.Nullable;

/** The correlation values of one conversation, by property. Properties that share a node have one value. */
public final class Keys {
    /** So that a value is long enough to be searched for, and small enough for a {@code short}. */
    private static final long FIRST = 1000;

    private final long serial;
    private final Map<String, Set<String>> taken;
    private final Map<String, Group> groups = new LinkedHashMap<>();

    private static final class Group {
        final Set<String> properties = new LinkedHashSet<>();

        @Nullable
        String value;
    }

    /** Gives each conversation values that no earlier one has. */
    public static final class Source {
        private final Map<String, Set<String>> taken = new HashMap<>();
        private long serial;

        public Source(long seed) {
            serial = FIRST * Math.floorMod(seed, 2_000_000);
        }

        public Keys next() {
            return new Keys(++serial, taken);
        }
    }

    private Keys(long serial, Map<String, Set<String>> taken) {
        this.serial = serial;
        this.taken = taken;
    }

    public Optional<String> get(String property) {
        return Optional.ofNullable(groups.get(property)).map(group -> group.value);
    }

    public void set(String property, String value) {
        Group group = group(property);
        group.value = value;
        group.properties.forEach(
                member -> taken.computeIfAbsent(member, key -> new HashSet<>()).add(value));
    }

    /** A {@code wsa:MessageID} that is this conversation's own. */
    public String messageId(int number) {
        return "urn:uuid:" + UUID.nameUUIDFromBytes((serial + " " + number).getBytes(StandardCharsets.UTF_8));
    }

    private Group group(String property) {
        Group group = groups.computeIfAbsent(property, key -> new Group());
        group.properties.add(property);
        return group;
    }

    /**
     * Gives each property that has no value yet one that all its nodes accept. If it also steers control, that counts
     * for less than being distinct.
     *
     * @param steering the values that steer control, by their nodes
     * @param remarks gets a sentence for each property whose type has run out of values
     */
    void choose(List<Letter> letters, Map<Node, Datum> steering, Texts texts, Consumer<String> remarks) {
        List<Map.Entry<KeyPlace, Node>> places = letters.stream()
                .flatMap(letter -> letter.keys.entrySet().stream())
                .toList();
        Map<Node, String> firstProperty = new HashMap<>();
        places.forEach(place -> {
            String property = place.getKey().property();
            Group own = group(property);
            Group other = group(firstProperty.computeIfAbsent(place.getValue(), key -> property));
            other.properties.addAll(own.properties);
            own.properties.forEach(member -> groups.put(member, other));
        });
        places.stream()
                .collect(Collectors.groupingBy(
                        place -> group(place.getKey().property()), LinkedHashMap::new, Collectors.toList()))
                .forEach((group, own) -> {
                    if (group.value == null) {
                        String property = own.get(0).getKey().property();
                        List<Node> nodes = own.stream().map(Map.Entry::getValue).toList();
                        Datum wished = nodes.stream()
                                .flatMap(node -> Stream.ofNullable(steering.get(node)))
                                .findFirst()
                                .orElseGet(Datum::new);
                        boolean isAlone =
                                own.stream().anyMatch(place -> place.getKey().isAlone());
                        String value = value(property, nodes, wished, isAlone, texts);
                        if (isAlone && isTaken(property, value)) {
                            remarks.accept(
                                    "the property " + QName.valueOf(property).getLocalPart()
                                            + " has too few values to differ in every conversation");
                        }
                        set(property, value);
                    }
                });
    }

    private String value(String property, List<Node> nodes, Datum wished, boolean isAlone, Texts texts) {
        List<SimpleType> types = nodes.stream()
                .flatMap(node -> Stream.ofNullable(node.type))
                .distinct()
                .toList();
        List<String> hints = Stream.concat(Stream.of(Long.toString(serial)), wished.wishes().stream())
                .toList();
        Predicate<String> isNew = text -> !text.isBlank() && !isTaken(property, text);
        return texts.find(types, hints, isNew.and(wished::isGrantedBy), serial)
                .or(() -> isAlone ? Optional.empty() : texts.find(types, hints, wished::isGrantedBy, serial))
                .or(() -> texts.find(types, hints, isNew, serial))
                .or(() -> texts.find(types, hints, text -> true, serial))
                .orElse(nodes.get(0).text);
    }

    private boolean isTaken(String property, String value) {
        return taken.getOrDefault(property, Set.of()).contains(value);
    }
}
