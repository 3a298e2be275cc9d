package org.choreogate.translator.chart.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.ChartException;
import org.choreogate.translator.chart.Charts;

/** Reads files of both notations into one set of charts. */
public final class ChartReader {
    private ChartReader() {}

    /**
     * The scenarios among charts that lie beside no process.
     *
     * @throws ChartException at the first construct that is wrong or not supported
     */
    public static Charts read(List<Deployment.TextFile> files) {
        return new ChartLibrary(files, List.of()).all().scenarios();
    }

    /** A {@code *.msc} file is Z.120, and any other PlantUML. */
    static List<Chart> parse(Deployment.TextFile file, List<Charts.Skipped> skipped) {
        List<Chart> charts = new ArrayList<>();
        String text = file.text().replace("\uFEFF", "");
        if (file.file().toLowerCase(Locale.ROOT).endsWith(".msc")) {
            Z120Reader.read(file.file(), text, charts::add, skipped::add);
        } else {
            PlantUmlReader.read(file.file(), text, charts::add, skipped::add);
        }
        return charts;
    }

    /** A name as it is compared: without quotes, and with single spaces. */
    static String name(String written, Position position) {
        if (written.indexOf('\uFFFD') >= 0) {
            throw new ChartException(position, "the file is not in UTF-8; save it in that encoding");
        }
        return written.replace("\"", "").replaceAll("(?:\\\\n|\\s)++", " ").strip();
    }
}
