package org.choreogate.gate.simulation;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.report.ReportFormat;
import org.choreogate.gate.result.FailOn;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Remark;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.simulation.run.Coverage;
import org.choreogate.gate.simulation.run.Happening;
import org.choreogate.gate.simulation.run.Move;
import org.choreogate.gate.simulation.run.Stage;
import org.choreogate.gate.simulation.run.Transition;

/** What a simulation has shown. */
public final class Account {
    private static final ObjectMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private final Subject subject;
    private final List<Episode> episodes = new ArrayList<>();
    private final Map<List<Object>, Finding> findings = new LinkedHashMap<>();
    private final Set<String> unfinished = new LinkedHashSet<>();
    private final Set<String> remarks = new LinkedHashSet<>();
    private Optional<Coverage> coverage = Optional.empty();

    /**
     * One conversation.
     *
     * @param steps those that the text shows too, if {@code isTold}
     * @param ending as in "is complete"
     * @param waits who waits for whom at its end
     * @param assumes the conditions that its messages do not settle
     */
    public record Episode(
            String title,
            List<Happening> steps,
            boolean isTold,
            String ending,
            List<Remark> waits,
            List<Remark> assumes) {
        /** The run that is under way. */
        static Episode of(String title, Stage stage, boolean isTold) {
            return new Episode(
                    title,
                    happenings(stage.played()),
                    isTold,
                    endingOf(stage),
                    stage.hasFailed() ? List.of() : stage.waits(),
                    List.of());
        }

        static List<Happening> happenings(List<Move> moves) {
            return moves.stream().flatMap(move -> Happening.of(move).stream()).toList();
        }

        static String endingOf(Stage stage) {
            if (stage.isComplete()) {
                return "is complete";
            }
            if (stage.hasFailed()) {
                return "ends in an error";
            }
            return stage.canGoOn()
                    ? "could go on"
                    : stage.isCramped() ? "has outgrown the bounds of the model" : "is stuck";
        }
    }

    public Account(Subject subject) {
        this.subject = subject;
        unfinished.addAll(subject.unfinished());
    }

    public void add(Episode episode) {
        episodes.add(episode);
    }

    /** Of several with one cause, keeps the one with the shortest trace. */
    public void add(Finding finding) {
        findings.merge(
                List.of(finding.fingerprint(), finding.position()),
                finding,
                (known, other) -> other.trace().size() < known.trace().size() ? other : known);
    }

    public void addUnfinished(String reason) {
        unfinished.add(reason);
    }

    public void addRemark(String sentence) {
        remarks.add(sentence);
    }

    public void setCoverage(Coverage reached) {
        coverage = Optional.of(reached);
    }

    /** Its states are those of the runs. */
    public Result result() {
        long steps =
                episodes.stream().mapToLong(episode -> episode.steps().size()).sum();
        Deployment deployment = subject.deployment();
        return Result.ofDeployment(
                subject.input(),
                findings.values().stream().sorted(Finding::readingOrder).toList(),
                List.copyOf(unfinished),
                List.of(),
                new Stats(deployment.processes().size(), deployment.wires().size(), steps + episodes.size(), steps));
    }

    public String render(ReportFormat format) {
        String result = format.render(List.of(result()), FailOn.ERROR, false);
        return switch (format) {
            case TEXT -> text() + result;
            case JSON -> json(result);
            default -> result;
        };
    }

    private String text() {
        List<String> lines = new ArrayList<>();
        for (Episode episode : episodes) {
            long messages = episode.steps().stream()
                    .filter(step -> step.message().isPresent())
                    .count();
            lines.add(episode.title()
                    + (episode.isTold()
                            ? ":"
                            : " " + episode.ending() + " after " + PlainText.count(messages, "message") + "."));
            if (episode.isTold()) {
                IntStream.range(0, episode.steps().size())
                        .forEach(i -> lines.add(String.format(
                                Locale.ROOT, "%5d  %s", i + 1, episode.steps().get(i))));
                lines.add("  The conversation " + episode.ending() + ".");
                episode.waits().forEach(wait -> lines.add("    " + wait));
            }
            episode.assumes().forEach(condition -> lines.add("    not steered: " + condition));
        }
        coverage.ifPresent(reached -> {
            Map<Transition, String> gaps = reached.gaps();
            lines.add("Covered " + String.format(Locale.ROOT, "%,d", reached.covered()) + " of "
                    + PlainText.count((long) reached.covered() + gaps.size(), "message transition") + ".");
            gaps.forEach((transition, reason) -> lines.add("    not covered: " + transition.remark() + ": " + reason));
        });
        remarks.forEach(remark -> lines.add("Note: " + remark));
        return lines.stream().map(line -> PlainText.of(line) + "\n").collect(Collectors.joining());
    }

    private String json(String result) {
        try {
            ObjectNode line = (ObjectNode) JSON.readTree(result);
            ArrayNode conversations = line.putArray("conversations");
            episodes.forEach(episode -> write(episode, conversations.addObject()));
            coverage.ifPresent(reached -> {
                ArrayNode gaps = line.putObject("coverage")
                        .put("covered", reached.covered())
                        .putArray("gaps");
                reached.gaps().forEach((transition, reason) -> place(gaps.addObject(), transition.position())
                        .put("transition", transition.remark().text())
                        .put("reason", reason));
            });
            remarks.forEach(line.putArray("remarks")::add);
            return JSON.writeValueAsString(line) + "\n";
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void write(Episode episode, ObjectNode json) {
        ArrayNode steps = json.put("title", episode.title())
                .put("ending", episode.ending())
                .putArray("steps");
        for (Happening happening : episode.steps()) {
            ObjectNode step = steps.addObject().put("text", happening.text());
            happening.position().ifPresent(position -> place(step, position));
            happening.message().ifPresent(message -> step.put("from", message.from())
                    .put("to", message.to())
                    .put("operation", message.operation())
                    .put("kind", message.kind().name().toLowerCase(Locale.ROOT)));
        }
        episode.waits().stream().map(Remark::toString).forEach(json.putArray("waits")::add);
        episode.assumes().stream().map(Remark::toString).forEach(json.putArray("assumes")::add);
    }

    private static ObjectNode place(ObjectNode json, Position position) {
        return json.put("file", position.file()).put("line", position.line());
    }
}
