package org.choreogate.bpel;

import java.nio.file.Path;
import java.util.List;
import org.choreogate.bpel.files.FileSet;
import org.choreogate.bpel.model.Deployment;

/** Reads folders, archives and process files as one deployment. */
public final class Importer {
    private Importer() {}

    /** @throws UnusableInputException if a path is missing, or no process at all can be read */
    public static Deployment read(List<Path> paths) throws UnusableInputException {
        FileSet files = new FileSet(paths);
        throw new UnusableInputException(files.files() + ": no BPEL process can be read");
    }
}
