package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.choreogate.checker.lts.Graph;
import org.choreogate.checker.lts.Lts;

/** The unmerged parts as a network of their own, with the question that stands for the real one. */
final class Abstraction {
    /** What a search of this network finds. */
    final Findings findings;

    private final Tables real;
    private final Parts parts;
    private final List<Part> members;
    private final Tables tables;

    /** @param progress the one progress set to check, if any */
    Abstraction(Findings wanted, Optional<IntSet> progress, Parts parts) {
        this.parts = parts;
        real = wanted.tables;
        members = parts.unmerged();
        List<Tables.Component> components = new ArrayList<>();
        for (Part part : members) {
            components.add(component(part, parts.dropped));
        }
        tables = new Tables(components, real.shared);
        IntSet watched = new IntOpenHashSet();
        IntSet alive = new IntOpenHashSet(progress.orElse(IntSet.of()));
        for (int action = 0; action < tables.actions(); action++) {
            if (action < tables.shared ? wanted.wantsOccurrence(action) : tables.label(action) == Shape.WANTED) {
                watched.add(action);
            } else if (tables.label(action) == Shape.ALIVE) {
                alive.add(action);
            }
        }
        findings = new Findings(
                tables, new Goal(watched, progress.isPresent() ? List.of(alive) : List.of(), wanted.goal.errors()));

        for (int member = 0; member < members.size(); member++) {
            Graph graph = members.get(member).shape.graph;
            for (int state = 0; state < graph.states(); state++) {
                if (graph.find(state, Shape.NOVEL) < 0) {
                    findings.cover(tables.firstPlace[member] + state);
                }
            }
        }
    }

    /** Gives each action its own edges again, and turns the marks of stable states into ends. */
    private static Tables.Component component(Part part, BitSet dropped) {
        IntList alphabet = new IntArrayList();
        Graph.Builder uses = new Graph.Builder();
        for (int index = 0; index < part.actions.size(); index++) {
            if (!dropped.get(part.actions.getInt(index))) {
                uses.add(part.labels.getInt(index), alphabet.size(), 0);
                alphabet.add(part.actions.getInt(index));
            }
        }
        Graph byLabel = uses.build(part.shape.labels);
        Graph graph = part.shape.graph;
        Graph.Builder moves = new Graph.Builder();
        for (int state = 0; state < graph.states(); state++) {
            for (int edge = graph.seek(state, Shape.ALIVE); edge < graph.first(state + 1); edge++) {
                int label = graph.action(edge);
                if (label < 0) {
                    moves.add(state, label, graph.target(edge));
                    continue;
                }
                for (int use = byLabel.first(label); use < byLabel.first(label + 1); use++) {
                    moves.add(state, byLabel.action(use), graph.target(edge));
                }
            }
        }
        return new Tables.Component(
                moves.build(graph.states()), alphabet, state -> graph.find(state, Shape.UNFINISHED) < 0);
    }

    /** The real run, which ends where nothing is enabled if the trail does and {@code settle} is set. */
    Trail expand(Trail trail, boolean settle, Meter meter) {
        return begin(trail, meter).expand(settle);
    }

    /** The real run with a last step for the action, into {@code ERROR} for the member that fails, if there is one. */
    Trail expand(Trail trail, int action, int failing, Meter meter) {
        Expansion expansion = begin(trail, meter);
        int[] places = trail.end(tables);
        IntList targets = new IntArrayList();
        for (int member : tables.participants[action]) {
            targets.add(member == failing ? Lts.ERROR : tables.edges.target(tables.edges.find(places[member], action)));
        }
        add(expansion, new Trail.Step(action, targets), true);
        return expansion.expand(false);
    }

    private Expansion begin(Trail trail, Meter meter) {
        Expansion expansion = new Expansion(real, parts, meter);
        trail.steps().forEach(step -> add(expansion, step, false));
        return expansion;
    }

    private void add(Expansion expansion, Trail.Step step, boolean isProbe) {
        List<Part> movers = new ArrayList<>();
        IntList targets = new IntArrayList();
        for (int member : tables.participants[step.action()]) {
            int place = step.places().getInt(movers.size());
            movers.add(members.get(member));
            targets.add(place < 0 ? place : place - tables.firstPlace[member]);
        }
        expansion.add(tables.label(step.action()), movers, targets, isProbe);
    }
}
