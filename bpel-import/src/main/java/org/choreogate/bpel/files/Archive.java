package org.choreogate.bpel.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.choreogate.bpel.xml.ReadException;

/**
 * Expands the files of interest in a zip archive, and in the archives inside it, into memory. Nothing is written to
 * disk, and the limits count the bytes that really come out, whatever the headers claim.
 */
final class Archive {
    static final int MAXIMUM_ENTRIES = 200_000;
    static final int MAXIMUM_NESTING = 5;
    static final long MAXIMUM_KEPT_BYTES = 96L << 20;
    static final long MAXIMUM_EXPANDED_BYTES = 512L << 20;

    private static final Set<String> EXTENSIONS = Set.of("zip", "jar", "sar", "bpr", "war", "ear");

    /** Any bytes are a name in this encoding. An entry that says it is named in UTF-8 is read as such. */
    private static final Charset NAMES = StandardCharsets.ISO_8859_1;

    private final SourceFile outermost;
    private final List<ReadException> problems;
    private final Map<String, SourceFile> files = new TreeMap<>();
    private final byte[] buffer = new byte[1 << 16];
    private int entries;
    private long kept;
    private long expanded;

    private Archive(SourceFile outermost, List<ReadException> problems) {
        this.problems = problems;
        this.outermost = outermost;
    }

    static boolean isArchive(String path) {
        return EXTENSIONS.contains(SourceFile.extension(path));
    }

    /** @param problems told of the entries that cannot be used, while the others can */
    static Collection<SourceFile> expand(Path path, SourceFile outermost, List<ReadException> problems)
            throws ReadException {
        Archive archive = new Archive(outermost, problems);
        try (ZipFile zip = new ZipFile(path.toFile(), NAMES)) {
            archive.count(zip.size());
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (Archive.isArchive(entry.getName()) || FileSet.isOfInterest(entry.getName())) {
                    try (InputStream content = zip.getInputStream(entry)) {
                        archive.add(archive.outermost, entry, content, 1);
                    }
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new ReadException("is not a readable zip archive: " + e.getMessage(), archive.outermost.name());
        }
        return archive.files.values();
    }

    private void add(SourceFile parent, ZipEntry entry, InputStream content, int level)
            throws IOException, ReadException {
        String name = Locations.normalize(entry.getName().replace('\\', '/'))
                .orElseThrow(() -> refusal("has an entry that points outside it: " + entry.getName()));
        if (entry.isDirectory() || Folders.isHidden(name)) {
            return;
        }
        if (isArchive(name)) {
            addNested(parent.entry(name, null), content, level + 1);
        } else if (FileSet.isOfInterest(name)) {
            byte[] bytes = content.readNBytes(SourceFile.MAXIMUM_BYTES + 1);
            kept += bytes.length;
            if (kept > MAXIMUM_KEPT_BYTES) {
                throw refusal("is past the limit of " + (MAXIMUM_KEPT_BYTES >> 20) + " MB of XML in one archive");
            }
            SourceFile file = parent.entry(name, bytes.length > SourceFile.MAXIMUM_BYTES ? null : bytes);
            SourceFile twin = files.putIfAbsent(file.key(), file);
            if (twin != null && !Arrays.equals(twin.bytes(), bytes)) {
                problems.add(new ReadException("is in its archive twice, with different contents", file.name()));
            }
        }
    }

    private void addNested(SourceFile nested, InputStream content, int level) throws IOException, ReadException {
        if (level > MAXIMUM_NESTING) {
            throw refusal("is past the limit of " + MAXIMUM_NESTING + " archives inside each other");
        }
        ZipInputStream zip = new ZipInputStream(content, NAMES);
        int before = entries;
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            count(1);
            add(nested, entry, zip, level);
            for (int read = zip.read(buffer); read >= 0; read = zip.read(buffer)) {
                expanded += read;
                if (expanded > MAXIMUM_EXPANDED_BYTES) {
                    throw refusal("is past the limit of " + (MAXIMUM_EXPANDED_BYTES >> 20) + " MB when expanded");
                }
            }
        }
        if (entries == before) {
            problems.add(new ReadException("is not a readable zip archive", nested.name()));
        }
    }

    private void count(int more) throws ReadException {
        entries += more;
        if (entries > MAXIMUM_ENTRIES) {
            throw refusal("is past the limit of " + MAXIMUM_ENTRIES + " entries in one archive");
        }
    }

    private ReadException refusal(String reason) {
        return new ReadException(reason, outermost.name());
    }
}
