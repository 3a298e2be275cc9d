package org.choreogate.gate.monitor;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Position;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Rule;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.contract.ContractException;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.gate.fsp.FspCheck;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.result.Step;

/** Holds recorded traffic to a deployment. Its memory does not grow with the length of the recording. */
public final class Replay {
    private static final int MOST_FINDINGS_OF_A_RULE = 1_000;
    /** A one-way message seldom gets a line for its outcome, so only this many of them wait for one. */
    private static final int MOST_ONE_WAY = 10_000;

    private final Options options;
    private final boolean isFromOde;
    private final Consumer<String> remarks;
    private final List<Finding> findings = new ArrayList<>();
    private final Map<Rule, Integer> found = new EnumMap<>(Rule.class);
    private final List<String> unfinished = new ArrayList<>();
    private final Map<String, Exchange> calls = new LinkedHashMap<>();
    private final Map<String, Exchange> oneWays = new LinkedHashMap<>();

    /** @param remarks gets what the user should know besides the result, one sentence at a time */
    public Replay(Options options, Consumer<String> remarks) {
        this(options, false, remarks);
    }

    /** @param isFromOde whether the recording is of Apache ODE, and so is not held to its order */
    public Replay(Options options, boolean isFromOde, Consumer<String> remarks) {
        this.options = options;
        this.isFromOde = isFromOde;
        this.remarks = remarks;
    }

    /**
     * Call it once.
     *
     * @param path a deployment, or a monitor file whose name ends in {@code .json}
     * @param log a file, or {@code -} for standard input
     */
    public Result run(String path, String log, Limits limits) {
        Stats stats = Stats.NONE;
        try (InputStream in = log.equals("-") ? System.in : Files.newInputStream(Path.of(log));
                TrafficLog lines = new TrafficLog(log, in)) {
            MonitorModel model = MonitorInput.read(path, options, limits, remarks, unfinished::add);
            stats = new Stats(
                    model.processes().size(),
                    (int) model.routes().stream()
                            .flatMap(route -> route.senders().stream())
                            .filter(end -> !end.open())
                            .distinct()
                            .count(),
                    model.processes().stream()
                            .mapToLong(process -> process.edges().size())
                            .sum(),
                    model.processes().stream()
                            .flatMap(process -> process.edges().stream())
                            .mapToLong(edges -> edges.size() / 2)
                            .sum());
            play(model, lines);
        } catch (LimitReached e) {
            unfinished.add(FspCheck.describe(e.limit()));
        } catch (UnusableInputException | ContractException e) {
            return Result.unusable(path, String.valueOf(e.getMessage()));
        } catch (IOException | InvalidPathException e) {
            return Result.unusable(
                    path,
                    log + ": "
                            + (e instanceof NoSuchFileException
                                    ? "no such file"
                                    : "cannot be read: " + e.getMessage()));
        }
        return Result.ofDeployment(path, findings, unfinished, List.of(), stats);
    }

    private void play(MonitorModel model, TrafficLog log) throws IOException, UnusableInputException {
        Optional<TrafficLog.Line> next = log.next();
        boolean isLive = isFromOde || next.map(TrafficLog.Line::live).orElse(false);
        Monitor monitor = Monitor.of(
                model, options.withExactOrder(!isLive).withOde(isLive), violation -> add(violation, log.position()));
        long time = Long.MIN_VALUE / 2;
        long requests = 0;
        for (; next.isPresent() && !Thread.currentThread().isInterrupted(); next = log.next()) {
            TrafficLog.Line line = next.get();
            time = Math.max(time, line.time());
            monitor.sweep(time);
            if (line.kind() == TrafficLog.Kind.REQUEST) {
                requests++;
                request(monitor, line, time);
            } else {
                Exchange exchange = calls.containsKey(line.exchange())
                        ? calls.remove(line.exchange())
                        : oneWays.remove(line.exchange());
                if (exchange != null) {
                    exchange.response(line.status(), line.payload(), time);
                }
            }
        }
        monitor.finish(time);
        summarise(monitor, requests);
    }

    private void request(Monitor monitor, TrafficLog.Line line, long time) {
        Exchange exchange = monitor.request(line.service(), line.payload(), time);
        Map<String, Exchange> waiting = exchange.expectsReply() ? calls : oneWays;
        Exchange displaced = line.exchange().isEmpty() ? exchange : calls.remove(line.exchange());
        if (!line.exchange().isEmpty()) {
            waiting.put(line.exchange(), exchange);
        }
        if (displaced == null
                && waiting.size() > (exchange.expectsReply() ? options.maxConversations() : MOST_ONE_WAY)) {
            displaced = waiting.remove(waiting.keySet().iterator().next());
        }
        if (displaced != null) {
            displaced.accepted(time);
        }
    }

    private void add(Violation violation, Position position) {
        if (found.merge(violation.rule(), 1, Integer::sum) > MOST_FINDINGS_OF_A_RULE) {
            return;
        }
        String conversation =
                violation.conversation().isEmpty() ? "" : "in the conversation " + violation.conversation() + ", ";
        findings.add(new Finding(
                violation.rule().id(),
                conversation + violation.message() + (violation.payload() == null ? "" : "\n" + violation.payload()),
                position,
                String.join(" ", violation.service(), violation.operation(), violation.conversation()),
                violation.blame().isEmpty() ? List.of() : List.of(violation.blame()),
                List.of(),
                List.of(),
                violation.trace().stream()
                        .map(step -> new Step(
                                step.from(),
                                step.to(),
                                step.operation(),
                                Step.Kind.valueOf(step.kind().toUpperCase(Locale.ROOT))))
                        .toList()));
    }

    private void summarise(Monitor monitor, long requests) {
        BiConsumer<Counter, String> limit = (counter, text) -> {
            if (monitor.count(counter) > 0) {
                unfinished.add(text + ": " + monitor.count(counter));
            }
        };
        limit.accept(Counter.CONVERSATIONS_UNJUDGED, "conversations that could not be judged to their end");
        limit.accept(Counter.MESSAGES_OVERSIZED, "messages that were too long to be read whole");
        limit.accept(Counter.INTERNAL_ERRORS, "messages on which the monitor failed");
        limit.accept(Counter.CONVERSATIONS_EVICTED, "open conversations that were evicted for want of room");
        if (requests == monitor.count(Counter.MESSAGES_UNKNOWN)) {
            unfinished.add("the recording has no request for a service of this deployment");
        }
        found.forEach((rule, count) -> {
            if (count > MOST_FINDINGS_OF_A_RULE) {
                remarks.accept("of " + count + " findings of " + rule.id() + ", the first " + MOST_FINDINGS_OF_A_RULE
                        + " are shown");
            }
        });
        remarks.accept("messages: " + monitor.count(Counter.MESSAGES)
                + "; conversations: " + monitor.count(Counter.CONVERSATIONS_STARTED)
                + "; requests of no known conversation: " + monitor.count(Counter.MESSAGES_UNTRACKED)
                + "; of no known service: " + monitor.count(Counter.MESSAGES_UNKNOWN));
    }
}
