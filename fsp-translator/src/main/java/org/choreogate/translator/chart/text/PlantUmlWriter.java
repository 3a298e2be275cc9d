package org.choreogate.translator.chart.text;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.Message;

/** Writes charts as PlantUML that {@link ChartReader} reads back. */
public final class PlantUmlWriter {
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*+");

    private final StringBuilder text = new StringBuilder();

    /** @param open the parties to mark as open partners */
    public PlantUmlWriter basic(String name, List<Message> messages, Set<String> open) {
        start(name);
        messages.stream()
                .flatMap(message -> Stream.of(message.from(), message.to()))
                .distinct()
                .forEach(party -> line("participant " + quoted(party) + (open.contains(party) ? " <<open>>" : "")));
        messages.forEach(message -> line(arrow(message)));
        return line("@enduml");
    }

    /** The simple negative scenario that forbids the last message after the others. */
    public PlantUmlWriter negative(String name, List<Message> messages) {
        start(name).line("group " + Sections.FROM_START);
        messages.subList(0, messages.size() - 1).forEach(message -> line("  " + arrow(message)));
        line("end").line("group " + Sections.NOT).line("  " + arrow(messages.get(messages.size() - 1)));
        return line("end").line("@enduml");
    }

    /** @param junctions the nodes that stand for no chart */
    public PlantUmlWriter highLevel(String name, Collection<String> junctions, List<Chart.HighLevel.Edge> edges) {
        start(name).line("hide empty description");
        junctions.forEach(junction -> line("state " + quoted(junction) + " <<choice>>"));
        edges.forEach(edge -> line(quoted(edge.from()) + " --> " + quoted(edge.to())));
        return line("@enduml");
    }

    private PlantUmlWriter start(String name) {
        return line((text.isEmpty() ? "" : "\n") + "@startuml " + name);
    }

    private PlantUmlWriter line(String line) {
        text.append(line).append('\n');
        return this;
    }

    private static String arrow(Message message) {
        return quoted(message.from()) + (message.isReply() ? " --> " : " -> ") + quoted(message.to()) + " : "
                + message.name();
    }

    private static String quoted(String name) {
        return name.equals(Chart.HighLevel.BORDER) || WORD.matcher(name).matches() ? name : '"' + name + '"';
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
