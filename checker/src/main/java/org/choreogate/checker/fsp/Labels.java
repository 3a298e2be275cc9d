package org.choreogate.checker.fsp;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** FSP's prefix matching: in a relabelling, a hiding or a priority, {@code a} also stands for {@code a.b}. */
public final class Labels {
    /** Sets a label that was hidden inside a composite apart from all others. No written label holds it. */
    private static final char APART = '#';

    private Labels() {}

    /** The label as the user wrote it. */
    public static String written(String label) {
        return isApart(label) ? label.substring(0, label.indexOf(APART)) : label;
    }

    /** Whether the label was hidden inside a composite, so that nothing outside can name it. */
    public static boolean isApart(String label) {
        return label.indexOf(APART) >= 0;
    }

    static String apart(String label, int copy) {
        return label + APART + copy;
    }

    static boolean matches(String label, Set<String> prefixes) {
        return longestPrefix(label, prefixes) != null;
    }

    /** What the label becomes. Only the longest prefix that matches is replaced. */
    static List<String> relabel(String label, Map<String, Set<String>> relation) {
        String prefix = longestPrefix(label, relation.keySet());
        if (prefix == null) {
            return List.of(label);
        }
        List<String> labels = new ArrayList<>();
        for (String replacement : relation.getOrDefault(prefix, Set.of())) {
            labels.add(replacement + label.substring(prefix.length()));
        }
        return labels;
    }

    private static @Nullable String longestPrefix(String label, Set<String> prefixes) {
        for (int end = isApart(label) ? 0 : label.length(); end > 0; end = label.lastIndexOf('.', end - 1)) {
            String prefix = label.substring(0, end);
            if (prefixes.contains(prefix)) {
                return prefix;
            }
        }
        return null;
    }
}
