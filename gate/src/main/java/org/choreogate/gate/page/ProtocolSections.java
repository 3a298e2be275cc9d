package org.choreogate.gate.page;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.choreogate.gate.party.Adapted;
import org.choreogate.gate.party.Signal;
import org.choreogate.gate.party.Tie;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.result.Step;

/** The operations of ties and their orders. Ties that look the same share one section, and one drawing. */
final class ProtocolSections {
    private static final String ADAPTED = ". It is adapted on its way, so it may be changed, diverted or refused.";
    private static final int MOST_DRAWN_STATES = 30;
    private static final int MOST_DRAWN_STEPS = 60;
    private static final int MOST_LISTED_STEPS = 400;

    private final Orders orders;
    private final Adapted adapted;
    private final Map<List<Object>, String> pictures = new ConcurrentHashMap<>();

    /** A tie from one of its two sides. */
    record Side(Tie tie, boolean isProcess) {
        String self() {
            return isProcess ? tie.name() : tie.partner();
        }

        String other() {
            return isProcess ? tie.partner() : tie.name();
        }
    }

    private record Look(List<Model.Row> rows, Optional<Orders.Order> order, boolean isProcess) {}

    ProtocolSections(Orders orders, Adapted adapted) {
        this.adapted = adapted;
        this.orders = orders;
    }

    List<Model.Protocol> of(List<Side> sides, int most) {
        Map<Look, List<Side>> alike = new LinkedHashMap<>();
        for (Side side : sides) {
            alike.computeIfAbsent(
                            new Look(rows(side), orders.of(side.tie()), side.isProcess()), key -> new ArrayList<>())
                    .add(side);
        }
        return alike.entrySet().stream()
                .limit(most)
                .map(entry -> section(title(entry.getValue()), entry.getKey()))
                .toList();
    }

    private static String title(List<Side> sides) {
        List<String> selves = sides.stream().map(Side::self).distinct().toList();
        List<String> others = sides.stream().map(Side::other).distinct().toList();
        if (selves.size() > 1 && others.size() > 1) {
            return Grades.list(sides.stream()
                    .map(side -> side.self() + " with " + side.other())
                    .toList());
        }
        return Grades.list(selves)
                + (selves.size() > 1 ? ", each with " : others.size() > 1 ? " with each of " : " with ")
                + Grades.list(others);
    }

    private List<Model.Row> rows(Side side) {
        return side.tie().uses().stream()
                .map(use -> {
                    List<String> faults = use.operation().faults().stream()
                            .map(fault -> fault.name().getLocalPart())
                            .toList();
                    String answer = !use.operation().hasReply()
                            ? "None: it is one-way"
                            : faults.isEmpty() ? "A reply" : "A reply, or the fault " + String.join(" or ", faults);
                    return new Model.Row(
                            PlainText.of(use.name()),
                            use.provides() == side.isProcess() ? "Receives" : "Sends",
                            PlainText.of(adapted.at(side.tie().process(), use).isEmpty() ? answer : answer + ADAPTED));
                })
                .distinct()
                .toList();
    }

    private Model.Protocol section(String title, Look look) {
        Orders.Order order = look.order().orElse(null);
        if (order == null || order.steps().size() > MOST_LISTED_STEPS) {
            return new Model.Protocol(
                    title, look.rows(), "", List.of(), "These messages can come in too many orders to show.");
        }
        String remark = order.steps().isEmpty()
                ? "No run exchanges any of these messages."
                : switch (order.precision()) {
                    case EXACT -> "";
                    case BOUNDED -> "Runs with many more rounds, or with more calls at once, are left out.";
                    case LOOSE -> "The real order may be stricter than this.";
                };
        List<ProtocolPicture.Arrow> arrows = order.steps().stream()
                .map(step -> arrow(step, look.isProcess()))
                .toList();
        if (order.states() > MOST_DRAWN_STATES || arrows.size() > MOST_DRAWN_STEPS) {
            List<List<String>> steps = arrows.stream()
                    .map(arrow ->
                            List.of(state(order, arrow.from()), arrow.label().text(), state(order, arrow.to())))
                    .toList();
            return new Model.Protocol(title, look.rows(), "", steps, remark);
        }
        String picture = arrows.isEmpty()
                ? ""
                : pictures.computeIfAbsent(
                        List.of(arrows, order.ends()),
                        key -> ProtocolPicture.draw(order.states(), arrows, order.ends()));
        return new Model.Protocol(title, look.rows(), picture, List.of(), remark);
    }

    private static String state(Orders.Order order, int state) {
        return (state + 1) + (order.ends().get(state) ? " (may end)" : "");
    }

    private static ProtocolPicture.Arrow arrow(Orders.Step step, boolean isProcess) {
        Signal signal = step.signal();
        boolean sends = signal.inbound() != isProcess;
        String suffix = signal.isRequest() ? "" : signal.kind() == Step.Kind.FAULT ? " fault" : " reply";
        return new ProtocolPicture.Arrow(
                step.from(),
                new ProtocolPicture.Label(
                        (sends ? "send " : "receive ") + PlainText.of(signal.operation()) + suffix, sends),
                step.to());
    }
}
