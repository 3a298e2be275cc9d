package org.choreogate.gate.report;

import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;

/** Names files as the services behind a pipeline expect them: from the working directory, with forward slashes. */
final class Locations {
    private Locations() {}

    static String path(String file) {
        String here = Path.of("").toAbsolutePath() + File.separator;
        return (file.startsWith(here) ? file.substring(here.length()) : file).replace(File.separatorChar, '/');
    }

    /** A relative reference, or a {@code file} URI for what lies outside the working directory. */
    static String uri(String file) {
        String path = path(file);
        boolean isAbsolute = new File(path).isAbsolute();
        try {
            return isAbsolute
                    ? new URI("file", "", path.startsWith("/") ? path : "/" + path, null, null).toASCIIString()
                    : new URI(null, null, "./" + path, null)
                            .toASCIIString()
                            .substring(2)
                            .replace(":", "%3A");
        } catch (URISyntaxException e) {
            throw new IllegalStateException("These constructors quote whatever is not allowed in a path", e);
        }
    }
}
