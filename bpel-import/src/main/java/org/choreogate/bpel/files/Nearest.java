package org.choreogate.bpel.files;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Things that lie in files, of which one can find the closest to a given file in logarithmic time. */
public final class Nearest<T> {
    private final TreeMap<String, List<T>> byKey = new TreeMap<>();

    public void put(SourceFile file, T value) {
        byKey.computeIfAbsent(file.key(), key -> new ArrayList<>(1)).add(value);
    }

    /** One thing from another file that shares the most folders with this one. */
    public Optional<T> to(SourceFile file) {
        return neighbour(file.key()).map(entry -> entry.getValue().get(0));
    }

    /** Everything in the other files that share the most folders with this one. */
    public List<T> around(SourceFile file) {
        List<T> found = new ArrayList<>();
        neighbour(file.key()).ifPresent(nearest -> {
            String folder = commonFolder(file.key(), nearest.getKey());
            byKey.subMap(folder, folder + Character.MAX_VALUE).forEach((key, values) -> {
                if (!key.equals(file.key())) {
                    found.addAll(values);
                }
            });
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
        int end = 0;
        int length = Math.min(one.length(), other.length());
        for (int index = 0; index < length && one.charAt(index) == other.charAt(index); index++) {
            end = one.charAt(index) == '/' ? index + 1 : end;
        }
        return one.substring(0, end);
    }

    private Optional<Map.Entry<String, List<T>>> neighbour(String key) {
        Map.Entry<String, List<T>> before = byKey.lowerEntry(key);
        Map.Entry<String, List<T>> after = byKey.higherEntry(key);
        if (before == null || after == null) {
            return Optional.ofNullable(before == null ? after : before);
        }
        int closer = commonFolder(key, after.getKey()).length()
                - commonFolder(key, before.getKey()).length();
        return Optional.of(
                closer > 0 || (closer == 0 && depth(after.getKey()) < depth(before.getKey())) ? after : before);
    }

    private static long depth(String key) {
        return key.chars().filter(character -> character == '/').count();
    }
}
