package org.choreogate.gate.query;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.ctl.Ctl;
import org.choreogate.checker.ctl.Subject;
import org.choreogate.gate.behaviour.Models;
import org.choreogate.gate.scenario.Agreement;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.chart.synthesis.Scenarios;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.SourceMap;

/** The conversations of a deployment, with its adaptations woven in. */
final class DeploymentTopic implements Topic {
    private final Deployment deployment;
    private final Models models;
    private final Optional<String> entry;
    private final Optional<Scenarios> charts;
    private final Vocabulary vocabulary = new Vocabulary();
    private final NamedActivities activities;

    /** @param entry the process whose conversation alone is meant */
    DeploymentTopic(Deployment deployment, Optional<String> entry, boolean failures, Limits limits)
            throws UnusableInputException {
        this.deployment = deployment;
        this.entry = entry;
        models = Models.of(deployment, failures, limits);
        charts = deployment.chartFiles().isEmpty()
                ? Optional.empty()
                : Agreement.read(models.woven(), limits).scenarios();
        vocabulary.add(Vocabulary.SERVING, "nothing is left but endless services that wait for work");
        vocabulary.add(Ctl.ERROR, "a run has broken a rule such as missing-reply, and is followed no further");
        vocabulary.add(Vocabulary.UNCAUGHT, "a fault ends an instance");
        new TreeSet<>(models.translator().actions().keySet()).forEach(action -> vocabulary.add(action, "an action"));
        charts.ifPresent(all -> all.alphabet().labels().forEach(action -> vocabulary.add(action, "an action")));
        activities = new NamedActivities(models.translator().outlines(), vocabulary);
        charts.ifPresent(all -> StateLabels.addTo(vocabulary, all));
    }

    @Override
    public Vocabulary vocabulary() {
        return vocabulary;
    }

    /** A process that nothing starts never runs, so it counts only if it is asked for, or is all that there is. */
    @Override
    public Scenes scenes(Set<String> atoms) throws UnusableInputException {
        Set<Activity> marked = Collections.newSetFromMap(new IdentityHashMap<>());
        atoms.forEach(atom -> activities.of(atom).forEach(named -> marked.add(named.activity())));
        Models watched = models.observingAll().marking(marked::contains);
        Models.Sized sized =
                entry.isPresent() || models.translator().conversations().isEmpty()
                        ? watched.startingAt(entry)
                        : watched.sized(entries -> !entries.alone());
        List<Subject.Watcher> watchers =
                charts.map(all -> StateLabels.watchers(all, atoms)).orElse(List.of());
        return new Scenes(
                sized.models().stream()
                        .map(model -> scene(model, atoms, watchers))
                        .toList(),
                sized.of(deployment).unfinished());
    }

    private Scene scene(Models.Model model, Set<String> atoms, List<Subject.Watcher> watchers) {
        Conversation conversation = model.conversation();
        Map<String, Subject.Effect> effects = new HashMap<>();
        moments(conversation, atoms)
                .forEach((label, moments) -> effects.put(label, new Subject.Effect(moments, Subject.Fate.GOES_ON)));
        conversation.overflows().forEach(label -> effects.put(label, Subject.Effect.UNKNOWN));
        effects.put(Conversation.COMPLETE, Subject.Effect.ending(Vocabulary.COMPLETED));
        String name = "the conversation of " + model.name();
        String bound = model.overflowing().stream()
                .map(resource -> resource.position() + ": " + model.bound(resource))
                .collect(Collectors.joining("; "));
        Subject subject = new Subject(model.without(DeploymentTopic::isProbe), effects, watchers);
        Halts halts = new Halts(conversation.map(), model.network());
        boolean asksHow = atoms.contains(Ctl.DEADLOCK) || atoms.contains(Vocabulary.SERVING);
        return new Scene(
                name,
                conversation.entries().outlines().get(0).process().position(),
                halts.hasServices() && asksHow ? halts.toldApart(subject) : subject,
                model::tell,
                bound,
                !halts.hasServices() || asksHow);
    }

    /** Such a step only lets the check see a state, and would pass for a loop. */
    private static boolean isProbe(Meaning meaning) {
        return meaning instanceof Meaning.Alert alert && alert.problem() == Meaning.Problem.MISSING_CALLBACK;
    }

    private Map<String, List<Set<String>>> moments(Conversation conversation, Set<String> atoms) {
        SourceMap map = conversation.map();
        Map<String, List<Set<String>>> moments = new HashMap<>();
        map.publicNames()
                .forEach((label, names) ->
                        names.forEach(name -> moments.computeIfAbsent(label, key -> new ArrayList<>(2))
                                .add(new HashSet<>(Set.of(name, Ctl.STEP)))));
        Function<String, List<Set<String>>> of =
                label -> moments.computeIfAbsent(label, key -> List.of(new HashSet<>()));
        conversation
                .labels(Meaning.Uncaught.class::isInstance)
                .forEach(label -> of.apply(label).get(0).add(Vocabulary.UNCAUGHT));
        for (String atom : atoms) {
            for (NamedActivities.Named named : activities.of(atom)) {
                for (String label : named.labels(map)) {
                    List<Set<String>> own = of.apply(label);
                    own.get(named.takes() ? own.size() - 1 : 0).add(atom);
                    map.add(
                            label,
                            new Meaning.Decided(
                                    named.outline().process().toString(),
                                    "runs " + named.name(),
                                    Optional.empty(),
                                    named.activity().header().position()));
                }
            }
        }
        return moments;
    }
}
