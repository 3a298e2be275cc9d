package org.choreogate.gate.export;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Gate;
import org.choreogate.gate.behaviour.Models;
import org.choreogate.gate.behaviour.Phrases;
import org.choreogate.gate.monitor.MonitorExport;
import org.choreogate.gate.monitor.Recording;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.scenario.ScenarioCheck;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.chart.ChartException;

/**
 * The model of a deployment, or of charts alone, for another tool. Each method may throw {@code LimitReached}.
 *
 * @param entry the process whose conversation alone is meant
 * @param failures whether one invoke or assign of a run may fail
 */
public record ModelExport(List<String> paths, Optional<String> entry, boolean failures, Limits limits) {
    public enum Format {
        DOT,
        CCS,
        UPPAAL
    }

    /**
     * @param unfinished why it is not complete, one sentence for each reason
     * @param remarks what else the user should know
     * @param findings where a recording leaves the model
     */
    public record Exported(String text, List<String> unfinished, List<String> remarks, List<Finding> findings) {}

    public Exported to(Format format) throws UnusableInputException {
        if (paths.size() == 1 && entry.isEmpty() && ScenarioCheck.hasOnlyCharts(paths.get(0))) {
            try {
                Exhibit charts = Exhibits.of(ScenarioCheck.read(paths.get(0), limits), limits);
                return new Exported(write(List.of(charts), format), List.of(), List.of(), List.of());
            } catch (ChartException e) {
                throw new UnusableInputException(String.valueOf(e.getMessage()));
            }
        }
        Models.Sized sized = sized(Gate.read(paths));
        List<String> remarks = sized.models().stream()
                .flatMap(model -> model.overflowing().stream()
                        .map(resource -> resource.position() + ": the model has no room if " + model.bound(resource)))
                .toList();
        return new Exported(write(exhibits(sized), format), sized.unfinished(), remarks, List.of());
    }

    private static String write(List<Exhibit> exhibits, Format format) {
        return switch (format) {
            case DOT -> DotWriter.write(exhibits);
            case CCS -> CcsWriter.write(exhibits);
            case UPPAAL -> UppaalWriter.write(new UppaalSystem(exhibits));
        };
    }

    /** Whoever studies the export may ask about any message, so it keeps the orders of all. */
    private Models.Sized sized(Deployment deployment) throws UnusableInputException {
        return Models.of(deployment, failures, limits)
                .observingAll()
                .startingAt(entry)
                .of(deployment);
    }

    private static List<Exhibit> exhibits(Models.Sized sized) {
        return sized.models().stream().map(Exhibits::of).toList();
    }

    /** A recorded conversation as a trace of the system that {@link Format#UPPAAL} gives, as far as that can follow it. */
    public Exported trace(String log) throws UnusableInputException {
        Deployment deployment = Gate.read(paths);
        Recording recording =
                Recording.read(log, MonitorExport.of(deployment, limits).model());
        if (recording.messages().isEmpty()) {
            throw new UnusableInputException(log + ": has no request for a service of this deployment");
        }
        Models.Sized sized = sized(deployment);
        Optional<Attempt> best = Stream.of(recording.firstConversation().messages(), recording.messages())
                .distinct()
                .flatMap(messages -> IntStream.range(0, sized.models().size()).mapToObj(number -> new Attempt(
                                number,
                                messages,
                                new RecordedRun(sized.models().get(number), recording, limits).follow(messages))
                        .untilTheNextBegins()))
                .max(Comparator.comparing(Attempt::isWhole)
                        .thenComparing(attempt -> attempt.run().followed()));
        if (best.isEmpty()) {
            return new Exported("", sized.unfinished(), List.of(), List.of());
        }
        Attempt attempt = best.get();
        int others = recording.messages().size() - attempt.messages().size();
        return new Exported(
                UppaalTrace.write(
                        new UppaalSystem(exhibits(sized)),
                        attempt.conversation(),
                        attempt.run().labels()),
                sized.unfinished(),
                others == 0
                        ? List.of()
                        : List.of("the trace is of the first conversation, and leaves out "
                                + PlainText.count(others, "message") + " of others"),
                attempt.isWhole() ? List.of() : List.of(attempt.departure()));
    }

    private record Attempt(int conversation, List<Recording.Recorded> messages, RecordedRun.Found run) {
        boolean isWhole() {
            return run.followed() == messages.size();
        }

        /** Without keys, a conversation is known to be over only when it is complete and the next begins. */
        Attempt untilTheNextBegins() {
            boolean isFollowed = !isWhole()
                    && run.followed() > 0
                    && run.labels().contains(Conversation.COMPLETE)
                    && messages.get(run.followed()).isLike(messages.get(0));
            return isFollowed ? new Attempt(conversation, messages.subList(0, run.followed()), run) : this;
        }

        Finding departure() {
            Recording.Recorded message = messages.get(run.followed());
            Step step = new Step(
                    Phrases.or(message.from()),
                    Phrases.or(message.to()),
                    message.operation(),
                    Step.Kind.valueOf(message.kind().name()));
            String text = "the trace stops here, since the model has no run in which " + step.sentence() + " next";
            return new Finding("unexpected-message", text, message.position(), step.sentence(), List.of());
        }
    }
}
