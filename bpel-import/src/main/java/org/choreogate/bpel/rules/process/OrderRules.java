package org.choreogate.bpel.rules.process;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.rules.process.LinkRules.Link;
import org.choreogate.bpel.xml.Namespaces;

/** A process begins with its start activities, and its links form no cycle. */
final class OrderRules {
    private final Inspection process;
    private final List<Link> links;

    OrderRules(Inspection process, List<Link> links) {
        this.process = process;
        this.links = links;
    }

    static List<Node> starts(Inspection process) {
        return process.all("receive", "pick").stream()
                .filter(activity -> activity.isYes("createInstance"))
                .toList();
    }

    void check() {
        Precedence graph = new Precedence(process.nodes, node -> false);
        links.forEach(link -> graph.addLink(link.source(), link.target()));
        if (!links.isEmpty() && isAcyclic(graph) && process.isStandard()) {
            checkPeerScopes();
        }
        List<Node> starts = starts(process);
        for (Node start : starts) {
            start.children("onAlarm").stream()
                    .limit(1)
                    .forEach(alarm -> process.report(
                            "SA00062", alarm, start.label() + " creates the instance, so it can have no alarm."));
        }
        if (!process.isComplete()) {
            return;
        }
        if (starts.isEmpty()) {
            process.report(
                    "SA00015",
                    process.root,
                    "No <receive> or <pick> has createInstance=\"yes\", so the process never starts.");
            return;
        }
        checkStartsComeFirst(graph, starts);
        if (starts.size() > 1 && process.isStandard()) {
            checkStartsMeet(starts);
        }
    }

    private boolean isAcyclic(Precedence graph) {
        int[] components = graph.components();
        Map<Integer, List<Link>> cycles = new LinkedHashMap<>();
        for (Link link : links) {
            int component = components[Precedence.end(link.source())];
            if (component == components[Precedence.start(link.target())]) {
                cycles.computeIfAbsent(component, unused -> new ArrayList<>()).add(link);
            }
        }
        for (List<Link> cycle : cycles.values()) {
            process.report(
                    "SA00072",
                    cycle.get(0).declaration(),
                    "Activities wait for each other in a cycle, through the links "
                            + names(cycle.stream().map(Link::declaration)) + ".");
        }
        return cycles.isEmpty();
    }

    /** Each scope becomes one step, and each link joins the outermost scopes that it leaves and enters. */
    private void checkPeerScopes() {
        Precedence graph = new Precedence(process.nodes, node -> node.is("scope"));
        links.forEach(
                link -> graph.addLink(lifted(link.source(), link.target()), lifted(link.target(), link.source())));
        int[] components = graph.components();
        Map<Integer, List<Node>> cycles = new LinkedHashMap<>();
        for (Node scope : process.all("scope")) {
            cycles.computeIfAbsent(components[Precedence.start(scope)], unused -> new ArrayList<>())
                    .add(scope);
        }
        for (List<Node> scopes : cycles.values()) {
            if (scopes.size() > 1) {
                process.report(
                        "SA00082",
                        scopes.get(0),
                        "The scopes " + names(scopes.stream())
                                + " depend on each other, so they have no order of compensation.");
            }
        }
    }

    private static Node lifted(Node end, Node otherEnd) {
        Node outermost = end;
        for (Node node = end; !node.contains(otherEnd); node = node.parent()) {
            outermost = node.is("scope") ? node : outermost;
        }
        return outermost;
    }

    private void checkStartsComeFirst(Precedence graph, List<Node> starts) {
        List<Node> steps = process.nodes.stream()
                .filter(node -> node.isActivity()
                        && !node.is("scope", "flow", "sequence", "extensionActivity")
                        && !node.isYes("createInstance"))
                .toList();
        List<Node> aside = process.nodes.stream().filter(OrderRules::isAside).toList();
        // Handlers only run in an instance, and so does whatever a link from one of them leads to.
        BitSet started = graph.after(starts, aside);
        BitSet late = graph.after(steps, aside);
        Optional<Node> early = steps.stream()
                .filter(step -> !started.get(Precedence.start(step)))
                .findFirst();
        early.ifPresent(
                step -> process.report("SA00056", step, step.label() + " can run before the instance is created."));
        starts.stream()
                .filter(start -> early.isEmpty() && late.get(Precedence.start(start)))
                .findFirst()
                .ifPresent(start -> process.report(
                        "SA00056", start, start.label() + " creates the instance, but cannot run first."));
    }

    private static boolean isAside(Node node) {
        return node.isHandler() || node.is("eventHandlers") || node.xml.is(Namespaces.ORACLE, "inlineSubProcess");
    }

    private void checkStartsMeet(List<Node> starts) {
        List<Node> takers = starts.stream()
                .flatMap(start -> start.is("pick") ? start.children("onMessage").stream() : Stream.of(start))
                .toList();
        Map<Optional<Node>, List<Node>> uses = new LinkedHashMap<>();
        for (Node taker : takers) {
            for (Node correlation : taker.members("correlation")) {
                uses.computeIfAbsent(
                                process.scoping.find("correlationSet", taker, correlation.xml.token("set")),
                                unused -> new ArrayList<>())
                        .add(correlation);
            }
        }
        List<List<Node>> common = uses.values().stream()
                .filter(correlations -> correlations.size() >= takers.size())
                .toList();
        if (common.isEmpty() && !uses.isEmpty()) {
            process.report("SA00057", starts.get(1), "The start activities share no correlation set.");
        }
        common.stream()
                .flatMap(List::stream)
                .filter(correlation -> !correlation.xml.token("initiate").equals("join"))
                .findFirst()
                .ifPresent(correlation -> process.report(
                        "SA00057",
                        correlation,
                        "The start activities share " + correlation.xml.token("set")
                                + ", so each needs initiate=\"join\" for it."));
    }

    private static String names(Stream<Node> nodes) {
        return nodes.limit(8)
                .map(node -> node.get("name").orElse("without a name"))
                .collect(Collectors.joining(", "));
    }
}
