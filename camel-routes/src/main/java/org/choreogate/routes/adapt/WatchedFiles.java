package org.choreogate.routes.adapt;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.files.FileSet;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Service;
import org.choreogate.gate.Batch;
import org.choreogate.gate.Gate;
import org.choreogate.gate.adaptation.Aspect;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.gate.monitor.MonitorExport;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.rules.Severity;

/** Keeps a proxy's adaptations those of the files of its deployment, as far as the gate admits them. */
public final class WatchedFiles implements AutoCloseable {
    private static final Duration CHECK_TIME = Duration.ofMinutes(10);

    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor(Batch::deepThread);
    private final Path path;
    private final Consumer<String> notices;
    private List<String> seen;
    private Admitted admitted;
    private boolean keepsConversations = true;

    /** A state of the files. If it has adaptations, or follows one that had, the gate has admitted it. */
    public record Admitted(Optional<Weaving> weaving, Optional<MonitorModel> model) {}

    /** @throws UnusableInputException if the deployment has adaptations and the gate does not admit it */
    public WatchedFiles(Path path, Consumer<String> notices) throws UnusableInputException {
        this.path = path;
        this.notices = notices;
        seen = stamps();
        admitted = read(false);
    }

    /**
     * For a proxy that leaves its conversations to workers. Call it before {@link #feed}.
     *
     * @throws IllegalArgumentException if a pointcut depends on its conversation; a later one is not applied
     */
    public void forgoConversations() {
        keepsConversations = false;
        requireFollowable(admitted);
    }

    private void requireFollowable(Admitted files) {
        List<String> reasons = files.weaving().map(Weaving::unfitForKafka).orElse(List.of());
        if (!keepsConversations && !reasons.isEmpty()) {
            throw new IllegalArgumentException(reasons.get(0));
        }
    }

    /** The services that the adaptations send to, which need not be in the model. */
    public List<Service> targets() {
        return admitted.weaving().stream()
                .flatMap(weaving -> weaving.targets().stream())
                .map(Directory.Listing::service)
                .toList();
    }

    /**
     * Applies the present adaptations, and from then on each admitted change of them.
     *
     * @param models gets the model that goes with each change
     */
    @SuppressWarnings("FutureReturnValueIgnored") // A look throws nothing.
    public void feed(Adapter adapter, Consumer<MonitorModel> models) {
        admitted.model().ifPresent(model -> adapter.apply(admitted.weaving(), model));
        admitted.weaving().ifPresent(weaving -> announce());
        watcher.scheduleWithFixedDelay(() -> look(adapter, models), 1, 1, TimeUnit.SECONDS);
    }

    private void look(Adapter adapter, Consumer<MonitorModel> models) {
        List<String> now = stamps();
        if (now.equals(seen)) {
            return;
        }
        seen = now;
        try {
            Admitted next = read(admitted.weaving().isPresent());
            requireFollowable(next);
            if (!stamps().equals(now)) {
                seen = List.of();
            } else if (next.model().isPresent()) {
                adapter.apply(next.weaving(), next.model().get());
                models.accept(next.model().get());
                admitted = next;
                announce();
            }
        } catch (UnusableInputException | RuntimeException e) {
            notices.accept("the adaptations stay as they were: " + e.getMessage());
        }
    }

    private void announce() {
        List<String> names = admitted.weaving().stream()
                .flatMap(weaving -> weaving.aspects().stream())
                .map(Aspect::name)
                .toList();
        notices.accept("adaptations in force: " + (names.isEmpty() ? "none" : String.join(", ", names)));
    }

    /** @param hadAdaptations whether some are in force, whose removal must be checked too */
    private Admitted read(boolean hadAdaptations) throws UnusableInputException {
        List<String> paths = List.of(path.toString());
        Deployment deployment = Gate.read(paths);
        if (!hadAdaptations
                && deployment.origins().adaptations().isEmpty()
                && !deployment.origins().hasUnreadableAdaptations()) {
            return new Admitted(Optional.empty(), Optional.empty());
        }
        List<Result> results = new ArrayList<>();
        try {
            new Batch(Limits.none(), CHECK_TIME)
                    .run(
                            List.of(new Batch.Job(
                                    path.toString(), limits -> List.of(Gate.check(paths, false, limits)))),
                            results::add);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnusableInputException("the check was interrupted");
        }
        Result result = results.get(0);
        if (result.verdict().exitStatus() != 0) {
            throw new UnusableInputException("the gate does not admit " + path + ": " + firstReason(result));
        }
        return new Admitted(Weaving.of(deployment), Optional.of(MonitorExport.of(deployment)));
    }

    private static String firstReason(Result result) {
        return result.error()
                .or(() -> result.findings().stream()
                        .filter(finding -> finding.severity() == Severity.ERROR)
                        .map(finding -> finding.position() + ": " + finding.message() + " [" + finding.rule() + "]")
                        .findFirst())
                .orElseGet(() -> String.join("; ", result.unfinished()));
    }

    /** The name, length and time of each file that a check may read. */
    private List<String> stamps() {
        try (Stream<Path> files = Files.walk(path.toRealPath())) {
            return files.filter(
                            file -> FileSet.isOfInterest(file.toString()) || FileSet.mayHoldProcess(file.toString()))
                    .map(Path::toFile)
                    .map(file -> file + " " + file.length() + " " + file.lastModified())
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            return List.of(e.toString());
        }
    }

    @Override
    public void close() {
        watcher.shutdownNow();
    }
}
