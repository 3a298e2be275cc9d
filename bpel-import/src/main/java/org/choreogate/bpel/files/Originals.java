package org.choreogate.bpel.files;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tells the files that people edit from the copies that builds make of them. */
public final class Originals {
    private static final Set<String> BUILD_FOLDERS = Set.of(
            "target", "build", "bin", "out", "output", "dist", "classes", "deploy", "sca-inf", "jbiserviceunits");

    private Originals() {}

    /**
     * Leaves out each document that has a namesake under fewer build folders, whatever its content, and each one that
     * repeats a namesake byte for byte in a build folder, in an archive or right beside it.
     */
    public static List<Document> of(List<Document> documents, Function<Document, Object> name) {
        Map<Object, Long> fewest = new HashMap<>();
        documents.forEach(document ->
                fewest.merge(name.apply(document), buildFolders(document.file().key()), Math::min));
        List<Document> byPreference = new ArrayList<>(documents);
        byPreference.removeIf(
                document -> buildFolders(document.file().key()) > fewest.getOrDefault(name.apply(document), 0L));
        byPreference.sort(
                Comparator.comparing(document -> document.file().path().isEmpty()));
        Map<Object, Document> firstOfContent = new HashMap<>();
        Set<Document> kept = new HashSet<>();
        for (Document document : byPreference) {
            Document first = firstOfContent.putIfAbsent(document.content(), document);
            if (first == null || !isBuilt(document.file().key(), first.file().key())) {
                kept.add(document);
            }
        }
        return documents.stream().filter(kept::contains).toList();
    }

    private static boolean isBuilt(String key, String original) {
        String rest = key.substring(Nearest.commonFolder(key, original).length());
        return !rest.contains("/") || rest.contains(SourceFile.ENTRY) || buildFolders(rest) > 0;
    }

    private static long buildFolders(String path) {
        return Stream.of(path.toLowerCase(Locale.ROOT).split("/"))
                .filter(BUILD_FOLDERS::contains)
                .count();
    }
}
