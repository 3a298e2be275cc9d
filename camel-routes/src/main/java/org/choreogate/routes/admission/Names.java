package org.choreogate.routes.admission;

import java.util.List;
import org.choreogate.bpel.model.BpelProcess;

/** The names of environments, deployments and tokens. They are safe in a URL, a file name and a Camel endpoint. */
public final class Names {
    public static final String PATTERN = "[A-Za-z0-9][A-Za-z0-9._-]{0,99}";

    /** Those of the archives that may be uploaded as files. */
    public static final List<String> EXTENSIONS = List.of("zip", "jar", "sar", "bpr", "war", "ear");

    private static final String SUFFIX = ".zip";

    private Names() {}

    public static String checked(String what, String name) {
        if (!name.matches(PATTERN)) {
            throw Refusal.unusable("\"" + name + "\" cannot name " + what + ": use up to 100 letters from A to Z,"
                    + " digits, dots, dashes and underscores, and begin with a letter or digit");
        }
        return name;
    }

    /** The deployment that a file is named after. */
    public static String ofFile(String fileName) {
        return fileName.replaceFirst("(?i)\\.(" + String.join("|", EXTENSIONS) + ")$", "");
    }

    /** What findings call a deployment's archive. */
    public static String archive(String deployment) {
        return deployment + SUFFIX;
    }

    /** The deployment in whose archive a place lies, given as a file name or as a sentence that starts with one. */
    public static String owner(String place) {
        return deployment(place.split("[!:]", 2)[0]);
    }

    /** The reverse of {@link #archive}. */
    public static String deployment(String archive) {
        return archive.endsWith(SUFFIX) ? archive.substring(0, archive.length() - SUFFIX.length()) : "";
    }

    public static String owner(BpelProcess process) {
        return owner(process.position().file());
    }
}
