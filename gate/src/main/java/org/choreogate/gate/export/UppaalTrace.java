package org.choreogate.gate.export;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * A run in the XTR format of UPPAAL's symbolic simulator: the first state, and then each further state before the step
 * that leads to it. Releases number their clocks differently, so no state constrains them.
 */
final class UppaalTrace {
    private final StringBuilder text = new StringBuilder();
    private final int[] locations;
    private final int[] values;

    private UppaalTrace(UppaalSystem system) {
        locations = new int[system.templates.size()];
        values = new int[system.variables.size()];
    }

    /** @param labels a run of the conversation with this number, without errors and overflows */
    static String write(UppaalSystem system, int number, List<String> labels) {
        UppaalTrace trace = new UppaalTrace(system);
        trace.state();
        if (system.conversations.size() > 1) {
            int chosen = system.variables.stream()
                    .map(UppaalSystem.Variable::name)
                    .toList()
                    .indexOf(UppaalSystem.CHOSEN);
            trace.values[chosen] = number + 1;
            trace.step(List.of(new UppaalConversation.Sent(UppaalSystem.CONNECTORS, number)));
        }
        UppaalConversation conversation = system.conversations.get(number);
        int[] states = new int[conversation.templates.length];
        for (String text : labels) {
            Exhibit.Label label =
                    Objects.requireNonNull(conversation.exhibit.steps().get(text));
            List<UppaalConversation.Sent> edges = conversation.edges(label, states);
            for (Exhibit.Seat seat : label.seats()) {
                int part = seat.part();
                states[part] = Objects.requireNonNull(seat.moves().get(states[part]));
                if (conversation.templates[part] >= 0) {
                    trace.locations[conversation.templates[part]] = states[part];
                }
                if (conversation.variables[part] >= 0) {
                    trace.values[conversation.variables[part]] = states[part];
                }
            }
            trace.step(edges);
        }
        return trace.text + ".\n";
    }

    private void step(List<UppaalConversation.Sent> edges) {
        state();
        edges.forEach(edge -> text.append(edge.template() + " " + edge.edge() + " ; "));
        text.append(".\n");
    }

    private void state() {
        Arrays.stream(locations).forEach(location -> text.append(location).append(' '));
        text.append("\n.\n.\n");
        Arrays.stream(values).forEach(value -> text.append(value).append(' '));
        text.append("\n.\n");
    }
}
