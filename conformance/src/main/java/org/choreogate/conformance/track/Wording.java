package org.choreogate.conformance.track;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.conformance.Rule;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.automata.Composition;
import org.choreogate.conformance.automata.Move;
import org.choreogate.conformance.automata.Standing;
import org.choreogate.conformance.contract.Breach;
import org.choreogate.conformance.model.Route;

/** Puts what was found about one conversation into a finding. */
record Wording(Conversation conversation, long time) {
    private static final int MOST_NAMED = 6;

    Violation unexpected(int move) {
        return unexpected(move, conversation.historyWith(move), expected());
    }

    /** For a move that came before a request, which has not followed. */
    Violation premature(Deadlines.Timer timer) {
        return unexpected(
                Objects.requireNonNull(timer.overtaker()),
                conversation.history,
                List.of(step(Move.of(timer.route(), Move.REQUEST))));
    }

    private Violation unexpected(int move, int[] moves, List<Violation.Step> expected) {
        Violation.Step step = step(move);
        return finding(
                Rule.UNEXPECTED_MESSAGE,
                Move.route(move),
                step.from() + " sent " + what(step) + " to " + step.to() + ", which no run allows here; "
                        + awaited(expected),
                step.from(),
                moves,
                expected);
    }

    Violation forbidden(int move, String scenario) {
        Violation.Step step = step(move);
        return finding(
                Rule.NEGATIVE_SCENARIO,
                Move.route(move),
                step.from() + " sent " + what(step) + " to " + step.to() + ", which the negative scenario " + scenario
                        + " forbids here",
                step.from(),
                conversation.historyWith(move),
                List.of());
    }

    Violation breach(Breach breach, int move) {
        Route route = conversation.version.route(Move.route(move));
        String blame =
                switch (breach.blame()) {
                    case CALLER -> route.caller();
                    case PROVIDER -> route.provider();
                    case CONTRACT -> "";
                };
        return finding(
                breach.rule(),
                Move.route(move),
                route.signature().operation() + ": " + breach.message() + "; "
                        + (blame.isEmpty() ? "the contract does not cover this message" : blame + " is to blame"),
                blame,
                conversation.historyWith(move),
                List.of());
    }

    Violation overdue(Deadlines.Timer timer) {
        Violation.Step step = step(Move.of(timer.route(), timer.isReply() ? Move.RESPONSE : Move.REQUEST));
        long millis = Objects.requireNonNull(
                        conversation.version.route(timer.route()).deadline())
                .millis();
        String limit = Duration.ofMillis(millis).toString().substring(2).toLowerCase(Locale.ROOT);
        return finding(
                Rule.OVERDUE_MESSAGE,
                timer.route(),
                step.from() + " has not sent " + what(step) + " to " + step.to() + " within " + limit,
                step.from(),
                conversation.history,
                List.of(step));
    }

    Violation unfinished(Standing standing, String why) {
        List<Violation.Step> expected = expected();
        return finding(
                Rule.UNFINISHED_CONVERSATION,
                Move.route(conversation.history[conversation.history.length - 1]),
                why + " before " + String.join(" and ", standing.unfinished()) + " had finished; " + awaited(expected),
                "",
                conversation.history,
                expected);
    }

    private List<Violation.Step> expected() {
        Standing standing = conversation.standing;
        if (standing == null) {
            return List.of();
        }
        Composition composition = conversation.version.composition;
        Stream<Integer> answers = conversation.calls.stream()
                .map(call -> Move.of(call.route, Move.RESPONSE))
                .filter(move -> composition.after(standing, move) != null);
        return Stream.concat(answers, composition.prospects(standing).expectedRequests().stream())
                .map(this::step)
                .distinct()
                .toList();
    }

    private static String awaited(List<Violation.Step> expected) {
        if (expected.isEmpty()) {
            return "no message was expected";
        }
        return "expected "
                + expected.stream()
                        .limit(MOST_NAMED)
                        .map(step -> what(step) + " from " + step.from())
                        .collect(Collectors.joining(", or "))
                + (expected.size() > MOST_NAMED ? ", or one of " + (expected.size() - MOST_NAMED) + " more" : "");
    }

    private static String what(Violation.Step step) {
        return switch (step.kind()) {
            case "request" -> step.operation();
            case "response" -> "the reply to " + step.operation();
            default -> "a fault for " + step.operation();
        };
    }

    private Violation.Step step(int move) {
        Route route = conversation.version.route(Move.route(move));
        String operation = route.signature().operation();
        int kind = Move.kind(move);
        return kind == Move.REQUEST
                ? new Violation.Step(route.caller(), route.provider(), operation, "request")
                : new Violation.Step(
                        route.provider(),
                        route.caller(),
                        operation,
                        kind == Move.RESPONSE || kind == Move.UNSEEN ? "response" : "fault");
    }

    private Violation finding(
            Rule rule, int number, String message, String blame, int[] moves, List<Violation.Step> expected) {
        Route route = conversation.version.route(number);
        return new Violation(
                rule,
                Instant.ofEpochMilli(time),
                message,
                conversation.version.service(route),
                route.signature().operation(),
                conversation.keys.isEmpty() ? "" : conversation.keys.get(0).value(),
                blame,
                Arrays.stream(moves).mapToObj(this::step).toList(),
                expected,
                null);
    }
}
