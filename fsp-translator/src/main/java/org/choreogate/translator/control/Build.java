package org.choreogate.translator.control;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.choreogate.bpel.model.Activity;
import org.choreogate.connector.Assembly;
import org.choreogate.connector.Cell;
import org.choreogate.connector.Identifiers;
import org.choreogate.connector.Machine;
import org.choreogate.translator.data.Slice;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.map.SourceMap;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.Cast;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.ModelTooLarge;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Parties;
import org.choreogate.translator.plan.Pool;
import org.choreogate.translator.plan.Route;
import org.choreogate.translator.plan.Sizes;
import org.choreogate.translator.plan.Wiring;

/** One conversation while it is translated. */
public final class Build {
    /** The action that ends a conversation in which every instance has completed. */
    public static final String COMPLETE = "complete";

    /** The action that repeats for ever after {@link #COMPLETE}, in place of FSP's END. */
    public static final String FINISHED = "finished";

    final Assembly assembly;
    final SourceMap map;
    final Setting setting;
    final Cast cast;
    final Bounds bounds;
    final Boundary boundary;
    final Memories memories;
    private final Map<Pool.Slot, Instance> instances = new LinkedHashMap<>();
    private final Map<Route.Mailbox, Mailbox> mailboxes = new LinkedHashMap<>();
    private final Map<Outline, Structure> structures = new HashMap<>();
    private final Map<Outline, List<Runnable>> failureListeners = new HashMap<>();
    private final Set<Outline> failing = new HashSet<>();
    private final Deque<Runnable> tasks = new ArrayDeque<>();
    private final Map<Phase, List<Runnable>> finishing = new EnumMap<>(Phase.class);
    private final Cell<Boolean> outage;
    private int strands;

    /**
     * What all conversations of a deployment share.
     *
     * @param failures whether one invoke or assign of a run may fail
     * @param observed the public action names that users' properties mention
     * @param monitored whether the model is for real traffic, which may do more than a check assumes
     * @param marked the activities of which the map must tell when they run
     */
    public record Setting(
            Wiring wiring,
            Slice slice,
            Parties parties,
            boolean failures,
            Set<String> observed,
            boolean monitored,
            Predicate<Activity> marked) {}

    /** Work that must wait until all activities are translated, in order. It adds transitions, but no behaviour. */
    enum Phase {
        REQUESTS,
        REPLIES,
        OUTPUTS,
        CHECKS,
        DATA,
        LIMITS
    }

    public Build(Setting setting, Entries entries, Bounds bounds, Boundary boundary, Assembly assembly, SourceMap map) {
        this.map = map;
        this.boundary = boundary;
        this.assembly = assembly;
        this.setting = setting;
        this.bounds = bounds;
        this.memories = new Memories(assembly);
        this.cast = new Cast(setting.wiring(), entries, bounds, boundary.recursive());
        this.outage = assembly.cell("OUTAGE", "One invoke or assign of a run may fail.", false);
    }

    public SourceMap map() {
        return map;
    }

    public void run() {
        Machine conversation = assembly.machine(
                "CONVERSATION", "A conversation is complete when every instance that it started has ended.");
        int running = conversation.addState("RUNNING", "");
        int over = conversation.addState("OVER", "");
        conversation.add(running, COMPLETE, over);
        conversation.add(over, FINISHED, over);
        for (Pool pool : cast.pools()) {
            Starts starts = new Starts(this, pool);
            for (Pool.Slot slot : pool.slots()) {
                instances.put(slot, new Instance(this, slot, starts));
            }
        }
        boundary.open(this);
        instances.values().forEach(instance -> instance.lifecycle.translate());
        do {
            while (!tasks.isEmpty()) {
                tasks.remove().run();
            }
        } while (translateTerminations());
        mailboxes.values().forEach(mailbox -> mailbox.connect(conversation, over));
        for (Phase phase : Phase.values()) {
            finishing.getOrDefault(phase, List.of()).forEach(Runnable::run);
        }
        instances.values().forEach(instance -> instance.strands.forEach(Strand::finish));
    }

    private boolean translateTerminations() {
        boolean more = false;
        for (Instance instance : instances.values()) {
            for (int i = 0; i < instance.strands.size(); i++) {
                more |= instance.strands.get(i).termination.translate();
            }
        }
        return more;
    }

    /** Translates something once the present activity is done with. */
    void soon(Runnable task) {
        tasks.add(task);
    }

    void at(Phase phase, Runnable work) {
        finishing.computeIfAbsent(phase, key -> new ArrayList<>()).add(work);
    }

    void countStrand() {
        if (++strands > Sizes.MOST_THREADS) {
            throw new ModelTooLarge("it has more than " + Sizes.MOST_THREADS + " threads");
        }
    }

    Instance instance(Pool.Slot slot) {
        return Objects.requireNonNull(instances.get(slot));
    }

    Structure structure(Outline outline) {
        return structures.computeIfAbsent(outline, key -> new Structure(outline, setting));
    }

    Mailbox mailbox(Route.Mailbox address) {
        return mailboxes.computeIfAbsent(address, key -> {
            Mailbox mailbox = new Mailbox(this, address, mailboxes.size());
            address.slots().forEach(slot -> instance(slot).receiving.listenTo(address.port(), mailbox));
            return mailbox;
        });
    }

    /** Runs the listener once a fault is found to be able to end an instance of the process. */
    void whenFailing(Outline provider, Runnable listener) {
        if (failing.contains(provider)) {
            soon(listener);
        } else {
            failureListeners.computeIfAbsent(provider, key -> new ArrayList<>()).add(listener);
        }
    }

    void noteFailing(Outline provider) {
        if (failing.add(provider)) {
            failureListeners.getOrDefault(provider, List.of()).forEach(this::soon);
        }
    }

    /** Makes the label the run's one outage. */
    void spendOutage(String label) {
        outage.move(label, false, true);
    }

    /** A label that changes nothing, and shows that a resource is too small wherever it is enabled. */
    String overflow(Resource resource) {
        String label = assembly.label("overflow_" + Identifiers.party(resource.process()));
        map.add(label, new Meaning.Overflow(resource));
        return label;
    }
}
