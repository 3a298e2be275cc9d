package org.choreogate.translator;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.connector.Assembly;
import org.choreogate.connector.Composite;
import org.choreogate.translator.chart.deployed.Players;
import org.choreogate.translator.control.Boundary;
import org.choreogate.translator.control.Build;
import org.choreogate.translator.data.Slice;
import org.choreogate.translator.map.SourceMap;
import org.choreogate.translator.plan.Bounds;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Parties;
import org.choreogate.translator.plan.Recursion;
import org.choreogate.translator.plan.Wiring;
import org.jspecify.annotations.Nullable;

/** Translates the conversations of one deployment. Several may be translated at once. */
public final class Translator {
    private final Build.Setting setting;
    private @Nullable Map<String, BpelProcess> actions;
    private @Nullable Players players;
    private boolean isDetailed;

    /**
     * @param failures whether one invoke or assign of a run may fail
     * @param observed the public action names that users' properties mention
     */
    public Translator(Deployment deployment, boolean failures, Set<String> observed) {
        this(deployment, failures, parties -> observed, false);
    }

    private Translator(
            Deployment deployment, boolean failures, Function<Parties, Set<String>> observed, boolean monitored) {
        Slice slice = new Slice(deployment);
        Wiring wiring = new Wiring(deployment, slice::rounds);
        Parties parties = new Parties(wiring);
        setting = new Build.Setting(
                wiring, slice, parties, failures, Set.copyOf(observed.apply(parties)), monitored, activity -> false);
    }

    /**
     * For one process as real traffic shows it. All its partners are open, and the order of all its messages matters.
     * Any number of invokes and assigns may fail, and a request that is seen to fail may be sent again.
     */
    public static Translator forMonitor(Deployment deployment, BpelProcess process) {
        return new Translator(
                deployment.only(process), true, parties -> parties.actions().keySet(), true);
    }

    private Translator(Build.Setting setting, @Nullable Players players) {
        this.setting = setting;
        this.players = players;
    }

    /** The same translation, in which some open partners follow their charts. */
    public Translator with(Players charted) {
        return new Translator(setting, charted);
    }

    /** From now on, each map also holds the details that real messages are made from. */
    public void keepDetails() {
        isDetailed = true;
    }

    public List<Parties.Line> lines() {
        return setting.parties().lines();
    }

    /** The same translation, whose map also tells at which labels these activities run. */
    public Translator marking(Predicate<Activity> marked) {
        return new Translator(
                new Build.Setting(
                        setting.wiring(),
                        setting.slice(),
                        setting.parties(),
                        setting.failures(),
                        setting.observed(),
                        setting.monitored(),
                        marked),
                players);
    }

    public Wiring wiring() {
        return setting.wiring();
    }

    public Collection<Outline> outlines() {
        return setting.wiring().outlines();
    }

    /** The public name of every action, with the process that calls, or that is called by an open client. */
    public synchronized Map<String, BpelProcess> actions() {
        if (actions == null) {
            actions = setting.parties().actions();
        }
        return actions;
    }

    /** The conversations that open clients can start. */
    public List<Entries> conversations() {
        return Entries.of(setting.wiring());
    }

    /** Each process but the started ones, to be checked alone. */
    public List<Entries> alone(Set<BpelProcess> started) {
        return outlines().stream()
                .filter(outline -> !started.contains(outline.process()))
                .map(outline -> new Entries(List.of(outline), true))
                .toList();
    }

    /** Throws {@link ModelTooLarge} if the conversation needs more instances or threads than a model can hold. */
    public Conversation translate(Entries entries, Bounds bounds) {
        return translate(entries, bounds, Boundary.none());
    }

    /** The processes of the conversation that call each other in a cycle, if their calls nest like brackets. */
    public Optional<Set<Outline>> recursion(Entries entries) {
        return players == null ? Recursion.of(setting.wiring(), entries) : Optional.empty();
    }

    /** Translates what lies inside a boundary, and tells that which labels cross it. */
    public Conversation translate(Entries entries, Bounds bounds, Boundary boundary) {
        return translate(entries, bounds, boundary, "");
    }

    /** @param suffix ends the name of each FSP process */
    public Conversation translate(Entries entries, Bounds bounds, String suffix) {
        return translate(entries, bounds, Boundary.none(), suffix);
    }

    private Conversation translate(Entries entries, Bounds bounds, Boundary boundary, String suffix) {
        Assembly assembly = new Assembly(suffix);
        Build build = new Build(setting, entries, bounds, boundary, assembly, new SourceMap(isDetailed));
        build.run();
        Composite composite = assembly.finish();
        Conversation conversation =
                new Conversation(entries, bounds, composite.toFsp(), build.map(), composite::mayHappen);
        return players == null ? conversation : players.join(conversation, bounds, suffix);
    }
}
