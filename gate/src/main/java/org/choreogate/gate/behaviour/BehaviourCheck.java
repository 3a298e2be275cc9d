package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Host;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Batch;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.Translator;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.ModelTooLarge;

/** Checks each conversation of a deployment on its own, and then each process that none of them starts. */
public final class BehaviourCheck {
    private final Translator translator;
    private final UserRules rules;
    private final Deployment deployment;
    private final Optional<Weaving> weaving;
    private final Limits limits;
    private final Map<String, Host> placement;
    private Predicate<BpelProcess> wanted = process -> true;
    private volatile boolean isOutOfTime;

    private BehaviourCheck(Deployment deployment, boolean failures, Limits limits) throws UnusableInputException {
        Models models = Models.of(deployment, failures, limits);
        weaving = models.weaving();
        this.deployment = models.woven();
        this.limits = limits;
        placement = ThreadStarvation.placement(deployment);
        rules = models.rules();
        translator = models.translator();
    }

    /**
     * @param failures whether one invoke or assign of a run may fail
     * @throws UnusableInputException if a property file is not FSP
     */
    public static Behaviour run(Deployment deployment, boolean failures, Limits limits) throws UnusableInputException {
        return new BehaviourCheck(deployment, failures, limits).run();
    }

    /** Checks only the conversations that one of the wanted processes is an entry of. */
    public static Behaviour run(Deployment deployment, Predicate<BpelProcess> wanted, boolean failures, Limits limits)
            throws UnusableInputException {
        BehaviourCheck check = new BehaviourCheck(deployment, failures, limits);
        check.wanted = wanted;
        return check.run();
    }

    private Behaviour run() {
        List<ConversationCheck.Summary> summaries = checkAll();
        Findings findings = new Findings();
        rules.unknownLabels(translator).forEach(findings::add);
        summaries.forEach(summary -> summary.findings().forEach(findings::add));
        if (rules.charts().isPresent()) {
            rules.charts()
                    .get()
                    .conclude(summaries, translator.conversations(), limits)
                    .forEach(findings::add);
        }
        SilentCallbacks.of(translator.outlines(), deployment.wires()).forEach(findings::add);
        StaticNotes.uncorrelatedReceives(translator.outlines()).forEach(findings::add);
        StaticNotes.deadActivities(
                        translator.outlines().stream()
                                .filter(outline -> wanted.test(outline.process()))
                                .toList(),
                        summaries)
                .forEach(findings::add);
        Set<String> unfinished = new LinkedHashSet<>();
        summaries.forEach(summary -> unfinished.addAll(summary.unfinished()));
        try {
            ThreadStarvation.among(summaries.stream()
                            .flatMap(summary -> summary.holds().stream())
                            .toList())
                    .forEach(findings::add);
        } catch (ModelTooLarge e) {
            unfinished.add("the thread pools were not checked: " + e.getMessage());
        }
        List<Finding> found = new ArrayList<>(findings.distinct());
        if (weaving.isPresent()) {
            found.removeIf(weaving.get()::isArtefact);
            found.addAll(weaving.get().findings());
        }
        return new Behaviour(
                found,
                List.copyOf(unfinished),
                summaries.stream().mapToLong(ConversationCheck.Summary::states).sum(),
                summaries.stream()
                        .mapToLong(ConversationCheck.Summary::transitions)
                        .sum());
    }

    private List<ConversationCheck.Summary> checkAll() {
        List<ConversationCheck.Summary> summaries = new ArrayList<>(check(translator.conversations()));
        if (!isOutOfTime) {
            Set<BpelProcess> started = summaries.stream()
                    .flatMap(summary -> summary.started().stream())
                    .collect(Collectors.toSet());
            summaries.addAll(check(translator.alone(started)));
        }
        return summaries;
    }

    private List<ConversationCheck.Summary> check(List<Entries> all) {
        List<Entries> conversations = all.stream()
                .filter(entries -> entries.outlines().stream().anyMatch(outline -> wanted.test(outline.process())))
                .toList();
        if (conversations.size() < 2) {
            return conversations.stream().map(this::check).toList();
        }
        ExecutorService pool =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors(), Batch::deepThread);
        try {
            List<Future<ConversationCheck.Summary>> futures = conversations.stream()
                    .map(entries -> pool.submit(() -> check(entries)))
                    .toList();
            List<ConversationCheck.Summary> summaries = new ArrayList<>();
            for (Future<ConversationCheck.Summary> future : futures) {
                summaries.add(future.get());
            }
            return summaries;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        } finally {
            pool.shutdownNow();
        }
    }

    private ConversationCheck.Summary check(Entries entries) {
        ConversationCheck check =
                new ConversationCheck(translator, entries, rules, deployment.diagnostics(), placement, limits);
        ConversationCheck.Summary summary = isOutOfTime ? check.skip() : check.run();
        if (check.ranOutOfTime()) {
            isOutOfTime = true;
        }
        return summary;
    }
}
