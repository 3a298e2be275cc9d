package org.choreogate.translator.chart.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.choreogate.bpel.files.Nearest;
import org.choreogate.bpel.model.BpelProcess;

/**
 * The projects of an estate. That of a file is the nearest folder or archive around it that holds a process, at any
 * depth. A project is known by how the names of its files begin, which is with nothing for the outermost.
 */
final class Projects {
    private final TreeMap<String, String> processesByFile = new TreeMap<>();

    Projects(List<BpelProcess> processes) {
        processes.forEach(
                process -> processesByFile.put(slashed(process.position().file()), process.toString()));
    }

    String of(String file) {
        String path = slashed(file);
        return Stream.of(processesByFile.lowerKey(path), processesByFile.higherKey(path))
                .filter(Objects::nonNull)
                .map(process -> Nearest.commonFolder(path, process))
                .max(Comparator.comparingInt(String::length))
                .orElse("");
    }

    /** The first name among its processes, which stays the same wherever the project lies. */
    String name(String project) {
        return processesByFile.subMap(project, project + Character.MAX_VALUE).values().stream()
                .min(Comparator.naturalOrder())
                .orElse("");
    }

    /** The folders around a project from the outermost on, and the project itself. */
    static List<String> around(String project) {
        List<String> folders = new ArrayList<>(List.of(""));
        for (int end = project.indexOf('/'); end >= 0; end = project.indexOf('/', end + 1)) {
            folders.add(project.substring(0, end + 1));
        }
        return folders;
    }

    private static String slashed(String file) {
        return file.replace('\\', '/');
    }
}
