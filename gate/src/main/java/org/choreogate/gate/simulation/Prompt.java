package org.choreogate.gate.simulation;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.behaviour.Phrases;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.simulation.run.Happening;
import org.choreogate.gate.simulation.run.Move;
import org.choreogate.gate.simulation.run.Stage;

/** Lets a user choose each step of a conversation. Steps that leave nothing to choose are taken at once. */
public final class Prompt {
    private static final int MOST_FORCED = 20_000;
    private static final String HELP =
            """
            NUMBER      take that step; an empty line takes the first
            WORDS       take the one step whose line has all these words
            undo [N]    take back the last choice, or the last N
            random [N]  make one choice at random, or N
            trace       show the steps so far
            state       show who waits for whom
            restart     begin again
            quit        end, as the end of the input does
            """;

    private final BufferedReader in;
    private final PrintWriter out;
    private final boolean echoes;
    private final Stage stage;
    private final SplittableRandom random;

    /** How long the run was before each choice. */
    private final Deque<Integer> marks = new ArrayDeque<>();

    /** The streams of a dialogue. Commands are echoed if no terminal shows them. */
    public record Console(BufferedReader in, PrintWriter out, boolean echoes) {}

    private Prompt(Console console, Stage stage, long seed) {
        in = console.in();
        out = console.out();
        echoes = console.echoes();
        this.stage = stage;
        random = new SplittableRandom(seed);
    }

    /** @throws UnusableInputException if piped input has a command that cannot be followed */
    public static Account run(Subject subject, Console console, long seed) throws IOException, UnusableInputException {
        Account account = new Account(subject);
        if (subject.stages().size() > 1) {
            throw new UnusableInputException(
                    subject.input() + ": has " + subject.stages().size() + " conversations; choose one with --start "
                            + Phrases.or(subject.stages().stream()
                                    .map(stage -> stage.conversation
                                            .entries()
                                            .outlines()
                                            .get(0)
                                            .process()
                                            .toString())
                                    .toList()));
        }
        for (Stage stage : subject.stages()) {
            new Prompt(console, stage, seed).converse();
            account.add(Account.Episode.of("The conversation of " + stage.name(), stage, false));
            stage.findings().forEach(account::add);
        }
        return account;
    }

    private void converse() throws IOException, UnusableInputException {
        say("The conversation of " + stage.name() + ". Type help for the commands.");
        playForced();
        for (int number = 1; ; number++) {
            List<Move> choices = offer();
            out.print("> ");
            out.flush();
            String line = in.readLine();
            String command = line == null ? "quit" : line.replace("\uFEFF", "").strip();
            if (echoes || line == null) {
                say(command);
            }
            if (List.of("quit", "q", "exit").contains(command.toLowerCase(Locale.ROOT))) {
                out.flush();
                return;
            }
            Optional<String> complaint = obey(command, choices);
            if (complaint.isPresent() && echoes) {
                out.flush();
                throw new UnusableInputException("line " + number + " of the input: " + complaint.get());
            }
            complaint.ifPresent(this::say);
        }
    }

    private List<Move> offer() {
        List<Move> choices = choices();
        if (choices.isEmpty()) {
            say("The conversation " + Account.Episode.endingOf(stage) + ".");
            stage.findings()
                    .forEach(finding ->
                            say("  " + finding.position() + ": [" + finding.rule() + "] " + finding.message()));
        }
        IntStream.range(0, choices.size())
                .forEach(i -> say("  " + (i + 1) + ") " + Happening.ofChoice(choices.get(i), stage)));
        return choices;
    }

    /** By file and line. */
    private List<Move> choices() {
        Comparator<Position> byPlace = Comparator.comparing(Position::file).thenComparingInt(Position::line);
        return stage.enabled(Integer.MAX_VALUE).stream()
                .filter(move -> move.kind != Move.Kind.SIGN)
                .map(move -> Map.entry(move, Happening.ofChoice(move, stage)))
                .sorted(Map.Entry.<Move, Happening>comparingByValue(Comparator.comparing(
                                        (Happening step) -> step.position().orElse(null), Comparator.nullsLast(byPlace))
                                .thenComparing(
                                        step -> step.message().map(Step::kind).orElse(Step.Kind.ACTION))
                                .thenComparing(Happening::text))
                        .thenComparing(entry -> entry.getKey().label))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Tells why it cannot be done, if it cannot. */
    private Optional<String> obey(String command, List<Move> choices) {
        List<String> words = List.of(command.toLowerCase(Locale.ROOT).split("\\s+"));
        boolean isCounted = words.size() == 2 && words.get(1).matches("\\d{1,6}");
        int times = isCounted ? Integer.parseInt(words.get(1)) : 1;
        switch (words.size() == 1 || isCounted ? words.get(0) : "") {
            case "help", "?" -> out.print(HELP);
            case "undo", "u" -> undo(times);
            case "restart" -> undo(marks.size());
            case "trace" -> Account.Episode.happenings(stage.played()).forEach(step -> say("     " + step));
            case "state" -> stage.waits().forEach(wait -> say("     " + wait));
            case "random" -> {
                for (List<Move> now = choices; times-- > 0 && !now.isEmpty(); now = choices()) {
                    choose(now.get(random.nextInt(now.size())));
                }
            }
            default -> {
                return command.startsWith("#") ? Optional.empty() : chooseBy(command, words, choices);
            }
        }
        return Optional.empty();
    }

    private Optional<String> chooseBy(String command, List<String> words, List<Move> choices) {
        List<Move> meant = command.matches("\\d{0,9}")
                ? IntStream.of(command.isEmpty() ? 0 : Integer.parseInt(command) - 1)
                        .filter(place -> place >= 0 && place < choices.size())
                        .mapToObj(choices::get)
                        .toList()
                : choices.stream()
                        .filter(move -> wordsOf(move).containsAll(words))
                        .toList();
        if (meant.size() != 1) {
            return Optional.of(
                    meant.isEmpty()
                            ? "no step here is '" + command + "'"
                            : meant.size() + " steps fit '" + command + "'; say more, or give a number");
        }
        choose(meant.get(0));
        return Optional.empty();
    }

    /** A word may be typed with or without the quotes and commas around it. */
    private List<String> wordsOf(Move move) {
        String text = Happening.ofChoice(move, stage).text().toLowerCase(Locale.ROOT);
        return Stream.of("\\s+", "[\\s,'\"()]+")
                .flatMap(gap -> Stream.of(text.split(gap)))
                .toList();
    }

    private void choose(Move move) {
        marks.push(stage.played().size());
        say("     " + Happening.ofChoice(move, stage));
        stage.play(move);
        playForced();
    }

    private void undo(int times) {
        int length = stage.played().size();
        int undone = Math.min(times, marks.size());
        for (int i = 0; i < undone; i++) {
            length = marks.pop();
        }
        stage.rewind(stage.played().subList(0, length));
        say("     took back " + PlainText.count(undone, "choice"));
    }

    private void playForced() {
        for (int steps = 0; steps < MOST_FORCED; ) {
            int before = steps;
            for (Move move : stage.enabled(Integer.MAX_VALUE)) {
                if (stage.isEnabled(move) && isForced(move)) {
                    Happening.of(move).ifPresent(step -> say("     " + step));
                    stage.play(move);
                    steps++;
                }
            }
            if (steps == before) {
                return;
            }
        }
    }

    /** Whether no partner sees the move, and its threads can do nothing else unless they are ended from outside. */
    private boolean isForced(Move move) {
        if (move.kind == Move.Kind.COMPLETION) {
            return true;
        }
        if (move.kind == Move.Kind.SIGN
                || move.message().isPresent()
                || move.transition.isPresent()
                || move.timer.isPresent()) {
            return false;
        }
        if (move.kind != Move.Kind.PLAIN || Happening.isClosing(move)) {
            return move.kind != Move.Kind.ERROR && stage.enabled(2).size() == 1;
        }
        return stage.movers(move).stream().allMatch(thread -> stage.enabledIn(thread).stream()
                .allMatch(other -> other.equals(move)
                        || other.kind == Move.Kind.SIGN
                        || !stage.movers(other).contains(thread)));
    }

    private void say(String line) {
        out.print(PlainText.of(line) + "\n");
    }
}
