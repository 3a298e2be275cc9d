package org.choreogate.translator.chart.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.ChartException;
import org.choreogate.translator.chart.Charts;
import org.choreogate.translator.chart.Element;

/** The charts beside some processes, whose {@link Projects} may each name theirs as they like. */
public final class ChartLibrary {
    private final Projects projects;
    private final Namesakes namesakes;
    private final Charts charts;

    /** Files with the same text give the very same charts. */
    ChartLibrary(List<Deployment.TextFile> files, List<BpelProcess> processes) {
        projects = new Projects(processes);
        Map<String, List<Chart>> byText = new HashMap<>();
        List<Namesakes.Placed> placed = new ArrayList<>();
        List<Charts.Skipped> skipped = new ArrayList<>();
        for (Deployment.TextFile file : files) {
            for (Chart chart : byText.computeIfAbsent(file.text(), text -> ChartReader.parse(file, skipped))) {
                placed.add(new Namesakes.Placed(projects.of(file.file()), chart));
            }
        }
        namesakes = new Namesakes(placed, projects);
        charts = new Charts(namesakes.apart(), skipped);
    }

    /** @throws ChartException at the first construct that is wrong or not supported */
    public static ChartLibrary of(Deployment deployment) {
        return new ChartLibrary(deployment.chartFiles(), deployment.processes());
    }

    /** The scenarios, and the charts with roles, which only pointcuts use. */
    public Charts all() {
        return charts;
    }

    /**
     * What {@link #all} calls the chart that a name means at this place.
     *
     * @throws ChartException if it may mean several
     */
    public String nameAt(String written, Position position) {
        return namesakes.nameFor(projects.of(position.file()), new Element.Reference(written, position));
    }
}
