package org.choreogate.gate.simulation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.lts.Idler;
import org.choreogate.checker.lts.Lts;
import org.choreogate.gate.Gate;
import org.choreogate.gate.Inquiry;
import org.choreogate.gate.behaviour.Models;
import org.choreogate.gate.fsp.FspCheck;
import org.choreogate.gate.result.Excused;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Run;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.simulation.run.Move;
import org.choreogate.gate.simulation.run.Stage;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.Translator;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.Outline;
import org.jspecify.annotations.Nullable;

/**
 * Plays the run of a finding again. The deployment is checked, which gives the very run. A finding that the check no
 * longer has is followed by its messages, as far as the model still allows them.
 */
public final class FindingReplay {
    private static final int SHORTEST_PREFIX = 4;
    private static final String REACHED = "followed ";

    private final Subject.Choice choice;
    private final Limits limits;
    private final Deployment deployment;
    private final Account account;
    private final Map<Boolean, List<Finding>> checks = new HashMap<>();
    private @Nullable Subject subject;

    private FindingReplay(Subject.Choice choice, Limits limits) throws UnusableInputException {
        this.choice = choice;
        this.limits = limits;
        deployment = Gate.read(choice.paths());
        account = new Account(new Subject(Gate.name(choice.paths()), deployment, List.of(), List.of()));
    }

    /**
     * @param fingerprint that of the finding, or its start; empty for each of the result's that has a trace
     * @param result a file that {@code check --format json} wrote
     */
    public static Account run(Subject.Choice choice, Optional<String> fingerprint, Optional<Path> result, Limits limits)
            throws UnusableInputException {
        List<ResultFile.Entry> entries = result.isPresent() ? ResultFile.read(result.get()) : List.of();
        FindingReplay replay = new FindingReplay(choice, limits);
        if (result.isEmpty()) {
            String wanted = fingerprint.orElseThrow();
            if (!replay.replayChecked(wanted)
                    && replay.account.result().unfinished().isEmpty()) {
                throw new UnusableInputException(Gate.name(choice.paths()) + ": no finding has the fingerprint "
                        + wanted + "; check --format json shows them");
            }
            return replay.account;
        }
        List<ResultFile.Entry> wanted = entries.stream()
                .filter(entry -> fingerprint
                        .map(start -> fits(entry.fingerprint(), start))
                        .orElse(!entry.trace().isEmpty()))
                .toList();
        if (wanted.isEmpty()) {
            throw new UnusableInputException(result.get() + ": no finding has "
                    + fingerprint.map("the fingerprint "::concat).orElse("a trace"));
        }
        for (ResultFile.Entry entry : wanted) {
            if (!replay.replayChecked(entry.fingerprint())) {
                replay.account.addRemark(
                        "the check no longer has the finding " + entry.fingerprint() + " [" + entry.rule() + "]");
                replay.follow(entry);
            }
        }
        return replay.account;
    }

    private static boolean fits(String fingerprint, String start) {
        return start.length() >= SHORTEST_PREFIX && fingerprint.startsWith(start.toLowerCase(Locale.ROOT));
    }

    /** A result does not say whether outages were allowed, so a finding is also looked for with them. */
    private boolean replayChecked(String fingerprint) throws UnusableInputException {
        for (boolean failures : choice.failures() ? new boolean[] {true} : new boolean[] {false, true}) {
            List<Finding> found = findings(failures).stream()
                    .filter(finding -> fits(finding.fingerprint(), fingerprint))
                    .toList();
            for (Finding finding : found) {
                account.add(finding);
                if (finding.run().isPresent()) {
                    play(finding, finding.run().get(), failures);
                } else if (finding.trace().isEmpty()) {
                    account.addRemark("the finding " + finding.fingerprint() + " comes from the text, and has no run");
                } else {
                    follow(new ResultFile.Entry(finding.fingerprint(), finding.rule(), finding.trace()));
                }
            }
            if (!found.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private List<Finding> findings(boolean failures) throws UnusableInputException {
        if (!checks.containsKey(failures)) {
            Result result = new Inquiry(choice.paths(), List.of(), failures)
                    .job(false)
                    .work()
                    .apply(limits)
                    .get(0);
            if (result.error().isPresent()) {
                throw new UnusableInputException(result.error().get());
            }
            result.unfinished().forEach(account::addUnfinished);
            checks.put(
                    failures,
                    Stream.concat(
                                    result.findings().stream(),
                                    result.excused().stream().map(Excused::finding))
                            .toList());
        }
        return Objects.requireNonNull(checks.get(failures));
    }

    private void play(Finding finding, Run run, boolean failures) throws UnusableInputException {
        Translator translator = Models.of(deployment, failures, limits).translator();
        translator.keepDetails();
        List<Outline> outlines = run.entries().stream()
                .flatMap(place -> translator.outlines().stream()
                        .filter(outline -> outline.process().position().equals(place))
                        .limit(1))
                .toList();
        Conversation conversation = translator.translate(new Entries(outlines, run.alone()), run.bounds());
        Stage stage = new Stage(conversation, conversation.network());
        stage.rewind(stage.moves(run.labels()));
        account.add(
                Account.Episode.of("The run of " + finding.fingerprint() + " [" + finding.rule() + "]", stage, true));
    }

    private void follow(ResultFile.Entry entry) throws UnusableInputException {
        subject = subject == null ? Subject.read(choice, true, limits) : subject;
        List<Step> trace = entry.trace().stream().map(step -> step.atDepth(0)).toList();
        long most = 0;
        Optional<Account.Episode> best = Optional.empty();
        for (Stage stage : subject.stages()) {
            stage.rewind(longestStart(stage, trace));
            long followed = stage.played().stream()
                    .filter(move -> move.message().isPresent())
                    .count();
            if (followed > most) {
                most = followed;
                best = Optional.of(Account.Episode.of(
                        "The trace of " + entry.fingerprint() + " [" + entry.rule() + "]", stage, true));
            }
        }
        best.ifPresent(account::add);
        if (most < trace.size()) {
            account.addRemark("the model does not allow message " + (most + 1) + " of the trace of "
                    + entry.fingerprint() + ": " + trace.get((int) most).sentence());
        }
    }

    /** A run whose messages are as many of the trace's first ones as any run's. */
    private List<Move> longestStart(Stage stage, List<Step> trace) {
        Lts.Builder observer = new Lts.Builder("TRACE");
        Map<Step, List<Integer>> actions = new HashMap<>();
        stage.moves().forEach(move -> move.message()
                .ifPresent(step ->
                        actions.computeIfAbsent(step, key -> new ArrayList<>()).add(observer.action(move.label))));
        Set<String> watched = new HashSet<>();
        int state = observer.addState("");
        for (Step step : trace) {
            int next = observer.addState("");
            for (int action : actions.getOrDefault(step, List.of())) {
                observer.addTransition(state, action, next);
            }
            watched.add(REACHED + next);
            observer.addTransition(next, observer.action(REACHED + next), next);
            state = next;
        }
        Outcome outcome = stage.search(List.of(observer.build(), Idler.LTS), watched, limits);
        outcome.stoppedBy().ifPresent(limit -> account.addUnfinished(FspCheck.describe(limit)));
        return outcome.witnesses().stream()
                .map(witness -> witness.run().labels())
                .max(Comparator.comparingInt(
                        labels -> Integer.parseInt(labels.get(labels.size() - 1).substring(REACHED.length()))))
                .map(stage::moves)
                .orElse(List.of());
    }
}
