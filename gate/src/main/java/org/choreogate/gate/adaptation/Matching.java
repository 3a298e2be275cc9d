package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Position;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.connector.adaptation.History;
import org.choreogate.connector.adaptation.Moment;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.gate.result.Finding;
import org.jspecify.annotations.Nullable;

/** Holds each pointcut to each operation, and keeps what it finds. May throw {@code ChartException}. */
final class Matching {
    /** The model tries each way in which the cues of one operation can turn out together. */
    private static final int MOST_HISTORIES = 8;

    private final Deployment deployment;
    private final Directory directory;
    private final Consumer<Finding> report;
    private final Map<String, List<Endpoint>> matched = new HashMap<>();
    private final Map<String, String> misses = new HashMap<>();
    private final Map<History, Position> histories = new LinkedHashMap<>();
    private @Nullable Cues cues;
    private @Nullable Ties ties;

    Matching(Deployment deployment, Directory directory, Consumer<Finding> report) {
        this.deployment = deployment;
        this.directory = directory;
        this.report = report;
    }

    /** @param aspects in the order in which they apply */
    List<JoinPoint> joinPoints(List<Aspect> aspects) {
        List<JoinPoint> all = directory.all().stream()
                .filter(Directory.Listing::isUsed)
                .map(operation -> at(operation, aspects))
                .toList();
        List<JoinPoint> points = new ArrayList<>();
        for (JoinPoint point : all) {
            List<History> moved = histories.keySet().stream()
                    .filter(history ->
                            history.heeded().contains(point.operation().endpoint()))
                    .toList();
            if (!point.aspects().isEmpty() || !moved.isEmpty()) {
                points.add(new JoinPoint(point.operation(), point.aspects(), point.cues(), moved));
            }
        }
        return points;
    }

    private JoinPoint at(Directory.Listing operation, List<Aspect> aspects) {
        List<Aspect> here = new ArrayList<>();
        Map<String, List<History.Cue>> cued = new LinkedHashMap<>();
        for (Aspect aspect :
                aspects.stream().filter(one -> one.matches(operation)).toList()) {
            try {
                List<History.Cue> own = cues(aspect, operation, cued);
                if (new Fitting(directory, report).fits(aspect, operation)) {
                    here.add(aspect);
                    own.forEach(cue -> {
                        histories.putIfAbsent(cue.history(), aspect.position());
                        cued.put(aspect.name(), own);
                    });
                }
            } catch (Unfit e) {
                String text = String.valueOf(e.getMessage());
                if (e.isMiss) {
                    misses.putIfAbsent(aspect.name(), text);
                    continue;
                }
                report.accept(aspect.finding("adaptation-misfit", text, text));
            }
            matched.computeIfAbsent(aspect.name(), key -> new ArrayList<>()).add(operation.endpoint());
        }
        return new JoinPoint(operation, here, cued, List.of());
    }

    /** Requests without a common key are still woven, since WS-Addressing may tie them and the finding be waived. */
    private List<History.Cue> cues(Aspect aspect, Directory.Listing operation, Map<String, List<History.Cue>> others)
            throws Unfit {
        Moment moment = aspect.adaptation().pointcut().moment();
        if (moment.isAny()) {
            return List.of();
        }
        if (cues == null || ties == null) {
            cues = new Cues(deployment, directory);
            ties = new Ties(directory);
        }
        List<History.Cue> own = cues.of(moment, aspect.position(), operation);
        for (History.Cue cue : own) {
            if (ties.isApart(operation, cue.history().heeded())) {
                throw Unfit.miss("no conversation has both " + operation.endpoint() + " and a request of its chart");
            }
        }
        if (!own.isEmpty()) {
            if (others.values().stream()
                            .flatMap(List::stream)
                            .map(History.Cue::history)
                            .distinct()
                            .count()
                    >= MOST_HISTORIES) {
                throw Unfit.misfit("is one too many at " + operation.endpoint() + ", where at most " + MOST_HISTORIES
                        + " lifelines and patterns can be followed");
            }
            ties.gap(
                            operation,
                            own.stream()
                                    .flatMap(cue -> cue.history().heeded().stream())
                                    .toList())
                    .ifPresent(text -> report.accept(aspect.finding("adaptation-misfit", text, text)));
        }
        return own;
    }

    /** Also the operations that its advice does not fit. */
    List<Endpoint> matched(Aspect aspect) {
        return matched.getOrDefault(aspect.name(), List.of());
    }

    /** Why its state or pattern does not match at an operation that the rest of its pointcut does. */
    Optional<String> miss(Aspect aspect) {
        return Optional.ofNullable(misses.get(aspect.name()));
    }

    /** Each with the position of an adaptation that follows it. */
    Map<History, Position> histories() {
        return histories;
    }

    Map<Endpoint, Boolean> openings() {
        return ties == null ? Map.of() : ties.openings;
    }
}
