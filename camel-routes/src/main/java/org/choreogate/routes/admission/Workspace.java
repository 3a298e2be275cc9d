package org.choreogate.routes.admission;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.apache.camel.util.FileUtil;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Version;

/** A temporary folder, for uploads and for the copies of stored archives that the importer reads. */
public final class Workspace implements AutoCloseable {
    private final Database database;
    private final Path folder;

    public Workspace(Database database, Path parent) {
        this.database = database;
        try {
            folder = Files.createTempDirectory(parent, "job");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path folder() {
        return folder;
    }

    public Path archive(String digest) {
        Path file = folder.resolve(digest);
        try {
            return Files.exists(file)
                    ? file
                    : Files.write(file, database.<byte[]>read(tables -> tables.archives()
                            .get(digest)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The archives under the names by which findings call them. */
    public Map<String, Path> archives(Collection<Version> versions) {
        Map<String, Path> archives = new TreeMap<>();
        versions.forEach(version -> archives.put(Names.archive(version.name()), archive(version.digest())));
        return archives;
    }

    @Override
    public void close() {
        FileUtil.removeDir(folder.toFile());
    }
}
