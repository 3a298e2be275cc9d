package org.choreogate.bpel.files;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Things that lie in files, of which one can find the closest to a given file in logarithmic time. */
public final class Nearest<T> {
    private final NavigableMap<String, T> byKey = new TreeMap<>();

    public void put(SourceFile file, T value) {
        byKey.putIfAbsent(file.key(), value);
    }

    /** What lies in another file that shares the most folders with this one. */
    public Optional<T> to(SourceFile file) {
        Map.Entry<String, T> before = byKey.lowerEntry(file.key());
        Map.Entry<String, T> after = byKey.higherEntry(file.key());
        if (before == null || after == null) {
            return Optional.ofNullable(before == null ? after : before).map(Map.Entry::getValue);
        }
        int closer = sharedFolders(file.key(), after.getKey()) - sharedFolders(file.key(), before.getKey());
        boolean later = closer > 0 || (closer == 0 && depth(after.getKey()) < depth(before.getKey()));
        return Optional.of((later ? after : before).getValue());
    }

    /** The number of leading folders that two keys have in common. */
    public static int sharedFolders(String one, String other) {
        int shared = 0;
        int length = Math.min(one.length(), other.length());
        for (int index = 0; index < length && one.charAt(index) == other.charAt(index); index++) {
            shared += one.charAt(index) == '/' ? 1 : 0;
        }
        return shared;
    }

    private static int depth(String key) {
        return sharedFolders(key, key);
    }
}
