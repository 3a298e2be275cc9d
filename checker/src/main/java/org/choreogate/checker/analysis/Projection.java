package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.choreogate.checker.lts.Graph;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/**
 * What each of many observers sees of one network, up to weak bisimulation. The observers are halved again and again,
 * and what a half cannot see is merged away once for all of its members. So n observers cost about log n reductions of
 * the network, and not n.
 */
public final class Projection {
    /** The name of every step into {@code ERROR}. All observers see it. */
    public static final String ERROR = "error";

    private static final long SHARED_LEVEL = 512;
    private static final long MOST_STATES = 20_000;

    /** The states of single components that a product passes for one step of work. */
    private static final long STATES_FOR_A_STEP = 4;

    private final Map<String, String> names;
    private final Set<String> common;
    private final long work;

    /** The work for one view, which must not use up that of the others. */
    private long share;

    private final Limits limits;
    private final Meter meter;
    private final Shapes shapes;
    private final List<Optional<Lts>> results = new ArrayList<>();

    private Projection(Map<String, String> names, Set<String> common, long work, Limits limits) {
        this.work = work;
        this.names = new HashMap<>(names);
        this.common = new HashSet<>(common);
        this.common.add(ERROR);
        this.limits = limits;
        meter = new Meter(limits);
        shapes = new Shapes(meter);
    }

    /**
     * @param names what labels are called when they are seen; several may share a name, and the others are silent
     * @param common the names that all observers see
     * @param views the other names that each observer sees
     * @param work about how many steps it may take for all views together
     * @return for each view its minimal system over those names, or nothing if that is too large
     * @throws LimitReached if a limit stops it
     */
    public static List<Optional<Lts>> of(
            Network network,
            Map<String, String> names,
            Set<String> common,
            List<Set<String>> views,
            long work,
            Limits limits) {
        Projection projection = new Projection(names, common, work, limits);
        projection.share = work / Math.max(1, Math.min(4, views.size()));
        if (!views.isEmpty()) {
            projection.divide(
                    new Network(network.components().stream()
                            .map(projection::withoutErrors)
                            .toList()),
                    views);
        }
        return projection.results;
    }

    /** An error becomes a visible step to a state that does nothing. */
    private Lts withoutErrors(Lts lts) {
        Lts.Builder copy = new Lts.Builder(lts.name());
        lts.alphabet().forEach(copy::action);
        for (int state = 0; state <= lts.states(); state++) {
            copy.markEnd(copy.addState(""));
        }
        for (int state = 0; state < lts.states(); state++) {
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                int action = lts.action(edge);
                boolean fails = lts.target(edge) == Lts.ERROR;
                if (fails) {
                    String label = action == Lts.TAU
                            ? ERROR + " in " + lts.name()
                            : lts.alphabet().get(action);
                    names.put(label, ERROR);
                    action = copy.action(label);
                }
                copy.addTransition(state, action, fails ? lts.states() : lts.target(edge));
            }
        }
        return copy.build();
    }

    private void divide(Network network, List<Set<String>> views) {
        if (meter.work() > 2 * work) {
            views.forEach(view -> results.add(Optional.empty()));
            return;
        }
        Set<String> own = new HashSet<>();
        views.forEach(own::addAll);
        if (views.size() == 1) {
            results.add(finish(reduce(network, own, true), own));
            return;
        }
        Network smaller = reduce(network, own, false);
        divide(smaller, views.subList(0, views.size() / 2));
        divide(smaller, views.subList(views.size() / 2, views.size()));
    }

    /** Unless this is the last reduction, parts that show different labels stay apart, as one will soon be hidden. */
    private Network reduce(Network network, Set<String> own, boolean isLast) {
        Numbering numbering = new Numbering(network);
        List<String> labels = numbering.labels();
        Map<String, Integer> numbers = new HashMap<>();
        int[] seenAs = new int[labels.size()];
        BitSet particular = new BitSet();
        for (int action = 0; action < seenAs.length; action++) {
            String name = names.getOrDefault(labels.get(action), "");
            if (own.contains(name) || common.contains(name)) {
                numbers.putIfAbsent(name, numbers.size() + 1);
                seenAs[action] = numbers.getOrDefault(name, 0);
                particular.set(action, own.contains(name));
            }
        }
        Findings nothing = new Findings(numbering.tables, new Goal(IntSet.of(), List.of(), false));
        nothing.allowDeadlocks(0);
        Parts parts = new Parts(nothing, IntSet.of(), seenAs, shapes, meter);
        long largest = parts.all.stream().mapToInt(Part::size).max().orElse(0);
        Predicate<Part> shows = part -> part.actions.intStream().anyMatch(particular::get);
        new MergeOrder(parts, shapes, meter, (left, right) -> isLast || !shows.test(left) || !shows.test(right))
                .run(isLast ? share : work / 2, Math.max(isLast ? MOST_STATES : SHARED_LEVEL, 4 * largest));
        return new Network(parts.unmerged().stream()
                .map(part -> system(part, labels, parts.dropped))
                .toList());
    }

    private static Lts system(Part part, List<String> labels, BitSet dropped) {
        Lts.Builder lts = new Lts.Builder("");
        List<IntList> actionsByLabel = Stream.<IntList>generate(IntArrayList::new)
                .limit(part.shape.labels)
                .toList();
        for (int index = 0; index < part.actions.size(); index++) {
            if (!dropped.get(part.actions.getInt(index))) {
                actionsByLabel.get(part.labels.getInt(index)).add(lts.action(labels.get(part.actions.getInt(index))));
            }
        }
        Graph graph = part.shape.graph;
        for (int state = 0; state < graph.states(); state++) {
            lts.markEnd(lts.addState(""));
            for (int edge = graph.seek(state, Lts.TAU); edge < graph.first(state + 1); edge++) {
                int label = graph.action(edge);
                for (int action : label == Lts.TAU ? IntList.of(Lts.TAU) : actionsByLabel.get(label)) {
                    lts.addTransition(state, action, graph.target(edge));
                }
            }
        }
        return lts.build();
    }

    private Optional<Lts> finish(Network network, Set<String> own) {
        long cap = Math.min(
                MOST_STATES,
                STATES_FOR_A_STEP * share / Math.max(1, network.components().size()));
        Optional<Lts> product = LimitReached.unlessTooLarge(() -> Product.of("", network, limits.withStates(cap)));
        if (product.isEmpty()) {
            meter.addWork((int) Math.min(share, Integer.MAX_VALUE));
            return product;
        }
        Function<String, Optional<String>> naming = label ->
                Optional.ofNullable(names.get(label)).filter(name -> own.contains(name) || common.contains(name));
        List<String> alphabet = product.get().alphabet().stream()
                .map(naming)
                .flatMap(Optional::stream)
                .sorted()
                .toList();
        return Optional.of(Minimisation.of(Relabelling.of(product.get(), alphabet, naming), limits));
    }
}
