package org.choreogate.translator.control;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.DataPath;
import org.choreogate.bpel.model.Expression;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Term;
import org.choreogate.connector.Cell;
import org.choreogate.translator.data.Evaluator;
import org.choreogate.translator.data.Lexical;
import org.choreogate.translator.data.Terms;

/** The links of flows: join conditions, transition conditions and dead-path elimination. */
final class Links {
    enum Status {
        UNSET,
        /** Its source will not run. It becomes false once the links that lead to its source are known. */
        DOOMED,
        /** Its condition has been evaluated, and that of another link from the same source has not. */
        HELD_TRUE,
        HELD_FALSE,
        TRUE,
        FALSE,
        /** Its target has read it. */
        USED;

        boolean isKnown() {
            return this == TRUE || this == FALSE || this == USED;
        }

        Status released() {
            return this == HELD_TRUE ? TRUE : this == HELD_FALSE ? FALSE : this;
        }
    }

    /** A join condition after its first links have been read. */
    private record Rest(int read, Term condition) {}

    private Links() {}

    static Map<String, Cell<Status>> declare(Activity.Flow flow, Instance instance) {
        Map<String, Cell<Status>> links = new LinkedHashMap<>();
        boolean outlast = outlast(flow, instance);
        for (String name : flow.links()) {
            String comment = "Link " + name + " of the flow in " + flow.header().position();
            links.put(
                    name,
                    outlast
                            ? instance.lastingCell("LINK_" + name, comment, Status.UNSET)
                            : instance.cell("LINK_" + name, comment, Status.UNSET));
        }
        links.values().forEach(link -> instance.build.map.addLink(link.name()));
        return links;
    }

    /** Whether the flow's links must stay known after it ends: a dead link that leaves it may still wait for them. */
    static boolean outlast(Activity.Flow flow, Instance instance) {
        Set<String> own = new HashSet<>(flow.links());
        return flow.children().stream().anyMatch(child -> !own.containsAll(instance.structure.outgoingLinks(child)));
    }

    /**
     * The state that sets the outgoing links of an activity that has completed. No target starts before every condition
     * is evaluated, since it might change what they read.
     */
    static int leave(Header header, Context context, int next) {
        boolean holds = header.sources().stream().skip(1).anyMatch(source -> source.condition()
                .isPresent());
        int state = holds ? context.strand().step("release", next, label -> release(header, context, label)) : next;
        for (int i = header.sources().size() - 1; i >= 0; i--) {
            Header.LinkSource source = header.sources().get(i);
            Cell<Status> link = context.names().links().find(source.link());
            if (link == null) {
                continue;
            }
            int yes = context.strand()
                    .step("link", state, label -> link.set(label, holds ? Status.HELD_TRUE : Status.TRUE));
            if (source.condition().isPresent()) {
                int no = context.strand()
                        .step("unlink", state, label -> link.set(label, holds ? Status.HELD_FALSE : Status.FALSE));
                state = context.strand().state("TRANSITION");
                Decisions.branch(source.condition().get(), context, state, yes, no);
            } else {
                state = yes;
            }
        }
        return state;
    }

    private static void release(Header header, Context context, String label) {
        header.sources().stream()
                .map(source -> context.names().links().find(source.link()))
                .filter(Objects::nonNull)
                .distinct()
                .forEach(link -> link.update(label, Status::released));
    }

    /** The state that waits for the incoming links of an activity, and then runs it, skips it or raises a fault. */
    static int enter(Activity activity, Context context, int entry, int next) {
        Header header = activity.header();
        List<String> targets = header.targets().stream()
                .distinct()
                .filter(name -> context.names().links().find(name) != null)
                .toList();
        if (targets.isEmpty()) {
            return entry;
        }
        Term condition = header.joinCondition().map(Expression::term).orElseGet(() -> targets.stream()
                .<Term>map(name -> new Term.Read(new DataPath(name, List.of())))
                .reduce((left, right) -> new Term.Binary(Term.Operator.OR, left, right))
                .orElseThrow());
        int failed = context.strand().state("NOT_JOINED");
        if (header.suppressJoinFailure()) {
            String label = context.strand().edge(failed, "skip", next);
            doom(activity, context, label, targets);
            context.decide(
                    label, "skips an activity whose join condition is false", Optional.empty(), header.position());
        } else {
            context.raise(
                    failed,
                    "throw",
                    new Thrown(Fault.standard("joinFailure"), Optional.of(header.position())),
                    header.position());
        }
        return new Join(targets, context, header, entry, failed).states.state(new Rest(0, condition));
    }

    /** Reads the links one by one. Prefixes that leave the same condition share their state. */
    private static final class Join {
        final Memo<Rest> states = new Memo<>(this::read);
        private final List<String> targets;
        private final Context context;
        private final Header header;
        private final int entry;
        private final int failed;

        Join(List<String> targets, Context context, Header header, int entry, int failed) {
            this.targets = targets;
            this.context = context;
            this.header = header;
            this.entry = entry;
            this.failed = failed;
        }

        private int read(Rest rest) {
            if (rest.read() == targets.size()) {
                return Evaluator.constantTruth(rest.condition())
                        .map(truth -> truth ? entry : failed)
                        .orElseGet(this::undecided);
            }
            String name = targets.get(rest.read());
            Cell<Status> link = Objects.requireNonNull(context.names().links().find(name));
            int state = context.await("target", "waits for link " + name, header.position());
            for (Status status : List.of(Status.TRUE, Status.FALSE)) {
                int to = states.state(
                        new Rest(rest.read() + 1, Terms.assume(rest.condition(), name, status == Status.TRUE)));
                link.move(
                        context.strand().edge(state, status == Status.TRUE ? "linked" : "unlinked", to),
                        status,
                        Status.USED);
            }
            return state;
        }

        private int undecided() {
            Expression written = header.joinCondition().orElseThrow();
            int state = context.strand().state("JOIN_CONDITION");
            Decisions.join(
                    new Expression(
                            written.text(), new Term.Other(written.text(), List.of(), false), written.position()),
                    context,
                    state,
                    entry,
                    failed);
            return state;
        }
    }

    /** The state that eliminates the paths out of activities that will not run. */
    static int skip(List<Activity> skipped, Context context, int next) {
        Structure structure = context.instance().structure;
        if (skipped.stream()
                .allMatch(activity -> structure.outgoingLinks(activity).isEmpty())) {
            return next;
        }
        return context.strand()
                .step("skip", next, label -> skipped.forEach(activity -> doom(activity, context, label, List.of())));
    }

    /** A dead link must not overtake the links that its source depends on, but for those that are {@code known}. */
    private static void doom(Activity skipped, Context context, String label, List<String> known) {
        Lexical<Cell<Status>> links = context.names().links();
        Structure structure = context.instance().structure;
        for (String name : structure.outgoingLinks(skipped)) {
            Cell<Status> link = links.find(name);
            List<Cell<Status>> earlier = structure.linksBefore(name, skipped).stream()
                    .filter(before -> !known.contains(before))
                    .map(links::find)
                    .filter(Objects::nonNull)
                    .toList();
            if (link == null) {
                continue;
            }
            link.update(
                    label,
                    status -> status == Status.UNSET ? earlier.isEmpty() ? Status.FALSE : Status.DOOMED : status);
            if (!earlier.isEmpty()) {
                String settle = context.instance().label("unlink");
                link.move(settle, Status.DOOMED, Status.FALSE);
                earlier.forEach(before -> before.allowIf(settle, Status::isKnown));
            }
        }
    }

    /** Makes the label set to false each link out of these activities that is not known yet. */
    static void abandon(List<Activity> activities, Context context, String label) {
        for (Activity activity : activities) {
            for (String name : context.instance().structure.outgoingLinks(activity)) {
                Cell<Status> link = context.names().links().find(name);
                if (link != null) {
                    link.update(label, status -> status.isKnown() ? status : Status.FALSE);
                }
            }
        }
    }
}
