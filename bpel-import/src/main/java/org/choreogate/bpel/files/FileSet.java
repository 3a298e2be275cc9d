package org.choreogate.bpel.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.choreogate.bpel.xml.ReadException;

/** The files that the user gave, and those that relative locations lead to from them. */
public final class FileSet {
    private static final Set<String> EXTENSIONS = Set.of(
            "bpel",
            "sbpel",
            "wsdl",
            "xsd",
            "xml",
            "xsl",
            "xslt",
            "lts",
            "puml",
            "plantuml",
            "msc",
            "yaml",
            "yml",
            "casa",
            "pdd",
            "mplan",
            "componenttype",
            "edl");

    private final Map<String, SourceFile> given = new TreeMap<>();
    private final Map<String, SourceFile> known = new ConcurrentHashMap<>();
    private final Map<String, SourceFile> entriesByFoldedKey = new HashMap<>();
    private final Set<SourceFile> named = new LinkedHashSet<>();
    private final List<ReadException> problems = new ArrayList<>();
    private boolean apart;

    /** Gathers existing folders, archives and single files. */
    public FileSet(List<Path> paths) {
        for (Path path : paths) {
            if (Files.isDirectory(path)) {
                Folders.walk(path, Integer.MAX_VALUE, problems).forEach(this::add);
            } else {
                add(path);
                Optional.ofNullable(given.get(SourceFile.keyOf(path))).ifPresent(named::add);
            }
        }
    }

    /** Gathers archives that are deployed apart, under the names by which findings shall call them. */
    public FileSet(Map<String, Path> archives) {
        archives.forEach((name, path) -> addArchive(path, SourceFile.archive(name)));
        apart = true;
    }

    /** What the file is deployed with. A process that repeats one of another unit is no copy left by a build. */
    public String unitOf(SourceFile file) {
        return apart ? file.name().substring(0, file.name().indexOf(SourceFile.ENTRY)) : "";
    }

    /** The given files, ordered by path. */
    public List<SourceFile> files() {
        return List.copyOf(given.values());
    }

    public List<SourceFile> withExtension(String extension) {
        return given.values().stream()
                .filter(file -> file.extension().equals(extension))
                .toList();
    }

    /** The files that were given one by one, and not as part of a folder or archive. */
    public List<SourceFile> named() {
        return List.copyOf(named);
    }

    /** The folders and archives that could not be read. */
    public List<ReadException> problems() {
        return List.copyOf(problems);
    }

    /** The files in a folder that was not given, which supply definitions but no processes. */
    public List<SourceFile> library(Path folder, int depth) {
        return Folders.walk(folder, depth, new ArrayList<>()).stream()
                .map(this::onDisk)
                .toList();
    }

    /**
     * The file at a relative location, with either slash and in any letter case. From inside an archive, only that
     * archive is in reach.
     */
    public Optional<SourceFile> relative(SourceFile from, String location) {
        String path = Locations.withForwardSlashes(location);
        if (path.isEmpty() || Locations.isAbsolute(path)) {
            return Optional.empty();
        }
        return exactly(from, Locations.decode(path)).or(() -> exactly(from, path));
    }

    /** The file below a folder on disk, in any letter case. */
    public Optional<SourceFile> below(Path folder, String path) {
        try {
            Path exact = folder.resolve(path).normalize();
            SourceFile file = known.get(SourceFile.keyOf(exact));
            if (file != null) {
                return Optional.of(file);
            }
            Path found = folder.resolve(path);
            if (!Files.exists(found)) {
                found = folder;
                for (String step : path.split("/", -1)) {
                    found = Folders.inAnyCase(found, step);
                }
            }
            return Files.isRegularFile(found) ? Optional.of(onDisk(found)) : Optional.empty();
        } catch (InvalidPathException | IOException e) {
            return Optional.empty();
        }
    }

    private Optional<SourceFile> exactly(SourceFile from, String path) {
        if (from.path().isPresent()) {
            return below(from.path().get().resolveSibling(""), path);
        }
        int inside = from.key().lastIndexOf(SourceFile.ENTRY) + SourceFile.ENTRY.length();
        return Locations.normalize(from.folder().substring(inside) + path)
                .map(entry -> from.key().substring(0, inside) + entry)
                .map(key -> known.getOrDefault(key, entriesByFoldedKey.get(key.toLowerCase(Locale.ROOT))));
    }

    private SourceFile onDisk(Path path) {
        SourceFile file = SourceFile.onDisk(path);
        return Objects.requireNonNullElse(known.putIfAbsent(file.key(), file), file);
    }

    private void add(Path path) {
        if (!Archive.isArchive(path.toString())) {
            SourceFile file = onDisk(path);
            given.put(file.key(), file);
            return;
        }
        addArchive(path, SourceFile.onDisk(path));
    }

    private void addArchive(Path path, SourceFile archive) {
        try {
            for (SourceFile entry : Archive.expand(path, archive, problems)) {
                if (known.putIfAbsent(entry.key(), entry) == null) {
                    given.put(entry.key(), entry);
                    entriesByFoldedKey.putIfAbsent(entry.key().toLowerCase(Locale.ROOT), entry);
                }
            }
        } catch (ReadException e) {
            problems.add(e);
        }
    }

    /** Whether a file with this name can be part of a deployment. */
    public static boolean isOfInterest(String path) {
        return EXTENSIONS.contains(SourceFile.extension(path));
    }

    public static boolean mayHoldProcess(String path) {
        return Archive.isArchive(path) || Set.of("bpel", "mplan").contains(SourceFile.extension(path));
    }
}
