package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Header;
import org.choreogate.translator.data.Lexical;

/** The control dependencies of a process: what must have ended, by nesting, sequence or link, before what can. */
final class ControlGraph {
    /** Activities are numbered in document order. Node 2n is the start of activity n, and node 2n + 1 its end. */
    private final IdentityHashMap<Activity, Integer> numbers = new IdentityHashMap<>();

    private final List<Integer> lastInside = new ArrayList<>();
    private final List<List<Integer>> earlier = new ArrayList<>();
    private final Map<String, List<Link>> linksByName = new HashMap<>();
    private final Map<Integer, List<Link>> linksInto = new HashMap<>();

    private static final class Link {
        final String name;
        final int flow;
        int source = -1;

        Link(String name, int flow) {
            this.name = name;
            this.flow = flow;
        }
    }

    ControlGraph(Activity root) {
        add(root, new Lexical<>());
        linksInto.forEach(
                (node, links) -> links.stream().filter(link -> link.source >= 0).forEach(link -> earlier.get(node)
                        .add(link.source)));
    }

    private int add(Activity activity, Lexical<Link> links) {
        int number = numbers.size();
        numbers.put(activity, number);
        lastInside.add(number);
        earlier.add(new ArrayList<>());
        earlier.add(new ArrayList<>(List.of(2 * number)));
        for (Header.LinkSource source : activity.header().sources()) {
            Optional.ofNullable(links.find(source.link())).ifPresent(link -> link.source = 2 * number + 1);
        }
        for (String target : activity.header().targets()) {
            Optional.ofNullable(links.find(target)).ifPresent(link -> linksInto
                    .computeIfAbsent(2 * number, key -> new ArrayList<>())
                    .add(link));
        }
        Map<String, Link> declared = new HashMap<>();
        for (String name : activity instanceof Activity.Flow flow ? flow.links() : List.<String>of()) {
            Link link = new Link(name, number);
            declared.put(name, link);
            linksByName.computeIfAbsent(name, key -> new ArrayList<>(1)).add(link);
        }
        Lexical<Link> inner = links.with(declared);
        int previous = 2 * number;
        for (Activity child : activity.children()) {
            int childNumber = add(child, inner);
            earlier.get(2 * childNumber).add(previous);
            earlier.get(2 * number + 1).add(2 * childNumber + 1);
            if (activity instanceof Activity.Sequence) {
                previous = 2 * childNumber + 1;
            }
        }
        lastInside.set(number, numbers.size() - 1);
        return number;
    }

    private int number(Activity activity) {
        return Objects.requireNonNull(numbers.get(activity));
    }

    private boolean isInside(int node, int activity) {
        return node >= 2 * activity && node / 2 <= lastInside.get(activity);
    }

    /** The nodes inside an activity from which a node can be reached without leaving it. */
    private Set<Integer> before(int node, int within) {
        List<Integer> work = new ArrayList<>(List.of(node));
        Set<Integer> reached = new LinkedHashSet<>(work);
        for (int i = 0; i < work.size(); i++) {
            for (int previous : earlier.get(work.get(i))) {
                if (isInside(previous, within) && reached.add(previous)) {
                    work.add(previous);
                }
            }
        }
        return reached;
    }

    Set<String> linksBefore(String name, Activity within) {
        int number = number(within);
        Set<String> names = new LinkedHashSet<>();
        for (Link link : linksByName.getOrDefault(name, List.of())) {
            if (link.flow < number && isInside(link.source, number)) {
                for (int node : before(link.source, number)) {
                    linksInto.getOrDefault(node, List.of()).stream()
                            .filter(entering -> !isInside(entering.source, number))
                            .forEach(entering -> names.add(entering.name));
                }
            }
        }
        return names;
    }

    /** Tells which activities inside {@code within} hold something that the end of {@code activity} depends on. */
    Predicate<Activity> precedes(Activity activity, Activity within) {
        Set<Integer> nodes = before(2 * number(activity) + 1, number(within));
        return other -> other != activity && nodes.contains(2 * number(other));
    }
}
