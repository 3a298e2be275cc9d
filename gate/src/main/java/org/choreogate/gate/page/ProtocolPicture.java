package org.choreogate.gate.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.choreogate.gate.report.SvgSequence;
import org.choreogate.gate.report.Templates;

/**
 * Draws a small state machine as SVG, from the top down. States stand in the even rows and labels in the odd ones, and
 * an arrow has a place of its own in each row that it crosses, so that no line runs through a label.
 */
public final class ProtocolPicture {
    private static final int RADIUS = 13;
    private static final int LINE = 17;
    private static final int GAP = 18;
    private static final int LANE = 8;
    private static final int SWEEPS = 6;

    public record Label(String text, boolean sends) {}

    record Arrow(int from, Label label, int to) {}

    public record Circle(int number, int x, int y, boolean ending) {}

    public record Box(int x, int top, int width, int height, List<Label> labels) {}

    /** @param direction 1 if the head points down, and -1 if up */
    public record Line(String path, int x, int y, int direction) {}

    /** A state, a label, or a point at which an arrow crosses a row. */
    private static final class Node {
        final int row;
        final int width;
        final int height;
        final List<Node> neighbours = new ArrayList<>();
        double x;
        int y;

        Node(int row, int width, int height) {
            this.row = row;
            this.width = width;
            this.height = height;
        }
    }

    private final List<List<Node>> rows = new ArrayList<>();

    private ProtocolPicture() {}

    /** State 0 is the start, and all states can be reached from it. */
    static String draw(int states, List<Arrow> arrows, BitSet ends) {
        Map<List<Integer>, List<Label>> bundles = new LinkedHashMap<>();
        arrows.forEach(arrow -> bundles.computeIfAbsent(List.of(arrow.from(), arrow.to()), key -> new ArrayList<>())
                .add(arrow.label()));
        return new ProtocolPicture().render(depths(states, bundles.keySet()), bundles, ends);
    }

    /** The longest way to each state, along the arrows that close no cycle. */
    private static int[] depths(int states, Set<List<Integer>> edges) {
        List<Integer> order = new ArrayList<>();
        finish(0, edges, new BitSet(), order);
        Collections.reverse(order);
        int[] depths = new int[states];
        for (int from : order) {
            for (List<Integer> edge : edges) {
                if (edge.get(0) == from && order.indexOf(edge.get(1)) > order.indexOf(from)) {
                    depths[edge.get(1)] = Math.max(depths[edge.get(1)], depths[from] + 1);
                }
            }
        }
        return depths;
    }

    private static void finish(int state, Set<List<Integer>> edges, BitSet seen, List<Integer> order) {
        seen.set(state);
        for (List<Integer> edge : edges) {
            if (edge.get(0) == state && !seen.get(edge.get(1))) {
                finish(edge.get(1), edges, seen, order);
            }
        }
        order.add(state);
    }

    private String render(int[] depths, Map<List<Integer>, List<Label>> bundles, BitSet ends) {
        List<Node> states = Arrays.stream(depths)
                .mapToObj(depth -> add(2 * depth, 2 * RADIUS, 2 * RADIUS))
                .toList();
        List<List<Node>> routes = new ArrayList<>();
        bundles.forEach((edge, labels) -> routes.add(route(states.get(edge.get(0)), labels, states.get(edge.get(1)))));
        int width = placeAcross();
        int height = placeDown();
        List<Circle> circles = new ArrayList<>();
        states.forEach(
                state -> circles.add(new Circle(circles.size() + 1, (int) state.x, state.y, ends.get(circles.size()))));
        List<Box> boxes = new ArrayList<>();
        for (List<Label> labels : bundles.values()) {
            Node box = routes.get(boxes.size()).get(1);
            boxes.add(new Box((int) box.x, box.y - box.height / 2, box.width, box.height, labels));
        }
        return Templates.render(
                ProtocolPicture.class,
                "protocol.ftlh",
                Map.of(
                        "width",
                        width,
                        "height",
                        height,
                        "circles",
                        circles,
                        "boxes",
                        boxes,
                        "lines",
                        routes.stream().map(this::line).toList()));
    }

    private Node add(int row, int width, int height) {
        while (rows.size() <= row) {
            rows.add(new ArrayList<>());
        }
        Node node = new Node(row, width, height);
        rows.get(row).add(node);
        return node;
    }

    /** The nodes that an arrow passes, of which the second is its label. */
    private List<Node> route(Node from, List<Label> labels, Node to) {
        int direction = to.row < from.row ? -1 : 1;
        int width = labels.stream()
                .mapToInt(label -> SvgSequence.room(label.text()))
                .max()
                .orElse(0);
        List<Node> route =
                new ArrayList<>(List.of(from, add(from.row + direction, width - 12, labels.size() * LINE + 6)));
        for (int row = from.row + 2 * direction; from.row != to.row && row != to.row; row += direction) {
            route.add(add(row, LANE, 0));
        }
        route.add(to);
        for (int i = 1; i < route.size(); i++) {
            route.get(i).neighbours.add(route.get(i - 1));
            route.get(i - 1).neighbours.add(route.get(i));
        }
        return route;
    }

    /** Sweeps down and up, and moves each node towards its neighbours in the row before. Returns the width. */
    private int placeAcross() {
        for (int sweep = 0; sweep <= SWEEPS; sweep++) {
            int step = sweep % 2 == 0 ? 1 : -1;
            for (int i = 0; i < rows.size(); i++) {
                List<Node> row = rows.get(step > 0 ? i : rows.size() - 1 - i);
                for (Node node : row) {
                    node.x = node.neighbours.stream()
                            .filter(other -> other.row == node.row - step)
                            .mapToDouble(other -> other.x)
                            .average()
                            .orElse(node.x);
                }
                spread(row);
            }
        }
        List<Node> all = rows.stream().flatMap(List::stream).toList();
        double left = all.stream()
                .mapToDouble(node -> node.x - node.width / 2.0)
                .min()
                .orElse(0);
        all.forEach(node -> node.x = Math.round(node.x - left) + GAP);
        return all.stream()
                        .mapToInt(node -> (int) node.x + node.width / 2)
                        .max()
                        .orElse(0)
                + GAP;
    }

    /** Pushes nodes apart, and keeps their mean where it was. */
    private static void spread(List<Node> row) {
        row.sort(Comparator.comparingDouble(node -> node.x));
        double pushed = 0;
        for (int i = 1; i < row.size(); i++) {
            Node node = row.get(i);
            double least = row.get(i - 1).x + (row.get(i - 1).width + node.width) / 2.0 + GAP;
            pushed += Math.max(0, least - node.x);
            node.x = Math.max(least, node.x);
        }
        for (Node node : row) {
            node.x -= pushed / row.size();
        }
    }

    private int placeDown() {
        int top = 2 * GAP;
        for (List<Node> row : rows) {
            int height = heightOf(row);
            for (Node node : row) {
                node.y = top + height / 2;
            }
            top += height + GAP + 4;
        }
        return top - GAP;
    }

    private static int heightOf(List<Node> row) {
        return row.stream().mapToInt(node -> node.height).max().orElse(0);
    }

    /** Straight through each row, and curved between rows. Arrows that lead back up meet a state beside its middle. */
    private Line line(List<Node> route) {
        StringBuilder path = new StringBuilder();
        int x = (int) route.get(0).x;
        int y = route.get(0).y;
        int direction = 1;
        path.append('M').append(x).append(' ').append(y);
        for (int i = 1; i < route.size(); i++) {
            Node previous = route.get(i - 1);
            Node node = route.get(i);
            direction = node.row - previous.row;
            boolean isLast = i == route.size() - 1;
            int aside = direction > 0 || !isLast ? 0 : previous.x < node.x ? -8 : 8;
            int leave = previous.y + direction * (i == 1 ? RADIUS / 2 : heightOf(rows.get(previous.row)) / 2);
            y = node.y - direction * (isLast ? RADIUS + (aside == 0 ? 7 : 4) : heightOf(rows.get(node.row)) / 2);
            int start = (int) previous.x + (isLast && direction < 0 && route.get(0).row == node.row ? 3 * aside : 0);
            x = (int) node.x + aside;
            int middle = (leave + y) / 2;
            path.append(" L" + start + " " + leave + " C" + start + " " + middle + " " + x + " " + middle + " " + x
                    + " " + y);
            if (!isLast) {
                path.append(" V").append(node.y);
            }
        }
        return new Line(path.toString(), x, y, direction);
    }
}
