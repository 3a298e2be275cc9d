package org.choreogate.cli;

import java.io.PrintWriter;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.LongConsumer;
import org.choreogate.gate.report.PlainText;
import org.jspecify.annotations.Nullable;

/** One line on a terminal that shows that a long check is alive. It leaves nothing behind. */
final class ProgressLine implements LongConsumer, AutoCloseable {
    private static final long PERIOD_MILLISECONDS = 1_000;

    private final PrintWriter terminal;
    private volatile long states;
    private @Nullable Timer timer;
    private int seconds;
    private int shownWidth;

    private ProgressLine(PrintWriter terminal) {
        this.terminal = terminal;
    }

    /** Java cannot tell whether standard error is a terminal, so the launcher says so. */
    static ProgressLine start(PrintWriter err) {
        ProgressLine line = new ProgressLine(err);
        if (Boolean.getBoolean("choreogate.terminal")) {
            line.timer = new Timer("progress", true);
            line.timer.scheduleAtFixedRate(line.new Redraw(), PERIOD_MILLISECONDS, PERIOD_MILLISECONDS);
        }
        return line;
    }

    @Override
    public void accept(long explored) {
        states = explored;
    }

    /** Runs something that prints, on a clean line. */
    synchronized void interject(Runnable printing) {
        show("");
        printing.run();
    }

    @Override
    public synchronized void close() {
        if (timer != null) {
            timer.cancel();
            timer = null;
            show("");
        }
    }

    private void show(String text) {
        if (shownWidth > 0 || !text.isEmpty()) {
            terminal.print("\r" + " ".repeat(shownWidth) + "\r" + text);
            terminal.flush();
            shownWidth = text.length();
        }
    }

    private final class Redraw extends TimerTask {
        @Override
        public void run() {
            synchronized (ProgressLine.this) {
                if (timer != null) {
                    seconds++;
                    show("Checking: " + PlainText.count(states, "state") + " in " + seconds + " s");
                }
            }
        }
    }
}
