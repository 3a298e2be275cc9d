package org.choreogate.gate.simulation;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.gate.fsp.FspCheck;
import org.choreogate.gate.monitor.MonitorExport;
import org.choreogate.gate.simulation.live.Correlation;
import org.choreogate.gate.simulation.live.Diversions;
import org.choreogate.gate.simulation.live.Line;
import org.choreogate.gate.simulation.live.Signals;
import org.choreogate.gate.simulation.live.Target;
import org.choreogate.gate.simulation.live.Trial;
import org.choreogate.gate.simulation.run.Coverage;
import org.choreogate.gate.simulation.run.Planner;
import org.choreogate.gate.simulation.run.Stage;
import org.choreogate.gate.simulation.run.Transition;
import org.choreogate.gate.simulation.soap.Keys;
import org.choreogate.translator.plan.Entries;

/** Plays the tests against a running service, one after the other. */
public final class LiveTests {
    private static final String NOT_TAKEN = "the service did not take that way";

    private LiveTests() {}

    /**
     * @param deadline when the tests stop, with what they have found
     * @param progress gets what the user needs to know while it runs, one sentence at a time
     */
    public static Account run(
            Subject subject, Target target, long seed, Instant deadline, Limits limits, Consumer<String> progress)
            throws UnusableInputException, InterruptedException {
        Account account = new Account(subject);
        Coverage planned = new Coverage();
        List<Stage> stages = subject.stages().stream()
                .filter(stage -> isStartedFromOutside(stage, account))
                .toList();
        List<Planner.Plan> plans = Planner.plan(stages, planned, limits, account::addUnfinished);
        if (plans.isEmpty()) {
            account.addUnfinished("no open client can start a conversation");
            return account;
        }
        Scripts scripts = new Scripts(subject, seed, account, limits);
        Map<Stage, Signals> signals = new LinkedHashMap<>();
        stages.forEach(stage -> signals.put(stage, new Signals(stage, scripts.catalogue)));
        Set<Transition> visible =
                signals.values().stream().flatMap(Signals::transitions).collect(Collectors.toSet());
        Coverage coverage = planned.anew(visible::contains, NOT_TAKEN);
        MonitorModel model = MonitorExport.of(subject.deployment(), limits).model();
        Diversions diversions = new Diversions(
                Weaving.of(subject.deployment()).map(Weaving::joinPoints).orElse(List.of()));
        try (Line line = new Line(target, model, signals.values(), progress)) {
            for (int i = 0; i < plans.size(); i++) {
                int number = i + 1;
                Planner.Plan plan = plans.get(i);
                String title = TestLog.title(number, plan);
                Signals own = Objects.requireNonNull(signals.get(plan.stage()));
                Optional<String> undescribed = own.undescribed(plan.moves());
                if (undescribed.isPresent()) {
                    account.addUnfinished(title.replaceFirst("T", "t") + " is not run, because no WSDL describes "
                            + undescribed.get());
                    continue;
                }
                Keys keys = scripts.nextKeys();
                Trial.Report report = new Trial(
                                own,
                                line,
                                new Correlation(scripts.catalogue, keys),
                                diversions,
                                run -> scripts.script(run, number, keys),
                                limits)
                        .run(plan.moves(), deadline);
                account.add(new Account.Episode(title, report.steps(), false, report.ending(), List.of(), List.of()));
                report.passed().forEach(coverage::cover);
                report.findings().forEach(account::add);
                if (report.isUnfinished()) {
                    account.addUnfinished(title.replaceFirst("T", "t") + " " + report.ending());
                }
                if (Instant.now().isAfter(deadline)) {
                    account.addUnfinished(FspCheck.describe(Limit.TIME));
                    break;
                }
            }
        }
        account.setCoverage(coverage);
        return account;
    }

    private static boolean isStartedFromOutside(Stage stage, Account account) {
        Entries entries = stage.conversation.entries();
        boolean isStarted = entries.outlines().stream().anyMatch(outline -> !outline.startsItself());
        if (!isStarted) {
            account.addRemark("no message starts " + entries.name() + ", so its conversation is not tested");
        }
        return isStarted;
    }
}
