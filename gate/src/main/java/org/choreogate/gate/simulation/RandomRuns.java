package org.choreogate.gate.simulation;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.simulation.run.Happening;
import org.choreogate.gate.simulation.run.Move;
import org.choreogate.gate.simulation.run.Stage;

/** Plays conversations in which every choice is made at random. The same seed gives the same ones. */
public final class RandomRuns {
    /** Choosing among the newest moves keeps a step cheap in a wide flow. */
    private static final int WINDOW = 32;

    private RandomRuns() {}

    /**
     * The conversations of the deployment take turns.
     *
     * @param mostSteps how many steps that a user would notice one run may have
     * @param log takes their messages, if they are wanted
     */
    public static Account run(Subject subject, int runs, int mostSteps, long seed, Optional<Writer> log, Limits limits)
            throws IOException, UnusableInputException {
        Account account = new Account(subject);
        Optional<Scripts> scripts =
                log.isPresent() ? Optional.of(new Scripts(subject, seed, account, limits)) : Optional.empty();
        SplittableRandom random = new SplittableRandom(seed);
        for (int run = 0;
                run < runs
                        && !subject.stages().isEmpty()
                        && !Thread.currentThread().isInterrupted();
                run++) {
            Stage stage = subject.stages().get(run % subject.stages().size());
            walk(stage, mostSteps, random.split());
            account.add(Account.Episode.of("Run " + (run + 1) + " of " + stage.name(), stage, true));
            stage.findings().forEach(account::add);
            if (scripts.isPresent()) {
                scripts.get().write(stage.played(), run + 1, log.get());
            }
        }
        return account;
    }

    private static void walk(Stage stage, int mostSteps, SplittableRandom random) {
        stage.rewind(List.of());
        long silent = (long) mostSteps * 100 + stage.moves().size();
        for (int steps = 0; steps < mostSteps && silent > 0 && !stage.isComplete(); ) {
            List<Move> choices = choices(stage, WINDOW);
            choices = choices.isEmpty() ? choices(stage, Integer.MAX_VALUE) : choices;
            if (choices.isEmpty()) {
                return;
            }
            Move move = choices.get(random.nextInt(choices.size()));
            stage.play(move);
            if (Happening.of(move).isPresent()) {
                steps++;
            } else {
                silent--;
            }
        }
    }

    private static List<Move> choices(Stage stage, int most) {
        return stage.enabled(most).stream()
                .filter(move -> move.kind != Move.Kind.SIGN)
                .toList();
    }
}
