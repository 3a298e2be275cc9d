package org.choreogate.bpel.files;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.bpel.xml.ReadException;

/** Looks through folders on disk. */
final class Folders {
    private Folders() {}

    /** What version control, editors and macOS keep for themselves. */
    static boolean isHidden(String path) {
        return path.startsWith(".") || path.contains("/.") || path.contains("__MACOSX");
    }

    /** The archives and the files of interest below a folder, in order. Links are followed, each folder once. */
    static List<Path> walk(Path folder, int depth, List<ReadException> problems) {
        List<Path> found = new ArrayList<>();
        Set<Object> visited = new HashSet<>();
        var visitor = new SimpleFileVisitor<Path>() {
            @Override
            public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
                boolean first = attributes.fileKey() == null || visited.add(attributes.fileKey());
                boolean wanted =
                        path.equals(folder) || !isHidden(path.getFileName().toString());
                return first && wanted ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
                String name = path.getFileName().toString();
                boolean file = attributes.isRegularFile() || attributes.isSymbolicLink();
                if (file && !isHidden(name) && (FileSet.isOfInterest(name) || Archive.isArchive(name))) {
                    found.add(path);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path path, IOException cause) {
                if (!(cause instanceof FileSystemLoopException)) {
                    problems.add(SourceFile.unreadable(path.toString(), cause));
                }
                return FileVisitResult.CONTINUE;
            }
        };
        try {
            Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, visitor);
        } catch (IOException e) {
            problems.add(SourceFile.unreadable(folder.toString(), e));
        }
        Collections.sort(found);
        return found;
    }

    /** The entry of a folder with this name or, failing that, with it in another letter case. */
    static Path inAnyCase(Path folder, String step) throws IOException {
        Path exact = folder.resolve(step);
        if (Files.exists(exact)) {
            return exact;
        }
        try (Stream<Path> siblings = Files.list(folder)) {
            return siblings.filter(path -> path.getFileName().toString().equalsIgnoreCase(step))
                    .min(Comparator.naturalOrder())
                    .orElse(exact);
        }
    }
}
