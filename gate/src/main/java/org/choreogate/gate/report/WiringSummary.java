package org.choreogate.gate.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.gate.result.Connection;

/** Says which partner links reach another process and which were left open, in a few lines for any estate. */
final class WiringSummary {
    private static final int MAX_LINES = 10;
    private static final int MAX_NAMES = 4;

    private WiringSummary() {}

    /** @param whole whether to list every link, however many there are */
    static List<String> lines(List<Connection> connections, boolean whole) {
        List<String> wired = new ArrayList<>();
        Map<String, List<String>> processesByOpenLink = new LinkedHashMap<>();
        int openLinks = 0;
        for (Connection connection : connections) {
            if (connection.isOpen()) {
                openLinks++;
                processesByOpenLink
                        .computeIfAbsent(connection.partnerLink(), link -> new ArrayList<>())
                        .add(connection.process());
            } else {
                wired.add(connection.process() + " -> " + names(connection.partners(), whole) + ", on "
                        + connection.partnerLink());
            }
        }
        List<String> open = new ArrayList<>();
        processesByOpenLink.forEach((link, processes) -> open.add(link + " of " + names(processes, whole)));

        List<String> lines = new ArrayList<>();
        section(lines, "Wired", wired.size(), wired, whole);
        section(lines, "Left open, with no process here", openLinks, open, whole);
        return lines;
    }

    private static void section(List<String> lines, String title, int links, List<String> entries, boolean whole) {
        if (entries.isEmpty()) {
            return;
        }
        lines.add(title + ": " + PlainText.count(links, "partner link"));
        int shown = whole || entries.size() <= MAX_LINES ? entries.size() : MAX_LINES / 2;
        for (String entry : entries.subList(0, shown)) {
            lines.add("  " + PlainText.of(entry));
        }
        if (shown < entries.size()) {
            lines.add("  ... (--verbose lists them all)");
        }
    }

    private static String names(List<String> names, boolean whole) {
        if (whole || names.size() <= MAX_NAMES) {
            return String.join(", ", names);
        }
        int shown = MAX_NAMES - 1;
        return String.join(", ", names.subList(0, shown)) + " and " + PlainText.count(names.size() - shown, "other");
    }
}
