package org.choreogate.bpel.files;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.choreogate.bpel.model.Digests;
import org.choreogate.bpel.xml.ReadException;
import org.jspecify.annotations.Nullable;

/** A file on disk or in an archive. A file set holds one object for each, so identity is equality. */
public final class SourceFile {
    public static final int MAXIMUM_BYTES = 16 << 20;

    /** Separates an archive's name from an entry's. */
    static final String ENTRY = "!/";

    private final String name;
    private final String key;
    private final String fileName;
    private final String extension;
    private final @Nullable Path path;
    private final byte @Nullable [] content;

    private SourceFile(String name, String key, @Nullable Path path, byte @Nullable [] content) {
        this.name = name;
        this.key = key;
        this.fileName = fileName(key);
        this.extension = extension(fileName);
        this.path = path;
        this.content = content;
    }

    static SourceFile onDisk(Path path) {
        return new SourceFile(path.normalize().toString(), keyOf(path), path, null);
    }

    /** An archive that is known by a name alone, wherever it lies. */
    static SourceFile archive(String name) {
        return new SourceFile(name, "/" + name, null, null);
    }

    static String keyOf(Path path) {
        return path.toAbsolutePath().normalize().toString().replace('\\', '/');
    }

    /** An entry of this archive; without content, one that is too large. */
    SourceFile entry(String entryName, byte @Nullable [] bytes) {
        return new SourceFile(name + ENTRY + entryName, key + ENTRY + entryName, null, bytes);
    }

    /** What the user can open from where they ran the command. */
    public String name() {
        return name;
    }

    /** The absolute path, with forward slashes. */
    public String key() {
        return key;
    }

    /** The key of the folder that holds the file, with its final slash. */
    public String folder() {
        return key.substring(0, key.lastIndexOf('/') + 1);
    }

    /** The last step of the path, in lower case. */
    public String fileName() {
        return fileName;
    }

    public static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
    }

    /** What follows the file name's last dot, in lower case. */
    public String extension() {
        return extension;
    }

    static String extension(String path) {
        String fileName = fileName(path);
        int dot = fileName.lastIndexOf('.');
        return dot < 0 ? "" : fileName.substring(dot + 1);
    }

    /** Where the file lies on disk, unless it is in an archive. */
    public Optional<Path> path() {
        return Optional.ofNullable(path);
    }

    /** The content, which the caller must not change. */
    public byte[] bytes() throws ReadException {
        if (content != null) {
            return content;
        }
        try {
            if (path != null && Files.size(path) <= MAXIMUM_BYTES) {
                return Files.readAllBytes(path);
            }
        } catch (IOException e) {
            throw unreadable(name, e);
        }
        throw new ReadException("is past the limit of " + (MAXIMUM_BYTES >> 20) + " MB for one file", name);
    }

    /** The content of a text file in UTF-8. */
    public String text() throws ReadException {
        String text = new String(bytes(), StandardCharsets.UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw new ReadException("is not in UTF-8; save it in that encoding", name);
        }
        return text;
    }

    /** The SHA-256 of the content, unless that cannot be read. */
    public Optional<String> digest() {
        try {
            return Optional.of(Digests.of(bytes()));
        } catch (ReadException e) {
            return Optional.empty();
        }
    }

    static ReadException unreadable(String name, IOException cause) {
        String why = cause instanceof AccessDeniedException
                ? "permission denied"
                : cause instanceof NoSuchFileException ? "no such file" : cause.getMessage();
        return new ReadException("cannot be read: " + why, name);
    }

    @Override
    public String toString() {
        return name;
    }
}
