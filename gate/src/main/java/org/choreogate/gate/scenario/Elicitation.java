package org.choreogate.gate.scenario;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.synthesis.Acceptance;
import org.choreogate.translator.chart.synthesis.Scenarios;
import org.choreogate.translator.chart.text.PlantUmlWriter;

/** Writes an implied scenario down as a chart, in a new file beside the others. */
public final class Elicitation {
    private Elicitation() {}

    /** Gives the name of the file. */
    public static Path reject(Path folder, Scenarios scenarios, List<Message> implied) throws IOException {
        String name = freeName(folder, scenarios, "Rejected");
        return write(folder, name, new PlantUmlWriter().negative(name, implied));
    }

    /** Where there is a high-level chart, the file also adds the way into and out of the new chart to it. */
    public static Path accept(Path folder, Scenarios scenarios, List<Message> implied, Limits limits)
            throws IOException {
        String name = freeName(folder, scenarios, "Accepted");
        Acceptance accepted = Acceptance.of(scenarios, implied, limits);
        PlantUmlWriter writer = new PlantUmlWriter().basic(name, accepted.messages(), Set.of());
        Optional<String> overview = accepted.hook()
                .map(Scenarios.Hook::chart)
                .or(() -> scenarios.charts().roots().stream()
                        .filter(Chart.HighLevel.class::isInstance)
                        .map(Chart::name)
                        .findFirst());
        String next = accepted.hook().map(Scenarios.Hook::node).orElse(Chart.HighLevel.BORDER);
        overview.ifPresent(chart -> writer.highLevel(
                chart,
                List.of(),
                List.of(new Chart.HighLevel.Edge(Chart.HighLevel.BORDER, name), new Chart.HighLevel.Edge(name, next))));
        return write(folder, name, writer);
    }

    private static String freeName(Path folder, Scenarios scenarios, String stem) {
        int number = 1;
        while (scenarios.charts().has(stem + number) || Files.exists(file(folder, stem + number))) {
            number++;
        }
        return stem + number;
    }

    private static Path file(Path folder, String name) {
        return folder.resolve(name.toLowerCase(Locale.ROOT) + ".puml");
    }

    private static Path write(Path folder, String name, PlantUmlWriter writer) throws IOException {
        return Files.writeString(file(folder, name), writer.toString(), StandardOpenOption.CREATE_NEW);
    }
}
