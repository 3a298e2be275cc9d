package org.choreogate.gate.page;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.choreogate.bpel.model.Digests;

/** Gives each organization a file name of its own that is one harmless step of a path, on any file system. */
final class FileNames {
    static final String INDEX = "index.html";

    private static final int LONGEST = 60;
    private static final Pattern DEVICE = Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");

    private FileNames() {}

    /** A name that is fit as it stands goes first, so that an odd one never takes its file. */
    static Map<String, String> of(Collection<String> organizations) {
        Set<String> taken = new HashSet<>(Set.of(INDEX));
        Map<String, String> files = new HashMap<>();
        List<String> ordered = organizations.stream()
                .sorted(Comparator.comparing((String name) -> !stem(name).equals(name))
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
        for (String organization : ordered) {
            String stem = stem(organization);
            String file = stem + ".html";
            // A number could pass to another organization in the next run, and its report go to the wrong address.
            for (String salt = organization; !taken.add(file.toLowerCase(Locale.ROOT)); salt += "'") {
                file = stem + "-" + Digests.of(salt).substring(0, 6) + ".html";
            }
            files.put(organization, file);
        }
        return files;
    }

    private static String stem(String name) {
        String stem = name.replaceAll("[^\\p{L}\\p{Nd}._-]", "_").replaceAll("^[.-]|\\.(?=\\.)", "_");
        try {
            // In an ASCII locale the JVM cannot spell other letters.
            stem = Path.of(stem).toString();
        } catch (InvalidPathException e) {
            stem = stem.replaceAll("\\P{ASCII}", "_");
        }
        stem = stem.substring(0, stem.offsetByCodePoints(0, Math.min(LONGEST, stem.codePointCount(0, stem.length()))));
        return DEVICE.matcher(stem).matches() ? "_" + stem : stem;
    }
}
