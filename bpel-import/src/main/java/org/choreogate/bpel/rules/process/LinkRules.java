package org.choreogate.bpel.rules.process;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Each link has one source and one target, and crosses only the boundaries that it may. */
final class LinkRules {
    private final Inspection process;

    /** A link that breaks none of these rules, with the activities at its ends. */
    record Link(Node declaration, Node source, Node target) {}

    LinkRules(Inspection process) {
        this.process = process;
    }

    List<Link> check() {
        Map<Node, List<Node>> sources = ends("source", "SA00068");
        Map<Node, List<Node>> targets = ends("target", "SA00069");
        List<Link> links = new ArrayList<>();
        Set<Long> joined = new HashSet<>();
        for (Node link : process.all("link")) {
            List<Node> from = sources.getOrDefault(link, List.of());
            List<Node> to = targets.getOrDefault(link, List.of());
            boolean first = link.get("name")
                    .flatMap(name -> process.scoping.find("link", link, name))
                    .filter(link::equals)
                    .isPresent();
            if (!first || !keepsToBoundaries(link, from, to)) {
                continue;
            }
            if (from.size() == 1 && to.size() == 1) {
                links.add(new Link(link, from.get(0), to.get(0)));
                if (!joined.add((long) from.get(0).index * process.nodes.size() + to.get(0).index)) {
                    process.report(
                            "SA00067", link, link.label() + " joins two activities that another link joins already.");
                }
            } else if (process.isComplete() || from.size() > 1 || to.size() > 1) {
                process.report(
                        "SA00066",
                        link,
                        link.label() + " needs one source and one target, and has " + from.size() + " and " + to.size()
                                + ".");
            }
        }
        return links;
    }

    /** The activities at one end of each link. */
    private Map<Node, List<Node>> ends(String kind, String twice) {
        Map<Node, List<Node>> ends = new HashMap<>();
        for (Node end : process.all(kind)) {
            Node activity = end.parent().is(kind + "s") ? end.parent().parent() : end.parent();
            Optional<String> name = end.get("linkName");
            if (name.isEmpty() || activity.parent == null) {
                continue;
            }
            Optional<Node> link = process.scoping.find("link", activity.parent, name.get());
            if (link.isEmpty()) {
                if (process.isComplete()) {
                    process.report(
                            "SA00065",
                            end,
                            "No flow around " + activity.label() + " declares the link " + name.get() + ".");
                }
                continue;
            }
            List<Node> activities = ends.computeIfAbsent(link.get(), unused -> new ArrayList<>());
            if (activities.contains(activity)) {
                process.report(twice, end, activity.label() + " is the " + kind + " of " + name.get() + " twice.");
            } else {
                activities.add(activity);
            }
        }
        return ends;
    }

    private boolean keepsToBoundaries(Node link, List<Node> sources, List<Node> targets) {
        for (Node end : Stream.concat(sources.stream(), targets.stream()).toList()) {
            Optional<Node> closed =
                    crossed(link, end, "while", "repeatUntil", "forEach", "eventHandlers", "compensationHandler");
            if (closed.isPresent()) {
                process.report(
                        "SA00070",
                        link,
                        link.label() + " is declared outside the <" + closed.get().kind + "> in which it is used.");
                return false;
            }
        }
        if (sources.size() != 1 || targets.size() != 1) {
            return true;
        }
        Node source = sources.get(0);
        Node target = targets.get(0);
        Optional<Node> entered = target.enclosing(outer -> outer.isHandler() && !outer.contains(source));
        Optional<Node> left = source.enclosing(outer -> outer.isHandler()
                && !outer.contains(target)
                && outer.enclosing(Node::actsAsScope).orElseThrow().contains(target));
        entered.or(() -> left)
                .ifPresent(handler -> process.report(
                        "SA00071",
                        link,
                        link.label() + (entered.isPresent() ? " leads into a <" : " leads back into the scope of its <")
                                + handler.kind + ">."));
        return entered.isEmpty() && left.isEmpty();
    }

    private static Optional<Node> crossed(Node link, Node end, String... kinds) {
        return end.enclosing(outer -> outer.is(kinds) && !outer.contains(link));
    }
}
