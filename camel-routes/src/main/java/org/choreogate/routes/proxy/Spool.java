package org.choreogate.routes.proxy;

import java.io.IOException;
import java.io.Writer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** Writes lines on a thread of its own, so that a slow disk or a full pipe never holds up traffic. */
public final class Spool implements AutoCloseable {
    private static final int MAX_WAITING_CHARACTERS = 32 << 20;
    private static final int CLOSE_MILLISECONDS = 10_000;

    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(MAX_WAITING_CHARACTERS);
    private final Thread writer;
    private volatile boolean open = true;

    /** @param onFailure hears once why no more will be written */
    public Spool(Writer out, Consumer<IOException> onFailure) {
        writer = new Thread(() -> drain(out, onFailure), "choreogate-spool");
        writer.setDaemon(true);
        writer.start();
    }

    /** Whether there was room for the line, which must not be empty. */
    public boolean offer(String line) {
        return open && room.tryAcquire(Math.min(line.length(), MAX_WAITING_CHARACTERS)) && lines.add(line);
    }

    private void drain(Writer out, Consumer<IOException> onFailure) {
        try (out) {
            for (String line = lines.take(); !line.isEmpty(); line = lines.take()) {
                out.append(line).append('\n');
                room.release(Math.min(line.length(), MAX_WAITING_CHARACTERS));
                if (lines.isEmpty()) {
                    out.flush();
                }
            }
        } catch (IOException e) {
            onFailure.accept(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            open = false;
        }
    }

    /** Writes what is waiting, and closes the writer. */
    @Override
    public void close() {
        open = false;
        lines.add("");
        try {
            writer.join(CLOSE_MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
