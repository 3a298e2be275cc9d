package org.choreogate.gate.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.choreogate.bpel.UnusableInputException;

/** Writes the files that users ask for. */
public final class OutputFiles {
    private OutputFiles() {}

    /**
     * Writes UTF-8, and makes the folders above the file.
     *
     * @throws UnusableInputException if it cannot be written
     */
    public static void write(Path file, String text) throws UnusableInputException {
        try {
            Path folder = file.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.write(file, text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UnusableInputException(file + ": cannot be written: " + reason(e));
        }
    }

    /** As {@link #write}, for a name that the user did not choose: a link of that name is replaced, not followed. */
    public static void replace(Path file, String text) throws UnusableInputException {
        try {
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UnusableInputException(file + ": cannot be replaced: " + reason(e));
        }
        write(file, text);
    }

    /** For a file that the user has named as input. */
    public static UnusableInputException unreadable(Object file, IOException e) {
        return new UnusableInputException(
                file + ": " + (e instanceof NoSuchFileException ? "no such file" : "cannot be read: " + reason(e)));
    }

    public static String reason(IOException e) {
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (e instanceof FileAlreadyExistsException) {
            return e.getMessage() + " is not a folder";
        }
        return e instanceof FileSystemException failure && failure.getReason() != null
                ? failure.getReason()
                : String.valueOf(e.getMessage());
    }
}
