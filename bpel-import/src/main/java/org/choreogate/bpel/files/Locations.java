package org.choreogate.bpel.files;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Pattern;

/** The spelling of locations, as imports write them. */
final class Locations {
    private static final Pattern ABSOLUTE = Pattern.compile("^([A-Za-z][A-Za-z0-9+.-]*:|/).*", Pattern.DOTALL);

    private Locations() {}

    static String withForwardSlashes(String location) {
        return location.strip().replace('\\', '/');
    }

    /** Whether it has a scheme, a drive letter or a leading slash. */
    static boolean isAbsolute(String location) {
        return ABSOLUTE.matcher(location).matches();
    }

    /** The location without its percent escapes. One with a stray percent sign has none. */
    static String decode(String location) {
        try {
            return URLDecoder.decode(location.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            return location;
        }
    }

    /** The path without empty and dot steps, unless it climbs above its start. */
    static Optional<String> normalize(String path) {
        Deque<String> steps = new ArrayDeque<>();
        for (String step : path.split("/", -1)) {
            if (step.equals("..")) {
                if (steps.pollLast() == null) {
                    return Optional.empty();
                }
            } else if (!step.isEmpty() && !step.equals(".")) {
                steps.add(step);
            }
        }
        return Optional.of(String.join("/", steps));
    }
}
