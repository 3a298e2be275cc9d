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
        List<Document> byPreference = new ArrayList<>(leastBuilt(documents, Document::file, name));
        byPreference.sort(
                Comparator.comparing(document -> document.file().path().isEmpty()));
        Map<Object, Document> firstOfContent = new HashMap<>();
        Set<Document> kept = new HashSet<>();
        for (Document document : byPreference) {
            Document first = firstOfContent.putIfAbsent(document.content(), document);
            if (first == null || !isCopy(document.file().key(), first.file().key())) {
                kept.add(document);
            }
        }
        return documents.stream().filter(kept::contains).toList();
    }

    /** Leaves out each file in a build folder whose own project has a file of that name. Other projects may reuse it. */
    public static List<SourceFile> byFileName(List<SourceFile> files) {
        Map<String, Nearest<SourceFile>> originals = new HashMap<>();
        for (SourceFile file : leastBuilt(files, Function.identity(), SourceFile::fileName)) {
            originals.computeIfAbsent(file.fileName(), name -> new Nearest<>()).put(file, file);
        }
        return files.stream()
                .filter(file -> {
                    Nearest<SourceFile> namesakes = originals.getOrDefault(file.fileName(), new Nearest<>());
                    return !namesakes.in(file).isEmpty()
                            || namesakes
                                    .to(file)
                                    .filter(original -> buildFolders(below(file.key(), original.key())
                                                    .split("/", 2)[0])
                                            > 0)
                                    .isEmpty();
                })
                .toList();
    }

    private static <T> List<T> leastBuilt(List<T> all, Function<T, SourceFile> file, Function<T, Object> name) {
        Map<Object, Long> fewest = new HashMap<>();
        all.forEach(one ->
                fewest.merge(name.apply(one), buildFolders(file.apply(one).key()), Math::min));
        return all.stream()
                .filter(one -> buildFolders(file.apply(one).key()) == fewest.getOrDefault(name.apply(one), 0L))
                .toList();
    }

    private static boolean isCopy(String key, String original) {
        String rest = below(key, original);
        return !rest.contains("/") || rest.contains(SourceFile.ENTRY) || buildFolders(rest) > 0;
    }

    /** The part of a key below the folder that it shares with another. */
    private static String below(String key, String other) {
        return key.substring(Nearest.commonFolder(key, other).length());
    }

    static long buildFolders(String path) {
        return Stream.of(path.toLowerCase(Locale.ROOT).split("/"))
                .filter(BUILD_FOLDERS::contains)
                .count();
    }
}
