package org.choreogate.routes.traffic;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.report.PlainText;
import org.choreogate.routes.admission.Checks;
import org.choreogate.routes.admission.Neighbourhood;
import org.choreogate.routes.admission.Refusal;
import org.choreogate.routes.admission.Workspace;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Tables;
import org.choreogate.routes.store.Version;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings a monitor's model up to what is live. Where it can, it reads only the neighbourhood of what has changed. */
record Modeller(Database database, Path work, Checks checks, MeterRegistry meters) {
    private static final Logger LOG = LoggerFactory.getLogger(Modeller.class);

    /** @param around the neighbourhood of the changed ones, unless they are so many that it would not help */
    private record Difference(Map<String, Version> live, Set<String> changed, Optional<List<Version>> around) {}

    /** If the deployments make no model together, there is none, and the audit log says why. */
    Optional<LiveModel> next(String environment, LiveModel last) {
        Difference difference = difference(environment, last);
        try (Workspace workspace = new Workspace(database, work)) {
            return Optional.of(checks.limited(
                    environment,
                    limits -> patched(last, difference, workspace, limits)
                            .map(model -> counted(environment, "neighbourhood", model))
                            .orElseGet(() -> counted(environment, "whole", whole(difference, workspace, limits))),
                    result -> {
                        throw Refusal.unusable(String.join("; ", result.unfinished()));
                    }));
        } catch (RuntimeException e) {
            Refusal refusal =
                    Refusal.behind(e).filter(found -> found.status() < 500).orElseThrow(() -> e);
            String reason = String.valueOf(refusal.getMessage());
            LOG.warn("The monitor of {} keeps its last model: {}", environment, PlainText.of(reason));
            database.update(tables -> tables.audit().add("gateway", environment, "monitor-outdated", reason));
            return Optional.empty();
        }
    }

    private Difference difference(String environment, LiveModel last) {
        return database.write(tables -> {
            // The neighbourhood must be that of these very versions.
            tables.environments().lock(environment);
            return difference(tables, environment, last);
        });
    }

    private static Difference difference(Tables tables, String environment, LiveModel last) {
        Map<String, Version> live =
                LiveModel.byName(tables.versions(environment).live());
        Set<String> changed = Stream.concat(live.keySet().stream(), last.live().keySet().stream())
                .filter(name -> !Objects.equals(live.get(name), last.live().get(name)))
                .collect(Collectors.toSet());
        return new Difference(
                live,
                changed,
                changed.size() < live.size()
                        ? Optional.of(Neighbourhood.after(tables, environment, changed, last.live()))
                        : Optional.empty());
    }

    private static Optional<LiveModel> patched(
            LiveModel last, Difference difference, Workspace workspace, Limits limits) {
        if (difference.around.isEmpty() || difference.around.get().size() == difference.live.size()) {
            return Optional.empty();
        }
        try {
            LiveModel patch = LiveModel.of(difference.around.get(), workspace, difference.changed::contains, limits);
            return last.with(difference.live, difference.changed, patch);
        } catch (UnusableInputException e) {
            // A setting or a contract may name what only the whole has.
            return Optional.empty();
        }
    }

    private static LiveModel whole(Difference difference, Workspace workspace, Limits limits) {
        try {
            return LiveModel.of(difference.live.values(), workspace, difference.changed::contains, limits);
        } catch (UnusableInputException e) {
            throw Refusal.unusable(String.valueOf(e.getMessage()));
        }
    }

    private LiveModel counted(String environment, String extent, LiveModel model) {
        Counter.builder("choreogate.models")
                .description("Models that were made for the monitor, by how much of the environment was read")
                .tags("environment", environment, "read", extent)
                .register(meters)
                .increment();
        return model;
    }
}
