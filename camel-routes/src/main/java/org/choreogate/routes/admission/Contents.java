package org.choreogate.routes.admission;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** All files of an archive. The importer reads only some, but an engine will unpack every one. */
public final class Contents {
    private static final long MAXIMUM_BYTES = 512L << 20;
    private static final int MAXIMUM_FILES = 200_000;

    private Contents() {}

    public static ZipFile open(Path file) throws IOException {
        return new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
    }

    /** The files by their paths, with forward slashes. */
    public static SortedMap<String, ZipEntry> files(ZipFile zip) throws ZipException {
        SortedMap<String, ZipEntry> files = new TreeMap<>();
        for (ZipEntry entry : Collections.list(zip.entries())) {
            String path = entry.getName().replace('\\', '/').replaceFirst("^(\\./)+", "");
            if (path.matches("(?s)/.*|[A-Za-z]:.*|(.*/)?\\.\\.(/.*)?|.*\0.*")) {
                throw new ZipException("the entry " + entry.getName() + " points outside it");
            }
            if (!path.isEmpty() && !path.endsWith("/")) {
                files.put(path, entry);
            }
        }
        return files;
    }

    /** Refuses an archive that could not be unpacked whole, within its folder and within the limits. */
    static void inspect(String name, Path file) {
        try (ZipFile zip = open(file)) {
            long total = 0;
            byte[] buffer = new byte[1 << 14];
            if (zip.size() > MAXIMUM_FILES) {
                throw new Refusal(413, name + ": is past the limit of " + MAXIMUM_FILES + " entries");
            }
            for (ZipEntry entry : files(zip).values()) {
                try (CheckedInputStream content = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                    for (int read = content.read(buffer); read >= 0; read = content.read(buffer)) {
                        total += read;
                        if (total > MAXIMUM_BYTES) {
                            throw new Refusal(
                                    413,
                                    name + ": is past the limit of " + (MAXIMUM_BYTES >> 20) + " MB when expanded");
                        }
                    }
                    if (content.getChecksum().getValue() != entry.getCrc()) {
                        throw new ZipException("the entry " + entry.getName() + " is damaged");
                    }
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw Refusal.unusable(name + ": is not a usable zip archive: " + e.getMessage());
        }
    }
}
