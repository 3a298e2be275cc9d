package org.choreogate.translator.map;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;

/** Collects what a conversation's actions and states stand for. */
public final class SourceMap {
    private final Map<String, List<Meaning>> meanings = new LinkedHashMap<>();
    private final Map<String, List<String>> publicNames = new LinkedHashMap<>();
    private final Map<Wait.Spot, Wait> waits = new HashMap<>();
    private final Marks marks = new Marks();
    private final List<OpenRequest> requests = new ArrayList<>();
    private final IdentityHashMap<Activity, List<String>> arrivals = new IdentityHashMap<>();
    private final Map<BpelProcess, List<String>> starts = new LinkedHashMap<>();
    private final Map<Integer, String> lives = new HashMap<>();
    private final Map<Integer, BpelProcess> instances = new TreeMap<>();
    private final List<BlockingCall> blockingCalls = new ArrayList<>();
    private final Map<String, String> resumptions = new LinkedHashMap<>();
    private final Set<String> links = new HashSet<>();
    private final Map<String, String> threads = new HashMap<>();
    private final Set<String> stimuli = new HashSet<>();

    private final Map<String, List<Detail>> details = new LinkedHashMap<>();
    private final boolean isDetailed;

    public SourceMap(boolean isDetailed) {
        this.isDetailed = isDetailed;
    }

    /** Whether details are wanted. A check needs none. */
    public boolean isDetailed() {
        return isDetailed;
    }

    public void add(String label, Detail detail) {
        details.computeIfAbsent(label, key -> new ArrayList<>(1)).add(detail);
    }

    public List<Detail> details(String label) {
        return details.getOrDefault(label, List.of());
    }

    public void addThread(String machine, String process) {
        threads.put(machine, process);
    }

    /** Empty for an FSP process that is no thread, such as a port or a variable. */
    public Optional<String> processOfThread(String machine) {
        return Optional.ofNullable(threads.get(machine));
    }

    public void add(String label, Meaning meaning) {
        meanings.computeIfAbsent(label, key -> new ArrayList<>(1)).add(meaning);
    }

    public List<Meaning> meanings(String label) {
        return meanings.getOrDefault(label, List.of());
    }

    public Set<String> labelsWithMeaning() {
        return Collections.unmodifiableSet(meanings.keySet());
    }

    public void publish(String label, List<String> names) {
        publicNames.put(label, names);
    }

    /**
     * The names by which users' properties know each message action. An open partner's actions have no step of their
     * own, so one label may stand for several names, in order.
     */
    public Map<String, List<String>> publicNames() {
        return Collections.unmodifiableMap(publicNames);
    }

    /** Notes that the label only takes the message of this public name, which another label has sent. */
    public void withdrawSending(String label, String name) {
        publicNames.computeIfPresent(label, (key, names) -> names.stream()
                .filter(other -> !other.equals(name))
                .toList());
        meanings.getOrDefault(label, new ArrayList<>()).removeIf(Meaning.Sent.class::isInstance);
    }

    public void changeWaits(UnaryOperator<Wait> change) {
        waits.replaceAll((spot, wait) -> change.apply(wait));
    }

    public void add(Wait.Spot spot, Wait wait) {
        waits.put(spot, wait);
    }

    public Optional<Wait> waitAt(Wait.Spot spot) {
        return Optional.ofNullable(waits.get(spot));
    }

    public void add(OpenRequest request) {
        requests.add(request);
    }

    public List<OpenRequest> requests() {
        return Collections.unmodifiableList(requests);
    }

    public void addArrivals(Activity activity, List<String> labels) {
        arrivals.computeIfAbsent(activity, key -> new ArrayList<>(1)).addAll(labels);
    }

    /** Visits each translated activity with the labels that lead to it. */
    public void forEachArrival(BiConsumer<Activity, List<String>> visitor) {
        arrivals.forEach(visitor);
    }

    public void addStart(BpelProcess process, String label) {
        starts.computeIfAbsent(process, key -> new ArrayList<>(1)).add(label);
    }

    /** The labels that create an instance of each process. */
    public Map<BpelProcess, List<String>> starts() {
        return Collections.unmodifiableMap(starts);
    }

    public void addInstance(int instance, BpelProcess process, String life) {
        instances.put(instance, process);
        lives.put(instance, life);
    }

    /** The process of each instance, by its number. */
    public Map<Integer, BpelProcess> instances() {
        return Collections.unmodifiableMap(instances);
    }

    /** The FSP process that is in its first state while an instance does not exist. */
    public String life(int instance) {
        return Objects.requireNonNull(lives.get(instance));
    }

    public void add(BlockingCall call) {
        blockingCalls.add(call);
    }

    public List<BlockingCall> blockingCalls() {
        return Collections.unmodifiableList(blockingCalls);
    }

    public void addResumption(String label, String process) {
        resumptions.put(label, process);
    }

    /** The labels at which a process wakes up for a message or a timer, and so needs a thread of its engine. */
    public Map<String, String> resumptions() {
        return Collections.unmodifiableMap(resumptions);
    }

    public void addLink(String machine) {
        links.add(machine);
    }

    /** The FSP processes that stand for the links of flows. */
    public Set<String> links() {
        return Collections.unmodifiableSet(links);
    }

    public void addStimulus(String label) {
        stimuli.add(label);
    }

    /** Whether the label comes from outside the deployment: an open client's message, or the passing of time. */
    public boolean isStimulus(String label) {
        return stimuli.contains(label);
    }

    public Marks marks() {
        return marks;
    }
}
