package org.choreogate.bpel.files;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Things that lie in files, of which one can find the closest to a given file in logarithmic time. */
public final class Nearest<T> {
    /** How many files on each side compete, so that a crowded folder does not make each look-up linear. */
    private static final int NEIGHBOURS = 16;

    private final TreeMap<String, List<T>> byKey = new TreeMap<>();

    public void put(SourceFile file, T value) {
        byKey.computeIfAbsent(file.key(), key -> new ArrayList<>(1)).add(value);
    }

    /**
     * One thing from the files {@link #around} this one. It prefers a file outside build folders, then one at less
     * depth, then one whose name begins alike.
     */
    public Optional<T> to(SourceFile file) {
        String key = file.key();
        String folder = nearestFolder(key);
        return Stream.of(
                        byKey.subMap(folder, true, key, false).descendingMap(),
                        byKey.subMap(key, false, end(folder), false))
                .flatMap(side -> side.entrySet().stream().limit(NEIGHBOURS))
                .min(Map.Entry.comparingByKey(Comparator.comparingLong(Originals::buildFolders)
                        .thenComparingLong(Nearest::depth)
                        .thenComparingInt(other -> -commonLength(key, other))))
                .map(entry -> entry.getValue().get(0));
    }

    /** Everything in the other files that share the most folders with this one. */
    public List<T> around(SourceFile file) {
        List<T> found = new ArrayList<>();
        String folder = nearestFolder(file.key());
        byKey.subMap(folder, end(folder)).forEach((key, values) -> {
            if (!key.equals(file.key())) {
                found.addAll(values);
            }
        });
        return found;
    }

    /** What lies in the file itself. */
    public List<T> in(SourceFile file) {
        return Collections.unmodifiableList(byKey.getOrDefault(file.key(), List.of()));
    }

    public List<T> all() {
        return byKey.values().stream().flatMap(List::stream).toList();
    }

    /** The deepest folder that holds both keys, with its final slash. */
    public static String commonFolder(String one, String other) {
        return one.substring(0, one.lastIndexOf('/', commonLength(one, other) - 1) + 1);
    }

    /** The deepest folder that holds this key and another. The keys next to it in order share the most with it. */
    private String nearestFolder(String key) {
        String before = commonFolder(key, Objects.requireNonNullElse(byKey.lowerKey(key), ""));
        String after = commonFolder(key, Objects.requireNonNullElse(byKey.higherKey(key), ""));
        return before.length() > after.length() ? before : after;
    }

    private static String end(String folder) {
        return folder + Character.MAX_VALUE + Character.MAX_VALUE;
    }

    private static int commonLength(String one, String other) {
        int length = 0;
        while (length < Math.min(one.length(), other.length()) && one.charAt(length) == other.charAt(length)) {
            length++;
        }
        return length;
    }

    private static long depth(String key) {
        return key.chars().filter(character -> character == '/').count();
    }
}
